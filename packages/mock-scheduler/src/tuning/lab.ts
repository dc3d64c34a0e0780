import { setImmediate as breathe } from "node:timers/promises";
import { roughDuration } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { MockSchedulerError } from "../error.js";
import { sum } from "../replay/figures.js";
import { summarize, type WorkloadResult } from "../replay/simulate.js";
import { replay } from "../replay/simulation.js";
import { checkWorkload } from "../workload/check.js";
import { containersOf, type Workload } from "../workload/model.js";
import { parseGoal, resolveGoal } from "./goals.js";
import { type Outcome, outcomeOf, play, refusalsIn, runTrial, type Setup, type Study, type Trial } from "./trial.js";

const BUDGET_MS = 90_000;
/** A large workload averages out its own accidents, and each copy of it costs more. */
const COPIES = { usual: 10, large: 6, largeFrom: 20_000 };
/** A trial that takes this many times as long as the workload did, and a day more, is going nowhere. */
const HORIZON = 20;

export interface SearchProgress {
  readonly replays: number;
  readonly elapsedMs: number;
  readonly budgetMs: number;
  /** The best answer so far, in a few words. */
  readonly best: string;
}

export interface SearchOptions {
  /** Such as `root.adhoc.wait.p95<60s`. */
  readonly goals: readonly string[];
  /** Default: 90 seconds. */
  readonly budgetMs?: number | undefined;
  readonly onProgress?: ((progress: SearchProgress) => void) | undefined;
}

/** Where trials are run. */
export interface Runner {
  readonly parallelism: number;
  /** The function that it gives may be called again before an earlier call has ended. */
  open(study: Study): (trials: readonly Trial[]) => Promise<(Outcome | null)[]>;
}

export const IN_PROCESS: Runner = {
  parallelism: 1,
  open: (study) => async (trials) => {
    const outcomes: (Outcome | null)[] = [];
    for (const trial of trials) outcomes.push(await breathe().then(() => runTrial(study, trial)));
    return outcomes;
  },
};

/** On how many jittered copies of the workload all the goals were met. */
export interface Sturdiness {
  readonly copies: number;
  readonly held: number;
}

/** What both searches tell of their own course. */
export interface Effort {
  readonly replays: number;
  readonly seconds: number;
  /** The budget ended the search, so a larger one may find more. */
  readonly ranOut: boolean;
}

class OutOfTime extends Error {}

export const isMet = ({ measures, broken }: Outcome): boolean =>
  broken === 0 && measures.every(({ miss }) => miss === 0);

/** Runs a search's trials: each only once, many together, and none past the budget. */
export class Lab {
  readonly study: Study;
  readonly before: WorkloadResult;
  /** How many jittered copies an answer is tried on. */
  readonly copies: number;
  best = "";
  readonly #startedAt = Date.now();
  readonly #budgetMs: number;
  /** What is left of the budget for the search, after the first replay and the last checks. */
  readonly #span: { readonly from: number; readonly to: number };
  #stopAt = 0;
  #ranOut = false;
  #replays = 1;
  readonly #run: ReturnType<Runner["open"]>;
  readonly #known = new Map<string, Promise<Outcome>>();
  #batch: { readonly trials: Trial[]; readonly outcomes: Promise<(Outcome | null)[]> } | undefined;

