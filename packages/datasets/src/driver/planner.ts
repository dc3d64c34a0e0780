import { unlessAborted } from "@heddle/base";
import type { InputFormat } from "@heddle/storage";
import {
  FileFormat,
  type FileSplit,
  type Forecast,
  PackedFormat,
  type Quota,
  type Rationed,
  type Scannable,
  type Shelf,
} from "@heddle/storage/internal";
import { covers, forObjects } from "../compiler/needs.js";
import { scanOf } from "../compiler/skipping.js";
import { requireComparable } from "../plan/comparisons.js";
import { compile } from "../plan/compile.js";
import { explain } from "../plan/explain.js";
import type { Facts, Known } from "../plan/facts.js";
import { lineageOf, walk } from "../plan/graph.js";
import type { Node } from "../plan/node.js";
import { lower } from "../plan/passes/lower.js";
import type { Plan } from "../plan/plan.js";
import { compiledSteps, isPure, obstaclesIn } from "../plan/programs.js";
import { labelsOf, type Stage } from "../plan/stages.js";
import { idleExecutorsWarning } from "./idle-executors.js";
import { OpenFormats } from "./open-formats.js";
import type { Holdings } from "./scheduling/holdings.js";
import { StageRun } from "./scheduling/stage-run.js";

/** All that changes about a dataset, or cannot be data, and so is kept beside its plan. */
export interface DatasetState extends Known {
  /** Of a `read`: what lists it, and what that has found besides the splits. */
  format?: InputFormat<unknown>;
  listing?: { readonly done: Promise<void>; readonly signal: AbortSignal | undefined };
  files?: readonly string[];
  warning?: string;
  /** Of a `write`. A `read` has its format's. */
  quota?: Quota;
  /** Of a `memoize`: where it keeps its work, and its input as it was before it was rewritten. */
  shelf?: Shelf;
  given?: Plan;
  /** The stage that writes each side of its shuffle. */
  shuffles?: StageRun[];
}

/** The facts of a plan, and its datasets, each after its inputs. */
export type Listed = Facts<DatasetState> & { readonly lineage: readonly Plan[] };

/** The stage that writes one side of a join. */
export interface SmallSide {
  readonly join: Plan;
  readonly side: number;
  readonly run: StageRun;
}

function quotasOf({ nodes }: Stage, { known }: Listed): Map<number, Quota> {
  const quotaOf = ({ quota, format }: DatasetState = {}) => quota ?? (format as Rationed | undefined)?.taskQuota;
  return new Map(nodes.flatMap(({ id }) => [quotaOf(known.get(id)) ?? []].flat().map((quota) => [id, quota] as const)));
}

/** Finds the facts that passes need, and keeps them for as long as the script can reach their datasets. */
export class Planner {
  readonly openFormats = new OpenFormats();
  readonly #states = new WeakMap<Plan, DatasetState>();

  constructor(
    private readonly pool: { readonly size: number; readonly parallelism: number },
    private readonly holdings: Holdings,
    readonly optimize: boolean,
  ) {}

  stateOf(plan: Plan): DatasetState {
    const state = this.#states.get(plan) ?? {};
    this.#states.set(plan, state);
    return state;
  }

  readonly isCached = (plan: Plan): boolean => this.#states.get(plan)?.cached === true;

  cache(plan: Plan): void {
    if (this.isCached(plan)) return;
    this.stateOf(plan).cached = true;
    this.holdings.caches.set(plan.id, new Map());
    this.holdings.releaseWith(plan, { kind: "cache", id: plan.id });
  }

  uncache(plan: Plan): void {
    this.stateOf(plan).cached = false;
    this.holdings.release({ kind: "cache", id: plan.id });
  }

