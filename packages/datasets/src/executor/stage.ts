import { type RestoredParcel, restoreTogether } from "@heddle/closures";
import { rebuild } from "../plan/graph.js";
import { type Builtin, mapFields, type Physical } from "../plan/operators.js";
import { type FusedLoop, fuse } from "./fuse.js";
import type { NodeMessage, StageMessage } from "./messages.js";
import { BUILTINS } from "./operators/builtins.js";
import type { Restored } from "./partition.js";
import type { RecordList } from "./shuffle/record-list.js";

const CHEAP_LOOK_MS = 0.2;
const LOOKING_SHARE = 0.05;

type Revive = (handle: unknown) => unknown;

export type StageNode = NodeMessage<Restored<Physical>>;

/** A stage on an executor. Its functions are restored and compiled once, and shared by its tasks. */
export class Stage {
  /** Buffers that finished tasks have left for the next. */
  readonly spareRecords: RecordList[] = [];
  readonly last: StageNode;
  readonly #loops = new Map<object, FusedLoop[]>();
  readonly #restored: RestoredParcel;
  #nextLookAt = 0;

  static async open(message: StageMessage, revive: Revive): Promise<Stage> {
    return new Stage(message, revive, await restoreTogether(message.parcel, { revive }));
  }

  private constructor(
    readonly message: StageMessage,
    readonly revive: Revive,
    restored: RestoredParcel,
  ) {
    this.#restored = restored;
    const restoreField = (field: unknown) => {
      const { code, builtin }: Partial<Builtin & { code: number }> = Object(field);
      return builtin ? BUILTINS[builtin] : code === undefined ? field : restored.value[code];
    };
    const nodes = rebuild(message.nodes, (node, inputs: StageNode[]) => {
      const operator = mapFields(node.operator as Physical, restoreField) as Restored<Physical>;
      return { ...node, inputs, operator };
    });
    this.last = nodes.at(-1) as StageNode;
  }

  /** Runs a task with classes and packages as they were when the stage's functions were handed over. */
  run<T>(task: () => Promise<T>): Promise<T> {
    return this.#restored.run(task);
  }

  /** The loop of some steps, or one that only passes on a node's records. */
  loopFor(source: Parameters<typeof fuse>[0] | StageNode, takesPairs: boolean): FusedLoop {
    const loops = this.#loops.get(source) ?? [];
    this.#loops.set(source, loops);
    const loop = loops[Number(takesPairs)] ?? fuse("operator" in source ? [] : source, takesPairs);
    loops[Number(takesPairs)] = loop;
    return loop;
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