  constructor(
    given: Workload,
    config: CapacityConfig | undefined,
    private readonly options: SearchOptions,
    runner: Runner,
  ) {
    const { goals: texts, budgetMs = BUDGET_MS } = options;
    if (!Array.isArray(texts) || texts.length === 0 || texts.some((text) => typeof text !== "string"))
      throw new MockSchedulerError("INVALID_GOAL", 'Give a list of goals, such as ["root.adhoc.wait.p95<60s"].');
    if (!(typeof budgetMs === "number" && budgetMs > 0))
      throw new MockSchedulerError("INVALID_ARGUMENT", "budgetMs must be a number above 0.");
    const [parsed, workload] = [texts.map(parseGoal), checkWorkload(given)];
    const first = replay(workload, config, { explains: true, stopAt: this.#startedAt + budgetMs / 2 });
    if (first.isCutShort) {
      const cause = `One replay of the workload takes over half of the budget of ${roughDuration(budgetMs)}.`;
      throw new MockSchedulerError("BUDGET_TOO_SMALL", `${cause} Give a larger budget, or a part of the workload.`);
    }
    this.before = summarize(first);
    this.study = {
      workload,
      config: config && { properties: config.properties, dialect: config.dialect },
      goals: parsed.map((goal) => resolveGoal(goal, config, first.jobs)),
      unfinished: new Set(first.jobs.flatMap(({ turnaround }, index) => (turnaround === null ? index : []))),
      refusals: refusalsIn(first.problems),
      untilSeconds: HORIZON * first.seconds + 86_400,
    };
    this.copies = sum(workload.jobs, containersOf) < COPIES.largeFrom ? COPIES.usual : COPIES.large;
    this.#budgetMs = budgetMs;
    const from = Date.now();
    const lastChecksMs = (from - this.#startedAt) * (1 + Math.ceil(this.copies / runner.parallelism));
    this.#span = { from, to: this.#startedAt + budgetMs - Math.min(budgetMs / 4, lastChecksMs + budgetMs / 50) };
    this.#known.set(keyOf({}, 0, true), Promise.resolve(outcomeOf(this.study, first, true)));
    this.#run = runner.open(this.study);
  }

  get effort(): Effort {
    return { replays: this.#replays, seconds: (Date.now() - this.#startedAt) / 1000, ranOut: this.#ranOut };
  }

  /** Does some work until it is done, or this share of the search's time has passed. Returns whether it was done. */
  async within(share: number, work: () => Promise<unknown>): Promise<boolean> {
    const { from, to } = this.#span;
    this.#stopAt = from + share * (to - from);
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.#ranOut = true;
      await Promise.allSettled(this.#known.values());
      return false;
    }
  }

  try(setup: Setup, copy = 0, explains = false): Promise<Outcome> {
    const key = keyOf(setup, copy, explains);
    const known = this.#known.get(keyOf(setup, copy, true)) ?? this.#known.get(key);
    if (known) return known;
    const outcome = this.#send({
      changes: setup.changes,
      nodes: setup.nodes,
      copy,
      explains,
      stopAt: this.#stopAt,
    }).then((ended) => {
      if (ended) return ended;
      this.#known.delete(key);
      throw new OutOfTime();
    });
    this.#known.set(key, outcome);
    return outcome;
  }

  /** On the copies that guide a search, or on a later `round` of others. */
  tryCopies(setup: Setup, round = 0): Promise<Outcome>[] {
    return Array.from({ length: this.copies }, (_, index) => this.try(setup, 1 + index + round * this.copies));
  }

  /** On copies that no search has seen, as many as there is time for. */
  async check(setup: Setup): Promise<Sturdiness> {
    // The answer has yet to be replayed in full, which takes about as long as the first replay did.
    this.#stopAt = this.#startedAt + this.#budgetMs - (this.#span.from - this.#startedAt);
    const settled = await Promise.allSettled(this.tryCopies(setup, 1));
    for (const each of settled)
      if (each.status === "rejected" && !(each.reason instanceof OutOfTime)) throw each.reason;
    const outcomes = settled.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
    return { copies: outcomes.length, held: outcomes.filter(isMet).length };
  }

  resultOf(setup: Setup): WorkloadResult {
    if (keyOf(setup, 0, true) === keyOf({}, 0, true)) return this.before;
    return summarize(play(this.study, { ...setup, copy: 0, explains: true, stopAt: Infinity }));
  }

  /** Trials that are asked for in one turn go together. */
  async #send(trial: Trial): Promise<Outcome | null | undefined> {
    if (Date.now() >= trial.stopAt) return null;
    if (!this.#batch) {
      const trials: Trial[] = [];
      const outcomes = breathe().then(async () => {
        this.#batch = undefined;
        const ended = await this.#run(trials);
        this.#replays += ended.filter(Boolean).length;
        const elapsedMs = Date.now() - this.#startedAt;
        this.options.onProgress?.({ replays: this.#replays, elapsedMs, budgetMs: this.#budgetMs, best: this.best });
        return ended;
      });
      this.#batch = { trials, outcomes };
    }
    const index = this.#batch.trials.push(trial) - 1;
    return (await this.#batch.outcomes)[index];
  }
}

const keyOf = ({ changes = new Map(), nodes }: Setup, copy: number, explains: boolean) =>
  JSON.stringify([[...changes].sort(), nodes, copy, explains]);