  /** Lists every input of a dataset that has not been listed. A failure is not remembered: the files may appear later. */
  async list(plan: Plan, signal?: AbortSignal): Promise<Listed> {
    const lineage = lineageOf(plan);
    const known = new Map(lineage.map((each) => [each.id, this.stateOf(each)]));
    const unlisted = [...known.values()].filter(({ format, splits }) => format && !splits);
    if (unlisted.length > 0)
      // A format need not heed the signal that it is given.
      await unlessAborted(Promise.all(unlisted.map((state) => this.#listed(state, signal))), signal);
    return { parallelism: this.pool.parallelism, known, lineage };
  }

  async layoutOf(plan: Plan): Promise<Pick<Node, "partitions" | "hashed">> {
    return lower(plan, await this.list(plan));
  }

  async explain(plan: Plan): Promise<string> {
    const facts = await this.list(plan);
    const stages = compile(plan, facts, this.optimize);
    const forecasts = new Map<Node, Forecast>();
    for (const { nodes } of this.optimize ? stages : []) {
      for (const node of nodes) {
        const { format, splits = [] } = facts.known.get(node.id) ?? {};
        if (node.operator.kind !== "read" || !node.operator.isBuiltIn) continue;
        const [reader, ...others] = nodes.filter(({ inputs }) => inputs.includes(node)).map(({ operator }) => operator);
        const steps =
          reader?.kind === "loop" && others.length === 0 && !node.cached
            ? compiledSteps(reader.steps, obstaclesIn(nodes))
            : [];
        const scan = scanOf(steps, forObjects(node.needs?.[0] ?? "all"));
        const forecast = await (format as Partial<Scannable>).forecast?.(
          splits.map(({ data }) => data),
          scan,
        );
        if (forecast) forecasts.set(node, forecast);
      }
    }
    return explain(stages, forecasts);
  }

  /** Whether computing a dataset twice costs only time, and is likely to cost less than keeping it. */
  async isRepeatable(plan: Plan): Promise<boolean> {
    const { last } = compile(plan, await this.list(plan), this.optimize).at(-1) as Stage;
    return this.optimize && lineageOf(last).every(isPure);
  }

  /** The last stage of an action on `plan`. Those before it are the ones that earlier actions have run, if any did. */
  runOf(plan: Plan, facts: Listed): StageRun {
    return [...this.#runsOf(this.#stagesOf(plan, facts), facts).values()].at(-1) as StageRun;
  }

  /** The stages that must be measured next, for the joins that wait for nothing else. */
  smallSidesOf(plan: Plan, facts: Listed): SmallSide[] {
    const waits = new Set<Node>();
    const found = new Map<number, { side: number; stage: Stage }>();
    for (const stage of this.#stagesOf(plan, facts)) {
      const parentOf = ({ operator }: Node) =>
        operator.kind === "shuffled" ? stage.parents[operator.parent] : undefined;
      for (const node of stage.nodes) {
        const { id, inputs, awaitsSide: side } = node;
        const follows = [...inputs, parentOf(node)?.last].some((input) => input && waits.has(input));
        if (follows || side !== undefined) waits.add(node);
        if (!follows && side !== undefined) found.set(id, { side, stage: parentOf(inputs[side] as Node) as Stage });
      }
    }
    const wanted = [...found.values()].flatMap(({ stage }) => walk(stage, ({ parents }) => parents));
    const runs = this.#runsOf(new Set(wanted), facts);
    return facts.lineage.flatMap((join) => {
      const { side = 0, stage } = found.get(join.id) ?? {};
      return stage ? { join, side, run: runs.get(stage) as StageRun } : [];
    });
  }

  #stagesOf(plan: Plan, facts: Listed): Stage[] {
    // A dataset may have been cached since a function below it was handed over.
    for (const each of facts.lineage) requireComparable(each, this.isCached);
    return compile(plan, facts, this.optimize);
  }

  /** Each stage comes after its parents. */
  #runsOf(stages: Iterable<Stage>, facts: Listed): Map<Stage, StageRun> {
    const runs = new Map<Stage, StageRun>();
    const places = new Map(facts.lineage.map(({ id, place }) => [id, place]));
    for (const stage of stages) {
      const { id, operator } = stage.last;
      const state = facts.known.get(id) ?? {};
      const [need] = stage.last.needs ?? [];
      // A shuffle that kept less than is now needed is run again.
      const earlier =
        operator.kind === "exchange" && covers(state.written?.[operator.side], need)
          ? state.shuffles?.[operator.side]
          : undefined;
      const parents = stage.parents.map((parent) => runs.get(parent) as StageRun);
      const own = new Map(labelsOf(stage).map(({ id }) => [id, places.get(id)]));
      const run = earlier ?? new StageRun(stage, parents, this.holdings.caches, own, quotasOf(stage, facts));
      run.stage = stage;
      runs.set(stage, run);
      if (earlier || operator.kind !== "exchange") continue;
      state.shuffles ??= [];
      state.shuffles[operator.side] = run;
      state.written = Object.assign([], state.written, { [operator.side]: need });
      this.holdings.trackShuffle(run);
    }
    return runs;
  }

  /** Actions share a listing. If the one that began it is cancelled, the others begin another. */
  async #listed(state: DatasetState, signal: AbortSignal | undefined): Promise<void> {
    state.listing ??= { done: this.#list(state, signal).finally(() => (state.listing = undefined)), signal };
    const { done, signal: theirs } = state.listing;
    return done.catch((error) =>
      theirs?.aborted && !signal?.aborted ? this.#listed(state, signal) : Promise.reject(error),
    );
  }

  async #list(state: DatasetState, signal: AbortSignal | undefined): Promise<void> {
    const format = state.format as InputFormat<unknown>;
    this.openFormats.add(format, state);
    const found = await format.splits({
      parallelism: state.parallelism ?? this.pool.parallelism,
      ...(signal && { signal }),
    });
    const packs = format instanceof PackedFormat ? (found as readonly (readonly FileSplit[])[]) : [];
    if (format instanceof FileFormat || format instanceof PackedFormat) state.files = format.filesOf(found);
    state.warning = idleExecutorsWarning(packs.flat(), this.pool.size);
    state.splits = found.map((data, at) => {
      const bytes = packs[at]?.reduce((sum, { length }) => sum + length, 0);
      return { data, bytes, hosts: format.preferredHosts?.(data), description: format.describe?.(data) };
    });
  }
}
