import { type RestoredParcel, restoredVariables, restoreTogether } from "@heddle/closures";
import type { Batch } from "@heddle/storage/internal";
import { bind } from "../compiler/captures.js";
import type { Wanted } from "../compiler/needs.js";
import type { Bound } from "../compiler/program.js";
import { BUILTINS } from "../plan/builtins.js";
import { functionOf } from "../plan/formulas.js";
import { rebuild } from "../plan/graph.js";
import { type Builtin, type Combiner, mapFields, type Physical, type Step } from "../plan/operators.js";
import type { Part } from "../plan/parts.js";
import { BUILTIN_PROGRAMS, programOf } from "../plan/programs.js";
import { Summary } from "../summaries/summary.js";
import { CompiledSteps, reductionOf } from "./compiled.js";
import { type FusedLoop, fuse } from "./fuse.js";
import type { NodeMessage, StageMessage } from "./messages.js";
import { type Failed, type Tally, Totals } from "./operators/totals.js";
import type { Restored } from "./partition.js";
import type { WindowBuilder } from "./shuffle/merge.js";
import type { RecordList } from "./shuffle/record-list.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import type { RunStep } from "./tracing/trace.js";

const CHEAP_LOOK_MS = 0.2;
const LOOKING_SHARE = 0.05;

type Revive = (handle: unknown) => unknown;

type Steps = readonly Restored<Step>[];

type Reducing = Restored<Omit<Combiner, "merge">>;

export type StageNode = NodeMessage<Restored<Physical>>;
/** One partition of a node. */
export interface Source extends Part<StageNode> {
  /** What a `memo` lets through the nearest inlet. */
  readonly given?: AsyncIterable<Batch>;
  /** The id of the dataset that takes its records, if one in the stage does. */
  readonly taker?: number;
}

/** A stage on an executor. Its functions are restored and compiled once, and shared by its tasks. */
export class Stage {
  /** Buffers that finished tasks have left for the next. */
  readonly spareLists: RecordList[] = [];
  readonly spareWindows: WindowBuilder[] = [];
  /** Those that its tasks share. */
  readonly files: ScratchFile[] = [];
  readonly last: StageNode;
  readonly #made = new Map<object, Map<string, unknown>>();
  readonly #programs = new Map<unknown, Bound>();
  /** The driver, and the tasks that are running. */
  #users = 1;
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
      const { code, builtin, body }: Partial<Builtin & { code: number }> = Object(field);
      if (builtin && body) {
        const fn = functionOf(body);
        this.#programs.set(fn, programOf(body));
        return fn;
      }
      return builtin ? BUILTINS[builtin] : code === undefined ? field : restored.value[code];
    };
    const nodes = rebuild(message.nodes, (node, inputs: StageNode[]) => {
      const operator = mapFields(node.operator as Physical, restoreField) as Restored<Physical>;
      return { ...node, inputs, operator };
    });
    this.last = nodes.at(-1) as StageNode;
    if (this.last.needs) for (const [name, bound] of BUILTIN_PROGRAMS) this.#programs.set(BUILTINS[name], bound);
    for (const [place, program] of message.programs.entries()) {
      const fn = restored.value[place];
      if (program) this.#programs.set(fn, { ...bind(program, fn), position: message.positions?.[place] });
    }
  }

  /** Whether a step's function is the user's, and not one of Heddle's own. */
  isUsers({ fn }: RunStep): boolean {
    return fn !== undefined && this.#restored.value.includes(fn);
  }

  /** The steps, if running them again would do nothing that could be noticed. */
  ifPure(steps: readonly RunStep[]): readonly RunStep[] | undefined {
    const isPure = ({ fn }: RunStep) => this.message.pure[this.#restored.value.indexOf(fn)] ?? true;
    return steps.every(isPure) ? steps : undefined;
  }

  /** Runs a task with classes and packages as they were when the stage's functions were handed over. */
  async run<T>(task: () => Promise<T>): Promise<T> {
    this.#users++;
    try {
      return await this.#restored.run(task);
    } finally {
      this.release();
    }
  }

  /** Its files are removed once the driver has released it, and its last task has ended. */
  release(): void {
    if (--this.#users === 0) for (const file of this.files) file.remove();
  }

  /** Makes something once for all the stage's tasks. A promise that fails is not kept. */
  once<T>(owner: object, name: string, make: () => T): T {
    const made = this.#made.get(owner) ?? new Map<string, unknown>();
    this.#made.set(owner, made);
    if (!made.has(name)) {
      const value = make();
      made.set(name, value);
      if (value instanceof Promise) value.catch(() => made.delete(name));
    }
    return made.get(name) as T;
  }

  /** A node's steps from one of them on, as they are written. Without any, the loop only passes on its records. */
  loopFor(node: StageNode, steps: Steps, from: number, takesPairs: boolean): FusedLoop {
    return this.once(node, `loop ${from} ${steps.length} ${takesPairs}`, () => {
      const [rest, { positions }] = [steps.slice(from), this.message];
      // One that came as source has frames of its own.
      const positionOf = ({ fn }: RunStep) =>
        restoredVariables.has(Object(fn)) ? undefined : positions?.[this.#restored.value.indexOf(fn)];
      return fuse(rest, takesPairs, positions && rest.map(positionOf));
    });
  }

  /** Undefined where nothing is optimised. */
  compiledFor(node: StageNode, steps: Steps, takesPairs: boolean): CompiledSteps | undefined {
    const needs = steps.length > 0 ? node.needs : node.needs?.slice(-1);
    return (
      needs &&
      this.once(
        node,
        `compiled ${steps.length} ${takesPairs}`,
        () => new CompiledSteps(steps, needs, takesPairs, this.#programs),
      )
    );
  }

  /** Empty totals for one of an operator's reducers. */
  totalsFor(operator: object, { add, create, zero }: Reducing, need: Wanted, failed: Failed): Tally {
    if (typeof add !== "function") return new Summary(add, failed);
    return new Totals(
      this.once(operator, "reduction", () => reductionOf({ add, create, zero }, need, this.#programs)),
      failed,
    );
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
