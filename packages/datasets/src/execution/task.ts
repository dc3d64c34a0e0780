import { setImmediate } from "node:timers/promises";
import type { ExecutorContext } from "@heddle/runtime";
import type { HeapWatch } from "../memory/heap.js";
import { ScratchFile } from "../shuffle/scratch-file.js";
import type { PartitionCache } from "./partition-cache.js";
import type { Stage } from "./stage.js";

/** How long a task may keep the event loop from hearing the driver. */
const TURN_MS = 50;

/** What an executor's tasks share. */
export interface Facilities {
  readonly executor: ExecutorContext;
  readonly cache: PartitionCache;
  readonly heap: HeapWatch;
  /** The memory that one side of a shuffle may use. */
  readonly budgetBytes: number;
}

/** One attempt at one partition of a stage. */
export class Task {
  /** Node ids and partitions that this task has found in the cache or added to it. */
  readonly cached: [number, number][] = [];
  readonly #temporary: ScratchFile[] = [];
  readonly #call: { readonly signal: AbortSignal };
  #files = 0;
  #turnStarted = performance.now();

  constructor(
    readonly facilities: Facilities,
    readonly stage: Stage,
    readonly attempt: number,
    call: { readonly signal: AbortSignal },
  ) {
    this.#call = call;
  }

  /** Await this between pieces of work. It rejects if the task has been cancelled. */
  pause(): Promise<void> | undefined {
    if (performance.now() - this.#turnStarted < TURN_MS) return undefined;
    return setImmediate().then(() => {
      this.#call.signal.throwIfAborted();
      this.#turnStarted = performance.now();
    });
  }

  /** A file that outlives the task. */
  newFile(purpose: "shuffle" | "cache" | "spill"): ScratchFile {
    return new ScratchFile(this.facilities.executor.scratch, `${purpose}-${this.attempt}-${++this.#files}`);
  }

  temporaryFile(): ScratchFile {
    const file = this.newFile("spill");
    this.#temporary.push(file);
    return file;
  }

  end(): void {
    for (const file of this.#temporary) file.remove();
  }
}
