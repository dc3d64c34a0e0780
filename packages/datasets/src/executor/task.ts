import { setImmediate } from "node:timers/promises";
import type { ExecutorContext } from "@heddle/runtime";
import type { KeyIndex } from "../records/keys/key-index.js";
import { Flows } from "./flows.js";
import type { HeapWatch } from "./memory/heap.js";
import type { Sighting, TaskMessage } from "./messages.js";
import type { PartitionCache } from "./partition-cache.js";
import { ScratchFile } from "./shuffle/scratch-file.js";
import type { Stage } from "./stage.js";
import type { Blaming, Suspect } from "./tracing/trace.js";

/** How long a task may keep the event loop from hearing the driver. */
const TURN_MS = 50;

/** What an executor's tasks share. */
export interface Facilities {
  readonly executor: ExecutorContext;
  readonly cache: PartitionCache;
  readonly heap: HeapWatch;
  /** Hash tables that finished tasks have left for the next. */
  readonly spareIndexes: KeyIndex[];
  /** The memory that one side of a shuffle may use. */
  readonly budgetBytes: number;
}

/** One attempt at one partition of a stage. */
export class Task implements Blaming {
  /** Dataset ids and partitions that this task has found in the cache or added to it. */
  readonly cached: [number, number, number?][] = [];
  readonly sightings: Sighting[] = [];
  spilledBytes = 0;
  hasEffects = false;
  /** A call under `memoize` has been given up, which a later run will make again. */
  hasGaps = false;
  readonly warnings = new Set<string>();
  /** Names the file that it has got to, which the driver cannot know if a split has several. */
  describeInput: (() => string) | undefined;
  readonly flows = new Flows();
  /** How many rows the traces of its batches list. */
  tracedRows = 0;
  #blamed: { readonly thrown: unknown; readonly suspect: Suspect } | undefined;
  readonly #temporary: ScratchFile[] = [];
  readonly #call: { readonly signal: AbortSignal };
  #ending: AbortController | undefined;
  #files = 0;
  #turnStarted = performance.now();

  constructor(
    readonly facilities: Facilities,
    readonly stage: Stage,
    readonly message: TaskMessage,
    call: { readonly signal: AbortSignal },
  ) {
    this.#call = call;
  }

  /** Fires when the task is cancelled or has ended. Made on first use, since signals are costly. */
  get signal(): AbortSignal {
    if (this.#ending) return this.#ending.signal;
    const ending = new AbortController();
    this.#ending = ending;
    if (this.#call.signal.aborted) ending.abort();
    else this.#call.signal.addEventListener("abort", () => ending.abort());
    return ending.signal;
  }

  /** Whether what it makes from here on holds for this run alone. A doubtful join may yet fail the job. */
  get isProvisional(): boolean {
    return this.hasGaps || this.stage.message.isProvisional || this.sightings.some(({ isDoubtful }) => isDoubtful);
  }

  get isCancelled(): boolean {
    return this.#call.signal.aborted;
  }

  blame(thrown: unknown, suspect: Suspect): unknown {
    if (!this.suspectOf(thrown) || suspect.isSought) this.#blamed = { thrown, suspect };
    return thrown;
  }

  suspectOf(thrown: unknown): Suspect | undefined {
    return this.#blamed && Object.is(this.#blamed.thrown, thrown) ? this.#blamed.suspect : undefined;
  }

  /** Await this between pieces of work. It rejects if the task has been cancelled. */
  pause(): Promise<void> | undefined {
    if (performance.now() - this.#turnStarted < TURN_MS) return undefined;
    return this.#listen();
  }

  /** A file that outlives the task. */
  newFile(purpose: "shuffle" | "cache" | "spill"): ScratchFile {
    return new ScratchFile(this.facilities.executor.scratch, `${purpose}-${this.message.attempt}-${++this.#files}`);
  }

  temporaryFile(): ScratchFile {
    const file = this.newFile("spill");
    this.#temporary.push(file);
    return file;
  }

  end(): void {
    this.#ending?.abort();
    for (const file of this.#temporary) file.remove();
  }

  async #listen(): Promise<void> {
    // Only between two of these is the event loop sure to have read its sockets.
    await setImmediate();
    await setImmediate();
    this.#call.signal.throwIfAborted();
    this.#ending?.signal.throwIfAborted();
    this.#turnStarted = performance.now();
  }
}
