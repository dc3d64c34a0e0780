import { type RestoredParcel, restoreTogether } from "@heddle/closures";
import { type FusedLoop, fuse } from "./fuse.js";
import type { NodeMessage, StageMessage } from "./messages.js";
import { MAX_FUSED_STEPS, type Step } from "./operator.js";
import type { RecordList } from "./shuffle/record-list.js";

const CHEAP_LOOK_MS = 0.2;
const LOOKING_SHARE = 0.05;

type Revive = (handle: unknown) => unknown;

export interface StageNode extends Omit<NodeMessage, "parents" | "code"> {
  readonly parents: readonly StageNode[];
  readonly code: readonly unknown[];
}

/** A fused loop, and the node whose batches go into it. */
export interface Pipeline {
  readonly loop: FusedLoop;
  readonly input: StageNode;
}

/** A stage on an executor. Its functions are restored and compiled once, and shared by its tasks. */
export class Stage {
  /** Buffers that finished tasks have left for the next. */
  readonly spareRecords: RecordList[] = [];
  readonly #pipelines = new Map<string, Pipeline>();
  readonly #restored: RestoredParcel;
  #nextLookAt = 0;

  static async open(message: StageMessage, revive: Revive): Promise<Stage> {
    const restored = await restoreTogether(message.parcel, { revive });
    const nodes = new Map<number, StageNode>();
    let last: StageNode | undefined;
    for (const node of message.nodes.toReversed()) {
      const code = node.code.map((index) => restored.value[index]);
      last = { ...node, code, parents: node.parents.flatMap((id) => nodes.get(id) ?? []) };
      nodes.set(node.id, last);
    }
    if (!last) throw new Error("A stage has no nodes.");
    return new Stage(last, message.partitions, message.maxRecordBytes, message.accumulates, revive, restored);
  }

  private constructor(
    readonly last: StageNode,
    readonly partitions: number,
    readonly maxRecordBytes: number,
    readonly accumulates: boolean,
    readonly revive: Revive,
    restored: RestoredParcel,
  ) {
    this.#restored = restored;
  }

  /** Runs a task with classes and packages as they were when the stage's functions were handed over. */
  run<T>(task: () => Promise<T>): Promise<T> {
    return this.#restored.run(task);
  }

  /** Fuses the steps that end with `node`. With `bypassCache`, `node` is computed even though it is cached. */
  pipelineTo(node: StageNode, takesPairs: boolean, bypassCache: boolean): Pipeline {
    const key = `${node.id} ${takesPairs} ${bypassCache}`;
    const known = this.#pipelines.get(key);
    if (known) return known;
    const steps: Step[] = [];
    const functions: unknown[] = [];
    let input = node;
    while (input.operator.kind === "step" && input.parents[0] && steps.length < MAX_FUSED_STEPS) {
      if (input.cached && !(bypassCache && input === node)) break;
      steps.unshift(input.operator.step);
      functions.unshift(input.code[0]);
      input = input.parents[0];
    }
    const pipeline = { loop: fuse(steps, functions, takesPairs), input };
    this.#pipelines.set(key, pipeline);
    return pipeline;
  }

  /** Names the captured variables that tasks have modified. Where looking is costly, it takes a small share of the time. */
  afterTask(): string[] {
    const start = performance.now();
    if (start < this.#nextLookAt) return [];
    const names = this.#restored.changedData();
    const took = performance.now() - start;
    if (took > CHEAP_LOOK_MS) this.#nextLookAt = start + took / LOOKING_SHARE;
    return names;
  }
}
