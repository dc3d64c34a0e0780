// Rewrites a lineage so that what each stage makes of each share is kept. The result has the partitions and the records
// that the lineage has by itself.
import { argumentsSeenBy } from "@heddle/closures";
import type { Known, Shape } from "../../plan/facts.js";
import type { Node } from "../../plan/node.js";
import { type Combiner, isCode, isShuffle, isStep, type Logical, type Shuffle } from "../../plan/operators.js";
import { originsOf } from "../../plan/parts.js";
import { builtin, KEEP_FIRST, type Plan } from "../../plan/plan.js";
import { sizeOf } from "../../plan/sizes.js";
import { ledgersOf } from "../bad-records.js";
import type { Planner } from "../planner.js";
import { type Branch, type Branches, followed, partitionsOf, type Recipe, takesMany } from "./branch.js";
import { digest, fact, stepOf } from "./recipe.js";
import type { Cut } from "./sources.js";
import { standIn } from "./stand-in.js";

/** What takes I/O or a job. */
export interface Helper {
  cutOf(source: Plan): Cut;
  /** Of a dataset that is memoized itself. */
  branchesOf(memoized: Plan): readonly Branch[];
  /** Whether the executors hold a dataset in just the partitions that its branches have. */
  isAtHand(cached: Plan): boolean;
  /** The ranges of a sort of this input: those of an earlier run, if there was one. */
  boundsOf(sort: Plan, identity: string): Promise<Int32Array[]>;
}

/** Whether each record goes through it alone, whatever partition it is in. */
export const isRecordwise = ({ operator }: Plan): boolean =>
  isStep(operator) || ["mapAsync", "tolerantMap", "broadcastJoin", "union"].includes(operator.kind);

export const shapeOf = (node: Node): Shape => ({
  hashed: node.hashed,
  setsPartitions: node.setsPartitions,
  size: sizeOf(node),
});

const gatherOf = (node: Node): Node => (node.operator.kind === "gather" ? node : gatherOf(node.inputs[0] as Node));

/** A shuffle as the steps before it, which can then be kept, the shuffle proper, and the steps after it. */
function spell(operator: Shuffle): [before: Logical[], shuffle: Shuffle, after: Logical[]] {
  const { kind, partitions } = operator;
  if (kind === "distinct")
    return [
      [{ kind: "map", fn: builtin("toKey") }],
      { kind: "combine", ...KEEP_FIRST, partitions },
      [{ kind: "keys" }],
    ];
  if ((kind !== "group" && kind !== "sort") || !operator.key) return [[], operator, []];
  return [
    [{ kind: "keyBy", fn: operator.key }],
    { ...operator, key: undefined, ...(kind === "sort" && { isKeyed: true }) },
    [],
  ];
}

export class Rewriter {
  /** For each `memo` but the last, the name of the operator that takes its records. */
  readonly takers = new Map<Plan, string>();
  readonly #branches = new Map<Plan, readonly Branch[]>();

  constructor(
    private readonly planner: Planner,
    private readonly builder: Branches,
    private readonly helper: Helper,
    /** The lineage, lowered. */
    private readonly nodes: ReadonlyMap<Plan, Node>,
    /** What all its recipes begin with. */
    private readonly start: Recipe,
  ) {}

  async rewrite(): Promise<readonly Branch[]> {
    let branches: readonly Branch[] = [];
    for (const plan of this.nodes.keys()) {
      branches = await this.#branchesOf(plan);
      if (this.planner.isCached(plan)) branches = this.#cached(plan, branches);
      this.#branches.set(plan, branches);
    }
    return branches.map((branch) => this.builder.keep(branch));
  }

