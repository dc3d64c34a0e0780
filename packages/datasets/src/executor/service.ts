import { encodeError, restore } from "@heddle/closures";
import { type ExecutorContext, FetchError } from "@heddle/runtime";
import type { CallContext } from "@heddle/transport";
import { collectAdditions, reviveAccumulator } from "../sharing/accumulator.js";
import { ExecutorValues } from "../sharing/per-executor.js";
import type { HandleData } from "../sharing/shared.js";
import { write } from "./compute.js";
import { describeSuspect } from "./culprit.js";
import { HeapWatch } from "./memory/heap.js";
import type {
  CachedPartition,
  Culprit,
  Holding,
  StageMessage,
  TaskMessage,
  TaskOutcome,
  TaskSuccess,
} from "./messages.js";
import { PartitionCache } from "./partition-cache.js";
import { sendResults } from "./results.js";
import { ScratchFile } from "./shuffle/scratch-file.js";
import { Stage } from "./stage.js";
import { type Facilities, Task } from "./task.js";

const SHUFFLE_SHARE = 0.25;
const CACHE_SHARE = 0.25;

/** What the driver can ask of an executor. Failures of the user's code are outcomes; a rejection is a fault of ours. */
export class DatasetService {
  readonly #facilities: Facilities;
  readonly #stages = new Map<number, Promise<Stage>>();
  readonly #shared = new Map<number, Uint8Array>();
  readonly #restored = new Map<number, unknown>();
  readonly #values = new ExecutorValues();
  readonly #shuffles = new Map<number, ScratchFile[]>();
  #turn: Promise<unknown> = Promise.resolve();
  #restoring: Promise<unknown> = Promise.resolve();

