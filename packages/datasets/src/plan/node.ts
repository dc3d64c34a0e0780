import { HeddleError } from "@heddle/base";
import { type Captured, checkComparisons } from "@heddle/closures";
import type { Operator } from "../executor/operator.js";
import type { KeyKind } from "../records/keys/key-kinds.js";

/** Well within the call stack. */
const MAX_DEPTH = 1000;

/** A partition of one of a node's parents. */
export interface Origin {
  readonly parent: number;
  readonly index: number;
}

/** How a dataset is cut up. It is known only once its files have been listed. */
export interface Layout {
  readonly partitions: number;
  /** Each pair is in the partition that its key hashes to, so a shuffle into as many partitions need not move it. */
  readonly hashed?: boolean;
  /** Set on an exchange whose records move between partitions: it ends a stage. */
  readonly boundary?: boolean;
  readonly operator: Operator;
  /** Said once, when an action first needs the dataset. */
  readonly warning?: string;
  /** What a partition is made from. By default, the partition of the same index in each parent. */
  origins?(index: number): readonly Origin[];
  split?(index: number): unknown;
  preferredHosts?(index: number): readonly string[];
  describe?(index: number): string | undefined;
  /** The files that a source reads. */
  files?(): readonly string[];
}

export interface NodeDefinition {
  readonly name: string;
  readonly parents?: readonly PlanNode[];
  /** Datasets that go into `lateCode` rather than into partitions, such as the small side of a join. */
  readonly sides?: readonly PlanNode[];
  /** The functions and values that the operator is given on executors. */
  readonly code?: readonly Captured[];
  /** Values that travel in splits. Their packages and handles go with the stage. */
  readonly carried?: readonly Captured[];
  /** Code that is never run, but whose classes the records may be instances of. */
  readonly classes?: readonly Captured[];
  /** It is there to act on the world outside, so its tasks are not raced. With `once`, they are not repeated either. */
  readonly acts?: "once" | "repeatedly";
  /** Its records may be encoded on their way to the next node. */
  readonly copies?: boolean;
  /** How much deeper it makes the recursion that walks a lineage. Default: 1. */
  readonly levels?: number;
  /** Called once. `parallelism` is the number of executors. */
  layout(parents: readonly Layout[], parallelism: number): Layout | Promise<Layout>;
  /** Further code that takes a job to work out, such as the sizes of the parent's partitions. */
  lateCode?(signal: AbortSignal | undefined): Promise<readonly Captured[]>;
  /** Called after each job that used the node. It rejects if what the job found shows its result to be wrong. */
  verify?(signal: AbortSignal | undefined): Promise<void>;
}

let lastId = 0;

/** A dataset as the driver sees it: a layout, an operator and parents. */
export class PlanNode {
  readonly id = ++lastId;
  readonly name: string;
  readonly parents: readonly PlanNode[];
  readonly sides: readonly PlanNode[];
  readonly carried: readonly Captured[];
  readonly classes: readonly Captured[];
  readonly acts: NodeDefinition["acts"];
  readonly verify: NodeDefinition["verify"];
  code: readonly Captured[];
  /** While the dataset is cached: the executors that have stored each partition. */
  cache: Map<number, Set<string>> | undefined;
  /** The kinds of key that tasks have written to an exchange, or to a checkpoint. */
  keyKinds: readonly KeyKind[] | undefined;
  readonly #definition: NodeDefinition;
  readonly #depth: number;
  #resolving: Promise<Layout> | undefined;
  #layout: Layout | undefined;
  #lateCode: NodeDefinition["lateCode"];

  constructor(definition: NodeDefinition) {
    this.#definition = definition;
    this.#lateCode = definition.lateCode;
    this.name = definition.name;
    this.parents = definition.parents ?? [];
    this.sides = definition.sides ?? [];
    this.code = definition.code ?? [];
    this.carried = definition.carried ?? [];
    this.classes = definition.classes ?? [];
    this.acts = definition.acts;
    this.verify = definition.verify;
    const below = this.parents.reduce((deepest, parent) => Math.max(deepest, parent.#depth), 0);
    this.#depth = below + (definition.levels ?? 1);
    if (this.#depth > MAX_DEPTH) {
      const message = `This dataset's lineage is too deep. Cut it with checkpoint() now and then.`;
      throw new HeddleError("LINEAGE_TOO_DEEP", message);
    }
    this.checkComparisons();
  }

  /** Refuses a function that tells records from an object by identity, where they can hold only a copy of it. */
  checkComparisons(): void {
    const isCopied = (node: PlanNode) =>
      node !== this && (node.#definition.copies === true || node.cache !== undefined);
    const sources = () => {
      const above = lineageOf(this, isCopied).filter((node) => node !== this);
      return {
        near: above.filter((node) => !isCopied(node)).flatMap(({ code }) => code),
        far: above.filter(isCopied).flatMap((node) => lineageOf(node).flatMap(({ code }) => code)),
      };
    };
    for (const captured of this.code) checkComparisons(captured, sources);
  }

  /** Available once `resolve` has. */
  get layout(): Layout {
    if (!this.#layout) throw new Error(`The layout of ${this.name} was used before it was resolved.`);
    return this.#layout;
  }

  /** Works out the layout of this node and all above it. A failure is not remembered: the files may appear later. */
  resolve(parallelism: number): Promise<Layout> {
    this.#resolving ??= Promise.resolve()
      .then(() => Promise.all(this.parents.map((parent) => parent.resolve(parallelism))))
      .then((parents) => this.#definition.layout(parents, parallelism))
      .then(
        (layout) => (this.#layout = layout),
        (error) => {
          this.#resolving = undefined;
          throw error;
        },
      );
    return this.#resolving;
  }

  async completeCode(signal: AbortSignal | undefined): Promise<void> {
    if (!this.#lateCode) return;
    this.code = [...(this.#definition.code ?? []), ...(await this.#lateCode(signal))];
    this.#lateCode = undefined;
  }
}

/** `root` and the nodes above it, each once, children first. What lies above a node where `stop` holds is left out. */
export function lineageOf(root: PlanNode, stop: (node: PlanNode) => boolean = () => false): PlanNode[] {
  const found = new Set([root]);
  for (const node of found) if (!stop(node)) for (const parent of node.parents) found.add(parent);
  return [...found].sort((a, b) => b.id - a.id);
}

/** Every node whose records go into `root`, itself and its sides too. */
export function contributorsTo(root: PlanNode): PlanNode[] {
  const found = new Set([root]);
  for (const node of found) for (const input of [...node.parents, ...node.sides]) found.add(input);
  return [...found];
}

/** The code that a process must have restored to decode these nodes' records. */
export const classesOf = (nodes: readonly PlanNode[]): Captured[] =>
  nodes
    .flatMap((node) => [...node.code, ...node.carried, ...node.classes])
    .filter((captured) => captured.carriesClasses);
