// Readies a memoized dataset for its first action, by putting its rewritten lineage in the place of its input.
import type { Shelf } from "@heddle/storage/internal";
import { lineageOf } from "../../plan/graph.js";
import type { Node } from "../../plan/node.js";
import { codeOf, type Logical } from "../../plan/operators.js";
import { lowerEach } from "../../plan/passes/lower.js";
import type { Plan } from "../../plan/plan.js";
import { sliceStart } from "../../plan/slices.js";
import type { Reuse } from "../progress/events.js";
import type { Action, Session } from "../session.js";
import { type Branch, Branches, followed, partitionsOf } from "./branch.js";
import { History, type Input, type Likeness, shown } from "./history.js";
import { Points } from "./points.js";
import { circumstances, digest, engine, fact, joined, stepOf } from "./recipe.js";
import { relay } from "./relay.js";
import { reuseOf } from "./reuse.js";
import { type Helper, isRecordwise, Rewriter, shapeOf } from "./rewriter.js";
import { type Cut, cut, filesOf } from "./sources.js";

/** Runs jobs on plans whose own memoized datasets are ready. */
export interface Runner {
  readonly signal: AbortSignal | undefined;
  open(plan: Plan): Promise<Action>;
  collect(plan: Plan): Promise<unknown[]>;
}

interface Ready {
  /** None if nothing of it can be kept. */
  readonly branches?: readonly Branch[];
  readonly recipe: string;
  readonly inputs: ReadonlyMap<string, Input>;
}

/** The operators whose records depend on where partitions begin and end. */
const SEE_PARTITIONS = ["mapPartitions", "glom", "sample", "repartition", "cartesian"];

const isMemoized = ({ operator }: Plan) => operator.kind === "memoize";
const isCheckpoint = ({ operator }: Plan) => operator.kind === "read" && operator.inherited !== undefined;
const usesMock = ({ operator }: Plan) => codeOf(operator).some(({ mock }) => mock);
const ready = new WeakMap<Plan, Ready>();
const turns = new WeakMap<Plan, Promise<unknown>>();

/** Concurrent actions take turns, and one that is cancelled leaves the work to the next. */
export function readyMemoized(session: Session, plan: Plan, runner: Runner): Promise<unknown> {
  const run = async () => ready.has(plan) || ready.set(plan, await new Memoized(session, plan, runner).rewrite());
  const turn = (turns.get(plan) ?? Promise.resolve()).then(run, run);
  turns.set(plan, turn);
  return turn;
}

class Memoized implements Helper {
  readonly #operator: Extract<Logical, { kind: "memoize" }>;
  readonly #shelf: Shelf;
  readonly #points: Points;
  readonly #inputs = new Map<string, Input>();
  readonly #cuts = new Map<Plan, Cut>();

  constructor(
    private readonly session: Session,
    private readonly plan: Plan,
    private readonly runner: Runner,
  ) {
    this.#operator = plan.operator as Extract<Logical, { kind: "memoize" }>;
    this.#shelf = session.planner.stateOf(plan).shelf as Shelf;
    const isOwn = ({ operator }: Plan) => operator.kind === "memo" && operator.shelf === this.#operator.shelf;
    this.#points = new Points(session.planner, this.#shelf, isOwn, runner.collect);
  }

