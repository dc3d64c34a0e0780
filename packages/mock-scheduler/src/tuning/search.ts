import type { CapacityConfig } from "@heddle/capacity-config";
import { sum } from "../replay/figures.js";
import type { Lab } from "./lab.js";
import { draftOf, type Move, type Plan } from "./moves.js";
import type { Outcome } from "./trial.js";

/** How many limits are lifted one after another, as each comes to be the one that holds the jobs. */
const LONGEST_CHAIN = 6;
/** Plans are tried so many at a time, the likeliest first, so that a short budget goes on those. */
const AT_ONCE = 16;
/** Misses that differ by less are as near as each other, and the smaller change wins. */
const MISS_GRAIN = 0.03;
/** How many plans in a row may lead to nothing better, before the search ends. */
const PATIENCE = { unmet: 8, met: 3 };

export interface Candidate {
  readonly plan: Plan;
  readonly changes: ReadonlyMap<string, string>;
  readonly outcome: Outcome;
  /** On the workload itself. 0 if it meets the goals. */
  readonly miss: number;
  /** How many goals it misses. Keeping a job from finishing counts for more than all. */
  readonly unmet: number;
  /** The number of its moves, and a fraction for how far they go and what that costs others. */
  readonly cost: number;
  /** On how many jittered copies it fails, and by how much in all. Known only once it has met the goals and been checked. */
  readonly frailty?: { readonly copies: number; readonly miss: number };
}

export interface Space {
  readonly lab: Lab;
  readonly config: CapacityConfig;
  readonly moves: readonly Move[];
  /** Whether a property can be changed. */
  mayChange(property: string): boolean;
}

/** Meeting the goals comes first, and then meeting them on copies. */
const byMerit = (a: Candidate, b: Candidate) =>
  a.unmet - b.unmet ||
  Math.ceil(a.miss / MISS_GRAIN) - Math.ceil(b.miss / MISS_GRAIN) ||
  (a.frailty?.copies ?? Number.MAX_VALUE) - (b.frailty?.copies ?? Number.MAX_VALUE);

const byWorth = (a: Candidate, b: Candidate) => byMerit(a, b) || a.cost - b.cost;

const withStep = (plan: Plan, move: Move, step: number): Plan => new Map(plan).set(move, step);
const without = (plan: Plan, ...moves: Move[]): Plan => new Map([...plan].filter(([each]) => !moves.includes(each)));
const knobOf = ({ knob, property }: Move) => knob ?? property;

/**
 * Looks for the smallest plan that meets some goals. It first lifts the limits that the scheduler blames, then tries
 * every move from the most promising plans in turn, and cuts each plan that works back to what it needs.
 */
export class Search {
  best: Candidate | undefined;
  /** Those that meet the goals and have been cut back, by their properties. */
  readonly answers = new Map<string, Candidate>();
  /** Those from which it may yet go on. */
  readonly #open: Candidate[] = [];
  readonly #seen = new Set<Outcome>();
  #paces: Outcome["paces"] = new Map();

  constructor(
    private readonly space: Space,
    /** By their places among the study's. */
    private readonly goals: readonly number[],
    /** It asks only whether the goals can be met at all. */
    private readonly isQuick = false,
    private readonly onBetter?: (best: Candidate) => void,
  ) {}

  async run(): Promise<void> {
    this.#paces = (await this.space.lab.try({})).paces;
    const start = await this.#probe(new Map());
    if (start.miss === 0) return;
    await this.#liftLimits(start);
    if (this.best?.miss !== 0) await this.#liftAll(start);
    for (let parent: Candidate | undefined = start, idle = 0; parent && !this.#isOver(idle); parent = this.#next()) {
      const before = this.best;
      await this.#expand(parent);
      idle = this.best === before ? idle + 1 : 0;
      // Every single change has been tried, and nothing is smaller than one.
      if (this.#bound === 1) return;
    }
  }

  /** Weighs a plan that was found elsewhere. */
  async consider(plan: Plan): Promise<void> {
    const candidate = await this.#probe(plan);
    if (candidate.miss === 0) await this.#settle(candidate);
  }

  /** Cuts the best plan back, which for a miss has not been done on the way. */
  async trim(): Promise<void> {
    if (this.best && this.best.miss > 0) await this.#shrink(this.best);
  }

  /** No plan with more moves than this can be better. */
  get #bound(): number {
    return this.best?.frailty?.copies === 0 ? this.best.plan.size : Infinity;
  }