  constructor(executor: ExecutorContext) {
    const cache = new PartitionCache(executor, CACHE_SHARE * executor.memoryBytes);
    this.#facilities = {
      executor,
      cache,
      heap: new HeapWatch(),
      spareIndexes: [],
      budgetBytes: SHUFFLE_SHARE * executor.memoryBytes,
    };
  }

  /** Takes a broadcast's value or an accumulator's definition. */
  share({ id, bytes }: { id: number; bytes: Uint8Array }): void {
    this.#shared.set(id, bytes);
  }

  /** `shared` lists what the stage uses, each after all that it refers to itself. */
  openStage({ stage, shared }: { stage: StageMessage; shared: readonly HandleData[] }): void {
    const revive = (handle: unknown) => this.#restored.get((handle as HandleData).id);
    // One stage at a time, or two that open together would each restore a copy of what they share.
    const restored = this.#restoring.then(() => this.#restoreShared(shared, revive));
    this.#restoring = restored.catch(() => {});
    const opening = restored.then(() => Stage.open(stage, revive));
    // The stage's tasks report the failure.
    opening.catch(() => {});
    this.#stages.set(stage.key, opening);
  }

  runTask(message: TaskMessage, call: CallContext): Promise<TaskOutcome> {
    const stage = this.#stages.get(message.stage);
    // A stream waits on its consumer, who may be waiting on another job, so it must not hold up other tasks.
    if (message.results?.streaming) return this.#attempt(stage, message, call);
    const outcome = this.#turn.then(() => this.#attempt(stage, message, call));
    this.#turn = outcome;
    return outcome;
  }

  release({ kind, id }: Holding): void {
    if (kind === "stage") {
      this.#stages.get(id)?.then(
        (stage) => stage.release(),
        () => {},
      );
      this.#stages.delete(id);
    } else if (kind === "cache") this.#facilities.cache.drop(id);
    else if (kind === "shared") {
      for (const held of [this.#shared, this.#restored]) held.delete(id);
      void this.#values.close(id).then((problems) => {
        for (const problem of problems) console.error(`heddle: Closing a perExecutor() value failed: ${problem}`);
      });
    } else {
      for (const file of this.#shuffles.get(id) ?? []) file.remove();
      this.#shuffles.delete(id);
    }
  }

  /** Takes charge of a file that has been copied here from an executor that is leaving. */
  adoptOutput({ shuffle, file }: { shuffle: number; file: string }): void {
    this.#keepOutput(shuffle, new ScratchFile(this.#facilities.executor.scratch, file));
  }

  /** Where another executor can copy a cached partition from, if it is here. */
  async exportCached({ dataset, index }: CachedPartition, { signal }: CallContext) {
    const { cache, executor } = this.#facilities;
    const stored = cache.find(dataset, index);
    const file = stored && (await cache.export(stored, signal));
    return file && { address: await executor.address(), file: file.name, bytes: file.size };
  }

  adoptCached({ dataset, index, file, bytes }: CachedPartition & { file: string; bytes: number }): void {
    const { cache, executor } = this.#facilities;
    cache.keep(dataset, index, { inMemory: [], overflow: new ScratchFile(executor.scratch, file, bytes) });
  }

  /** Closes what `perExecutor` has made here, and returns what went wrong. */
  closeValues(): Promise<string[]> {
    return this.#values.closeAll();
  }

  #keepOutput(shuffle: number, file: ScratchFile): void {
    if (!this.#shuffles.get(shuffle)?.push(file)) this.#shuffles.set(shuffle, [file]);
  }

  async #restoreShared(shared: readonly HandleData[], revive: (handle: unknown) => unknown): Promise<void> {
    for (const { id, kind } of shared) {
      const bytes = this.#shared.get(id);
      if (!bytes) continue;
      const { value, bind } = await restore(bytes, { revive, copies: true });
      if (kind === "per-executor") {
        const { create, close } = value as Record<string, (() => unknown) | undefined>;
        this.#restored.set(
          id,
          this.#values.revive(id, { create: create && bind(create), close: close && bind(close) }),
        );
      } else this.#restored.set(id, kind === "broadcast" ? { value } : reviveAccumulator(id, value));
      this.#shared.delete(id);
    }
  }

  async #attempt(opening: Promise<Stage> | undefined, message: TaskMessage, call: CallContext): Promise<TaskOutcome> {
    let task: Task | undefined;
    let culprit: Culprit | undefined;
    try {
      const stage = await opening;
      if (!stage || call.aborted) throw new Error("The task was cancelled.");
      const started = performance.now();
      const running = new Task(this.#facilities, stage, message, call);
      task = running;
      // In the stage's world, since it may run the stage's functions again.
      const run = () =>
        this.#run(running, call).catch(async (error) => {
          const suspect = running.isCancelled ? undefined : running.suspectOf(error);
          culprit = suspect && (await describeSuspect(suspect));
          throw error;
        });
      const { result, modified } = await stage.run(async () => ({
        result: await (stage.message.accumulates ? collectAdditions(run) : run()),
        modified: stage.afterTask(),
      }));
      const { cached, sightings, spilledBytes, warnings, isProvisional } = task;
      return {
        status: "succeeded",
        tookMs: performance.now() - started,
        flows: task.flows.all,
        cached,
        sightings,
        spilledBytes,
        modified,
        warnings: [...warnings],
        isProvisional,
        ...result,
      };
    } catch (error) {
      const hasEffects = task?.hasEffects ?? false;
      if (error instanceof FetchError)
        return { status: "fetch-failed", executor: error.executor, message: error.message, hasEffects };
      return { status: "failed", error: encodeError(error), hasEffects, input: task?.describeInput?.(), culprit };
    } finally {
      task?.end();
    }
  }

  async #run(task: Task, call: CallContext): Promise<Partial<TaskSuccess>> {
    const { partition, results } = task.message;
    const source = { node: task.stage.last, index: partition };
    if (results) return { records: await sendResults(task, source, results, call) };
    const file = task.newFile("shuffle");
    try {
      const written = await write(task, source, file);
      task.flows.add(source.node.id, undefined, written.shuffledRecords);
      this.#keepOutput(task.stage.message.shuffle, file);
      return written;
    } catch (error) {
      file.remove();
      throw error;
    }
  }
}