  async rewrite(): Promise<Ready> {
    const { session, plan } = this;
    const { planner, pool } = session;
    const given = plan.inputs[0] as Plan;
    const lineage = lineageOf(given, isMemoized);
    const unseen = lineage.find((each) => this.#isUnseen(each));
    if (unseen) {
      const usual = isCheckpoint(unseen) ? "Memoize in its place" : "Pass a version, or give its format a versionOf";
      const remedy = usesMock(unseen) ? "It uses a mock" : usual;
      this.#say([], [`there is no telling when the records of ${unseen.name} change, so nothing is kept. ${remedy}`]);
      return { recipe: "", inputs: this.#inputs };
    }
    const start = joined([circumstances(this.#operator.version), engine(planner.optimize)]);
    const likeness = likenessOf(lineage, start);
    const history = await History.open(session, this.#shelf, likeness);
    // Only files that go through steps are cut the same way under any parallelism.
    const isFree = lineage.every((each) => isRecordwise(each) || isMemoized(each) || filesOf(planner.stateOf(each)));
    const parallelism = (!isFree && !pool.isParallelismNamed && history.parallelism) || pool.parallelism;
    const nodes = await this.#lowered(
      parallelism === pool.parallelism ? given : await relay(planner, lineage, parallelism),
    );
    const isExact = lineage.some((each) => SEE_PARTITIONS.includes(each.operator.kind) || this.isAtHand(each));
    await this.#cutSources([...nodes.keys()], parallelism, isExact ? new Map() : history.inputs);
    // Before any job, which may be killed.
    await history.save(parallelism, this.#inputs);
    const builder = new Branches(planner, this.#operator.shelf);
    const rewriter = new Rewriter(planner, builder, this, nodes, start);
    const kept = await rewriter.rewrite();
    const node = nodes.get(given) ?? ((await this.#lowered(given)).get(given) as Node);
    const branches = this.#fitted(kept, builder, (await planner.layoutOf(given)).partitions);
    const closed = builder.close(branches, given.id, { shape: shapeOf(node) });
    const takers = new Map<Plan, string | undefined>([
      ...kept.map(({ base }) => [base, undefined] as const),
      ...rewriter.takers,
    ]);
    const { parts, reasons } = reuseOf(await this.#points.settle(closed), takers, history.changes(this.#inputs));
    if (parts.length > 0) this.#say(parts, reasons);
    Object.assign(plan, { inputs: [closed] });
    return { branches, recipe: likeness.recipe, inputs: this.#inputs };
  }

  cutOf(source: Plan): Cut {
    return this.#cuts.get(source) as Cut;
  }

  branchesOf(memoized: Plan): readonly Branch[] {
    return ready.get(memoized)?.branches ?? [];
  }

  isAtHand(plan: Plan): boolean {
    const held = this.session.scheduler.holdings.caches.get(plan.id)?.size;
    return Boolean(held) && !lineageOf(plan, isMemoized).some(({ operator }) => operator.kind === "sort");
  }

  async boundsOf(sort: Plan, identity: string): Promise<Int32Array[]> {
    const name = `runs/${identity}`;
    const stored = await this.#shelf.get(name);
    if (stored) return (JSON.parse(Buffer.from(stored).toString()) as number[][]).map((key) => Int32Array.from(key));
    await this.#points.settle(sort);
    const { stage, lineage } = await this.runner.open(sort);
    await this.session.write(stage.parents, lineage, this.runner.signal);
    const bounds = stage.parents[0]?.asInput().bounds ?? [];
    // If they are lost, other ranges give other keys.
    await this.#shelf.put(name, Buffer.from(JSON.stringify(bounds.map((key) => [...key])))).catch(() => {});
    return [...bounds];
  }

  async #cutSources(lineage: readonly Plan[], parallelism: number, earlier: ReadonlyMap<string, Input>): Promise<void> {
    for (const plan of lineage) {
      if (plan.inputs.length === 0) this.#cuts.set(plan, await cut(this.session.planner, plan, parallelism, earlier));
      for (const [name, input] of (this.#cuts.get(plan) ?? ready.get(plan))?.inputs ?? []) {
        // Two calls of parallelize() go by one name.
        const { stamp = input.stamp } = this.#inputs.get(name) ?? {};
        this.#inputs.set(name, stamp === input.stamp ? input : { stamp: digest(stamp, input.stamp) });
      }
    }
  }

  #isUnseen(plan: Plan): boolean {
    if (usesMock(plan)) return true;
    if (isMemoized(plan)) return ready.get(plan)?.branches === undefined;
    const state = this.session.planner.stateOf(plan);
    if (plan.operator.kind !== "read" || filesOf(state) || state.format?.versionOf) return false;
    return isCheckpoint(plan) || this.#operator.version === undefined;
  }

  /** As it is before any join has been measured, so that every run plans alike. */
  async #lowered(root: Plan): Promise<Map<Plan, Node>> {
    const { known, lineage, parallelism } = await this.session.planner.list(root);
    const unmeasured = [...known].map(
      ([id, state]) => [id, { ...state, broadcast: undefined, isTooLarge: false }] as const,
    );
    const nodes = lowerEach(lineage, { parallelism, known: new Map(unmeasured) });
    const all = new Map(lineage.map((each, at) => [each, nodes[at] as Node]));
    return new Map(lineageOf(root, isMemoized).map((each) => [each, all.get(each) as Node]));
  }

  /** Actions may have counted the partitions already, under this run's parallelism. */
  #fitted(branches: readonly Branch[], builder: Branches, count: number): readonly Branch[] {
    const partitions = partitionsOf(branches);
    if (partitions.length === count) return branches;
    const indexes = [...partitions.keys()];
    const startOf = (index: number) => sliceStart(index, indexes.length, count);
    const groups = Array.from({ length: count }, (_, index) => indexes.slice(startOf(index), startOf(index + 1)));
    const base = builder.close(branches, this.plan.id, {});
    const recipe = branches.map(({ recipe }) => recipe).reduce(followed, { digest: "", identities: [] });
    return [{ base, made: [], steps: [], shares: partitions, groups, recipe, cost: "none" }];
  }

  #say(parts: Reuse["parts"], reasons: readonly string[]): void {
    const name = `memoize(${shown(this.#shelf.directory)})`;
    this.session.progress.emit({ kind: "reused", reuse: { name, parts, reasons } });
  }
}

function likenessOf(lineage: readonly Plan[], start: ReturnType<typeof joined>): Likeness {
  const steps = lineage.map((each) =>
    isMemoized(each) ? fact("the memoized input", ready.get(each)?.recipe) : stepOf(each),
  );
  const paths = lineage.flatMap(({ operator, name, inputs }) =>
    inputs.length > 0 ? [] : [operator.kind === "read" ? (operator.request?.paths ?? name) : name],
  );
  return {
    recipe: joined([start, ...steps]).digest,
    steps: digest(lineage.map(({ operator }) => operator.kind)),
    sources: digest(paths),
    ingredients: [start, ...steps].map(({ ingredients }) => ingredients),
  };
}