  #isOver(idle: number): boolean {
    if (this.best?.miss !== 0) return idle >= (this.isQuick ? PATIENCE.unmet / 2 : PATIENCE.unmet);
    return this.isQuick || idle >= PATIENCE.met;
  }

  #next(): Candidate | undefined {
    const distance = ({ miss, frailty }: Candidate) => (frailty ? frailty.miss : 1e6 + miss);
    this.#open.sort((a, b) => distance(b) - distance(a) || b.cost - a.cost);
    const index = this.#open.findLastIndex(({ plan }) => plan.size <= this.#bound);
    return index < 0 ? undefined : this.#open.splice(index, 1)[0];
  }

  #missOf({ measures, broken }: Outcome): number {
    return sum(this.goals, (goal) => measures[goal]?.miss ?? 0) + (broken > 0 ? 1000 + Math.min(broken, 1e6) : 0);
  }

  #changesOf(plan: Plan): ReadonlyMap<string, string> {
    return draftOf(this.space.config, this.space.moves, plan).changes;
  }

  /** The moves that could be added to a plan. */
  #movesFrom({ plan }: Candidate): Move[] {
    const { config, moves, mayChange } = this.space;
    const [draft, taken] = [draftOf(config, moves, plan), new Set([...plan.keys()].map(knobOf))];
    return moves.filter(
      (move) =>
        !taken.has(knobOf(move)) &&
        move.isLive?.(draft) !== false &&
        [...this.#changesOf(withStep(plan, move, move.steps - 1)).keys()].every(mayChange),
    );
  }

  async #probe(plan: Plan, explains = false): Promise<Candidate> {
    const changes = this.#changesOf(plan);
    const outcome = await this.space.lab.try({ changes }, 0, explains);
    const harm = sum([...outcome.paces], ([queue, pace]) =>
      Math.max(0, Math.log((pace + 1) / ((this.#paces.get(queue) ?? pace) + 1))),
    );
    // A new limit also wastes room on days when nobody else wants it.
    const reach = sum(
      [...plan],
      ([{ steps, effect }, step]) => (step + 1) / (steps + 1) + Number(effect === "restrains"),
    );
    // Mending a line is less of a change than adding one.
    const lines = sum([...changes.keys()], (property) => (this.space.config.properties.has(property) ? 1 : 1.5));
    const weight = harm + reach / 4 + lines / 5;
    const unmet =
      outcome.broken > 0
        ? this.goals.length + 1
        : sum(this.goals, (goal) => Math.sign(outcome.measures[goal]?.miss ?? 0));
    const candidate = {
      plan,
      changes,
      outcome,
      unmet,
      miss: this.#missOf(outcome),
      cost: plan.size + weight / (1 + weight),
    };
    this.#offer(candidate);
    return candidate;
  }

  async #confirm(candidate: Candidate): Promise<Candidate> {
    if (candidate.miss > 0 || this.isQuick) return candidate;
    const misses = (await Promise.all(this.space.lab.tryCopies(candidate))).map((outcome) => this.#missOf(outcome));
    const confirmed = { ...candidate, frailty: { copies: sum(misses, Math.sign), miss: sum(misses, (miss) => miss) } };
    this.#offer(confirmed);
    return confirmed;
  }

  #offer(candidate: Candidate): void {
    if (this.best && byWorth(candidate, this.best) >= 0) return;
    this.best = candidate;
    this.onBetter?.(candidate);
  }

  #remember(candidate: Candidate): void {
    if (this.#seen.has(candidate.outcome) || candidate.frailty?.copies === 0) return;
    this.#seen.add(candidate.outcome);
    this.#open.push(candidate);
  }

  /** For how long each property has delayed the jobs whose goals a plan misses. */
  async #blameOf({ plan }: Candidate): Promise<(move: Move) => number> {
    const { measures, delays } = (await this.#probe(plan, true)).outcome;
    const own = this.goals.flatMap((goal) => (measures[goal]?.miss ? (delays[goal] ?? []) : []));
    return (move) =>
      move.effect === "restrains"
        ? 0
        : sum(own, ({ property, waited, slowed }) => (property === move.property ? waited + slowed / 2 : 0));
  }

  async #liftLimits(from: Candidate): Promise<void> {
    for (let candidate = from, lifted = 0; lifted < LONGEST_CHAIN; lifted++) {
      const blame = await this.#blameOf(candidate);
      const [move] = this.#movesFrom(candidate).sort((a, b) => blame(b) - blame(a));
      if (!move || blame(move) === 0) return;
      candidate = await this.#probe(withStep(candidate.plan, move, move.steps - 1), true);
      if (candidate.miss === 0) return this.#settle(candidate);
      this.#remember(candidate);
    }
  }

  /** Where several limits hold at once, no one of them makes a difference. */
  async #liftAll(start: Candidate): Promise<void> {
    let plan: Plan = new Map();
    for (;;) {
      const move = this.#movesFrom({ ...start, plan }).find(({ effect }) => effect === "frees");
      if (!move) break;
      plan = withStep(plan, move, move.steps - 1);
    }
    const candidate = await this.#probe(plan);
    if (candidate.miss === 0) await this.#settle(candidate);
    else this.#remember(candidate);
  }

  async #expand(parent: Candidate): Promise<void> {
    const { plan } = parent;
    const blame = await this.#blameOf(parent);
    const moves = this.#movesFrom(parent).sort((a, b) => blame(b) - blame(a));
    // With goals on both sides, a setting can also go too far.
    const depths = this.goals.length > 1 ? [1, 0.5, 0.25] : [1, 0.5];
    const plans = [
      ...[...plan.keys()].flatMap((move) => [
        without(plan, move),
        ...Array.from({ length: move.steps }, (_, step) => withStep(plan, move, step)),
      ]),
      ...depths.flatMap((depth) => moves.map((move) => withStep(plan, move, Math.floor(depth * (move.steps - 1))))),
    ];
    for (let at = 0; at < plans.length && !(this.isQuick && this.best?.miss === 0); at += AT_ONCE) {
      const batch = plans.slice(at, at + AT_ONCE).filter((each) => each.size <= this.#bound);
      const children = await Promise.all(batch.map((each) => this.#probe(each)));
      for (const child of children) if (child.miss > 0 && child.miss !== parent.miss) this.#remember(child);
      // From a plan that only lacks sturdiness, most children meet the goals too, and few are any sturdier.
      await Promise.all(children.filter(({ miss }) => miss === 0).map((child) => this.#settle(child, parent)));
    }
    if (plan.size > 0 && this.best?.miss !== 0) await this.#liftLimits(parent);
  }

  async #settle(candidate: Candidate, parent?: Candidate): Promise<void> {
    if (this.isQuick) return;
    const confirmed = await this.#confirm(candidate);
    if (parent?.frailty && byMerit(confirmed, parent) >= 0) return;
    const answer = await this.#shrink(confirmed);
    this.#remember(answer);
    const key = [...answer.changes.keys()].sort().join();
    const rival = this.answers.get(key);
    if (!rival || byWorth(answer, rival) < 0) this.answers.set(key, answer);
  }

  /** Leaves out each move that a plan can do without, and takes each other back as far as it can. */
  async #shrink(whole: Candidate): Promise<Candidate> {
    let least = whole;
    const tryInstead = async (plan: Plan) => {
      const candidate = await this.#confirm(await this.#probe(plan));
      const isAsGood = byMerit(candidate, least) <= 0;
      if (isAsGood) least = candidate;
      return isAsGood;
    };
    // Of many moves few are needed, so they go by halves, the last and least likely first.
    const leaveOut = async (moves: readonly Move[]): Promise<void> => {
      if (moves.length === 0 || (await tryInstead(without(least.plan, ...moves))) || moves.length === 1) return;
      await leaveOut(moves.slice(moves.length >> 1));
      await leaveOut(moves.slice(0, moves.length >> 1));
    };
    await leaveOut([...whole.plan.keys()]);
    for (const [move, step] of least.plan) {
      for (let [low, high] = [0, step]; low < high; ) {
        const middle = (low + high) >> 1;
        if (await tryInstead(withStep(least.plan, move, middle))) high = middle;
        else low = middle + 1;
      }
    }
    return least;
  }
}