  async #branchesOf(plan: Plan): Promise<readonly Branch[]> {
    const { operator } = plan;
    if (operator.kind === "memoize")
      return this.helper.branchesOf(plan).map((each) => ({ ...each, recipe: followed(each.recipe, this.start) }));
    const inputs = plan.inputs.map((input) => this.#branches.get(input) ?? []);
    const [first = []] = inputs;
    if (operator.kind === "union") return inputs.flat();
    if (plan.inputs.length === 0) return [this.#source(plan)];
    if (isShuffle(operator)) return [await this.#shuffle(plan, operator, inputs)];
    if (operator.kind === "broadcastJoin") return this.#broadcast(plan, first, inputs[1] ?? []);
    if (!isRecordwise(plan)) return [this.#partitionwise(plan, inputs)];
    return first.map((branch) => this.builder.extend(branch, { ...plan, inputs: [] }, stepOf(plan)));
  }

  #source(source: Plan): Branch {
    const { plan, shares, groups } = this.helper.cutOf(source);
    const { operator } = source;
    const isOwn = this.#nodeOf(source).isSteady === false || ledgersOf([source]).length > 0;
    const isText = operator.kind === "read" && !["parquet", "delta"].includes(operator.request?.format ?? "");
    const cost = isOwn ? "work" : isText ? "text" : "none";
    return { base: plan, made: [plan], steps: [], shares, groups, recipe: followed(this.start, stepOf(source)), cost };
  }

  #cached(plan: Plan, branches: readonly Branch[]): Branch[] {
    if (!this.helper.isAtHand(plan))
      return branches.map((each) => (each.cost === "work" ? this.builder.keep(each) : each));
    return [{ ...this.#derived(plan, [branches], partitionsOf(branches), fact("", "cached")), made: [], cost: "none" }];
  }

  #broadcast(plan: Plan, large: readonly Branch[], given: readonly Branch[]): Branch[] {
    const small = this.#kept(given, plan);
    const inputs = [this.#close(small, plan.inputs[1] as Plan)];
    const fingerprint = small.map(({ recipe }) => recipe).reduce(followed, stepOf(plan));
    const table = digest(small.map(({ shares }) => shares));
    return large.map((branch) => {
      const shares = branch.shares.map((share) => digest(share, table));
      return { ...this.builder.extend(branch, { ...plan, inputs }, fingerprint), shares };
    });
  }

  #partitionwise(plan: Plan, given: readonly (readonly Branch[])[]): Branch {
    const [{ operator }, node] = [plan, this.#nodeOf(plan)];
    const originsAt = (index: number) => originsOf({ node, index }).map((origin) => origin.index);
    const indexes = [...Array(node.partitions).keys()];
    const [only, ...others] = given.flat();
    if (operator.kind === "coalesce" && only && others.length === 0 && only.base.operator.kind !== "memo")
      return {
        ...only,
        groups: indexes.map((index) => originsAt(index).flatMap((origin) => only.groups[origin] ?? [])),
      };
    const inputs = given.map((branches) => this.#kept(branches, plan));
    const [ours = [], theirs = []] = inputs.map(partitionsOf);
    let before = "";
    const shares = indexes.map((index) => {
      const origins = originsAt(index);
      if (operator.kind === "cartesian") return digest(ours[origins[0] as number], theirs[origins[1] as number]);
      if (operator.kind === "coalesce") return digest(origins.map((origin) => ours[origin]));
      if (operator.kind === "zipWithIndex") before = digest(before, ours[index]);
      return digest(ours[index], before, seesIndex(operator) && index);
    });
    const closed = inputs.map((branches, side) => this.#close(branches, plan.inputs[side] as Plan));
    const branch = this.#derived(standIn(this.planner, plan, closed), inputs, shares, stepOf(plan));
    // Nobody can tell how far a function of a whole partition has got, so it is kept apart from the steps that follow.
    return takesMany(plan) ? this.builder.keep(branch) : branch;
  }

  async #shuffle(plan: Plan, given: Shuffle, branches: readonly (readonly Branch[])[]): Promise<Branch> {
    const [before, operator, after] = spell(given);
    const gather = gatherOf(this.#nodeOf(plan));
    const through = (branch: Branch, steps: readonly Logical[]) =>
      steps.reduce((last, step) => {
        const spelt = { ...plan, operator: step };
        return this.builder.extend(last, { ...spelt, inputs: [] }, stepOf(spelt));
      }, branch);
    const inputs = branches.map((side) => {
      const keyed = side.map((branch) => through(branch, before));
      return operator.kind === "combine" ? this.#combined(keyed, plan, operator) : this.#kept(keyed, plan);
    });
    const closed = inputs.map((side, at) =>
      this.builder.close(side, plan.id, { shape: shapeOf(gather.inputs[at]?.inputs[0] as Node) }),
    );
    const merging = operator.kind === "combine" && { create: undefined, zero: undefined, add: operator.merge };
    const facts: Known = { parallelism: this.planner.stateOf(plan).parallelism };
    const base = standIn(this.planner, { ...plan, operator: { ...operator, ...merging } as Shuffle }, closed, facts);
    let identity = digest(inputs.map(partitionsOf), stepOf(plan).digest, gather.partitions, gather.awaitsSide);
    if (operator.kind === "sort") {
      // Ranges are chosen from samples, which depend on the memory at hand.
      const bounds = await this.helper.boundsOf(base, identity);
      this.planner.stateOf(base).bounds = bounds;
      identity = digest(identity, bounds);
    }
    const shares = Array.from({ length: gather.partitions }, (_, index) => digest(identity, index));
    return through({ ...this.#derived(base, inputs, shares, stepOf(plan)), cost: "work" }, after);
  }

  /** Each share's totals are kept, which are usually far fewer than its records. */
  #combined(branches: readonly Branch[], plan: Plan, { create, zero, add, merge }: Combiner): Branch[] {
    const combiner = { create, zero, add, merge };
    const fingerprint = stepOf({ ...plan, operator: { kind: "combine", ...combiner } });
    return branches.map((branch) => this.#taken(this.builder.keep(branch, { combiner, fingerprint }), plan));
  }

  #kept(branches: readonly Branch[], taker: Plan): Branch[] {
    return branches.map((branch) => (branch.cost === "work" ? this.#taken(this.builder.keep(branch), taker) : branch));
  }

  #taken(branch: Branch, taker: Plan): Branch {
    this.takers.set(branch.base, taker.name);
    return branch;
  }

  #derived(base: Plan, inputs: readonly (readonly Branch[])[], shares: readonly string[], own: Recipe): Branch {
    // A union may have any number of branches that differ only in their files.
    const recipes = new Map(inputs.flat().map(({ recipe }) => [`${recipe.digest} ${recipe.identities}`, recipe]));
    const recipe = [...recipes.values(), own].reduce(followed);
    return { base, made: [base], steps: [], shares, groups: shares.map((_, index) => [index]), recipe, cost: "text" };
  }

  #close(branches: readonly Branch[], original: Plan): Plan {
    return this.builder.close(branches, original.id, { shape: shapeOf(this.#nodeOf(original)) });
  }

  #nodeOf(plan: Plan): Node {
    return this.nodes.get(plan) as Node;
  }
}

function seesIndex(operator: Logical): boolean {
  if (operator.kind !== "mapPartitions") return operator.kind === "sample";
  return operator.form === "index first" || !isCode(operator.fn) || argumentsSeenBy(operator.fn) > 1;
}
