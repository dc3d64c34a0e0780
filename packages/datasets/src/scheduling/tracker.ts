import type { Slot } from "./pending-tasks.js";
import { TaskSet, type TrackedStage } from "./task-set.js";

export const MAX_ATTEMPTS = 4;
/** Lost input spends no attempt, but it must not be lost for ever either. */
const MAX_FETCH_FAILURES = 16;
/** How many quick tasks an executor is sent ahead. */
const PIPELINE_DEPTH = 32;

export interface TrackedJob<Stage> {
  readonly stage: Stage;
  readonly partitions: readonly number[];
  /** Its tasks go at a consumer's pace. They occupy no executor, or a job run by that consumer could never start. */
  readonly streaming: boolean;
}

export interface TrackedTask<Stage, Job> {
  readonly attempt: number;
  readonly stage: Stage;
  readonly partition: number;
  readonly executor: string;
  /** Absent for a map task, which any number of jobs may need. */
  readonly job: Job | undefined;
}

export type Command<Stage, Job> =
  | { readonly kind: "launch" | "abort"; readonly task: TrackedTask<Stage, Job> }
  | { readonly kind: "finish"; readonly job: Job }
  | {
      readonly kind: "fail";
      readonly job: Job;
      readonly task: TrackedTask<Stage, Job>;
      readonly times: number;
      readonly cause: Error;
    };

interface Worker<Task> extends Slot {
  /** `draining` takes no tasks; what `unreachable` has written is also given up. */
  state: "ready" | "draining" | "unreachable";
  /** In the order that they run in. */
  readonly tasks: Set<Task>;
  readonly streams: Set<Task>;
}

/**
 * Decides which task runs where, and what to run again after a failure. It is told what happened, and `decide` returns
 * what to do; it has no clock, timer or socket, so any history of faults can be played to it from a seed.
 */
export class Tracker<Stage extends TrackedStage<Stage>, Job extends TrackedJob<Stage>> {
  readonly #workers = new Map<string, Worker<TrackedTask<Stage, Job>>>();
  readonly #jobs = new Map<Job, TaskSet<Stage>>();
  readonly #mapSets = new WeakMap<Stage, TaskSet<Stage>>();
  /** Tasks whose outcome is wanted. An aborted one is left out, but occupies its executor until it has ended. */
  readonly #live = new Map<TrackedTask<Stage, Job>, TaskSet<Stage>>();
  /** The unfinished sets that jobs need, and those of them whose input is complete. */
  #needed = new Set<TaskSet<Stage>>();
  #runnable: { readonly set: TaskSet<Stage>; readonly job: Job | undefined }[] = [];
  #commands: Command<Stage, Job>[] = [];
  #stale = false;
  #lastAttempt = 0;
  /** Changes whenever the executors do. */
  epoch = 0;

  /** How far each stage that can run has got. */
  get progress(): { stage: Stage; done: number; total: number; streaming: boolean }[] {
    return this.#runnable.map(({ set, job }) => ({
      stage: set.stage,
      done: set.done.size,
      total: set.partitions.length,
      streaming: job?.streaming ?? false,
    }));
  }

  addExecutor({ id, host }: Slot): void {
    this.#workers.set(id, { id, host, state: "ready", tasks: new Set(), streams: new Set() });
    this.#executorsChanged();
  }

  restrictExecutor(id: string, state: "draining" | "unreachable"): void {
    const worker = this.#workers.get(id);
    if (!worker || worker.state === "unreachable") return;
    worker.state = state;
    this.#executorsChanged();
  }

  resumeExecutor(id: string): void {
    const worker = this.#workers.get(id);
    if (worker?.state !== "draining") return;
    worker.state = "ready";
    this.#executorsChanged();
  }

  /** With `blame`, the tasks that were executing spend an attempt, since one of them may have been the cause. */
  removeExecutor(id: string, blame?: Error): void {
    const worker = this.#workers.get(id);
    if (!worker) return;
    const [executing] = worker.tasks;
    for (const task of [...worker.tasks, ...worker.streams]) {
      if (blame && (task === executing || worker.streams.has(task))) this.failed(task, blame);
      else this.#end(task);
    }
    this.#workers.delete(id);
    this.#executorsChanged();
  }

  submit(job: Job): void {
    this.#jobs.set(job, new TaskSet(job.stage, job.partitions));
    this.#stale = true;
  }

  cancel(job: Job): void {
    if (this.#jobs.delete(job)) this.#stale = true;
  }

  /** Whether the task's success would count: it has not been aborted, and what it wrote can be read. */
  wants(task: TrackedTask<Stage, Job>): boolean {
    return this.#live.has(task) && (task.job !== undefined || this.#isReachable(task.executor));
  }

  succeeded(task: TrackedTask<Stage, Job>, tookMs: number): void {
    const counts = this.wants(task);
    const set = this.#end(task);
    if (counts) set?.finish(task.partition, task.executor, tookMs);
    else set?.requeue(task.partition);
    if (set?.isComplete) this.#stale = true;
  }

  failed(task: TrackedTask<Stage, Job>, cause: Error): void {
    const set = this.#end(task);
    if (!set) return;
    const spent = [...(set.failures.get(task.partition) ?? []), task.executor];
    set.failures.set(task.partition, spent);
    if (spent.length < MAX_ATTEMPTS) set.requeue(task.partition);
    else this.#giveUp(set, task, spent.length, cause);
  }

  /** The task could not read what `source` wrote. */
  fetchFailed(task: TrackedTask<Stage, Job>, source: string, cause: Error): void {
    this.restrictExecutor(source, "unreachable");
    const set = this.#end(task);
    if (!set) return;
    const times = (set.fetchFailures.get(task.partition) ?? 0) + 1;
    set.fetchFailures.set(task.partition, times);
    if (times < MAX_FETCH_FAILURES) set.requeue(task.partition);
    else this.#giveUp(set, task, times, cause);
  }

  /** Call after every event, and again at `wakeAt`. */
  decide(now: number): { commands: Command<Stage, Job>[]; wakeAt: number | undefined } {
    if (this.#stale) this.#review();
    const ready = [...this.#workers.values()].filter((worker) => worker.state === "ready");
    let wakeAt: number | undefined;
    for (const { set, job } of this.#runnable) {
      this.#assign(set, job, ready, now);
      const { impatientAt, size } = set.pending(ready, now);
      if (impatientAt !== undefined && impatientAt > now && size > 0)
        wakeAt = Math.min(wakeAt ?? impatientAt, impatientAt);
    }
    const commands = this.#commands;
    this.#commands = [];
    return { commands, wakeAt };
  }

  #executorsChanged(): void {
    this.epoch++;
    this.#stale = true;
  }

  #isReachable(id: string): boolean {
    return (this.#workers.get(id)?.state ?? "unreachable") !== "unreachable";
  }

  #end(task: TrackedTask<Stage, Job>): TaskSet<Stage> | undefined {
    const worker = this.#workers.get(task.executor);
    worker?.tasks.delete(task);
    worker?.streams.delete(task);
    const set = this.#live.get(task);
    this.#live.delete(task);
    set?.running.delete(task.partition);
    return set;
  }

  #giveUp(set: TaskSet<Stage>, task: TrackedTask<Stage, Job>, times: number, cause: Error): void {
    for (const [job, results] of this.#jobs) {
      if (!this.#unfinishedFor(results, new Set()).has(set)) continue;
      this.cancel(job);
      this.#commands.push({ kind: "fail", job, task, times, cause });
    }
    set.rest();
  }

  /** The stages that `set` reads and that are incomplete, now that some of their output may have been lost. */
  #missingInputs(set: TaskSet<Stage>): TaskSet<Stage>[] {
    return set.stage.parents.flatMap((stage) => {
      const input = this.#mapSets.get(stage) ?? new TaskSet(stage, [...Array(stage.partitions).keys()]);
      this.#mapSets.set(stage, input);
      if (input.epoch !== this.epoch) {
        for (const [partition, executor] of input.done) if (!this.#isReachable(executor)) input.done.delete(partition);
        this.#catchUp(input);
      }
      return input.isComplete ? [] : input;
    });
  }

  #catchUp(set: TaskSet<Stage>): void {
    if (set.epoch !== this.epoch) set.rearrange();
    set.epoch = this.epoch;
  }

  #unfinishedFor(set: TaskSet<Stage>, found: Set<TaskSet<Stage>>): Set<TaskSet<Stage>> {
    if (found.has(set)) return found;
    found.add(set);
    for (const input of this.#missingInputs(set)) this.#unfinishedFor(input, found);
    return found;
  }

  #review(): void {
    this.#stale = false;
    const needed = new Set<TaskSet<Stage>>();
    const owners = new Map<TaskSet<Stage>, Job>();
    for (const [job, set] of this.#jobs) {
      if (set.isComplete) {
        this.#jobs.delete(job);
        this.#commands.push({ kind: "finish", job });
        continue;
      }
      this.#catchUp(set);
      owners.set(set, job);
      this.#unfinishedFor(set, needed);
    }
    for (const [task, set] of this.#live) {
      if (needed.has(set)) continue;
      this.#live.delete(task);
      set.running.delete(task.partition);
      this.#commands.push({ kind: "abort", task });
    }
    for (const set of this.#needed) if (!needed.has(set)) set.rest();
    this.#needed = needed;
    this.#runnable = [...needed]
      .filter((set) => this.#missingInputs(set).length === 0)
      .map((set) => ({ set, job: owners.get(set) }));
  }

  #assign(
    set: TaskSet<Stage>,
    job: Job | undefined,
    ready: readonly Worker<TrackedTask<Stage, Job>>[],
    now: number,
  ): void {
    const pending = set.pending(ready, now);
    const streaming = job?.streaming ?? false;
    const hasRoom = ({ tasks }: Worker<TrackedTask<Stage, Job>>) => {
      const [executing] = tasks;
      if (streaming || executing === undefined) return true;
      // The last tasks are held back, so that none waits behind a slow one while an executor is idle.
      const depth = Math.min(PIPELINE_DEPTH, pending.size / (4 * ready.length));
      return set.isQuick && tasks.size < depth && this.#live.get(executing) === set;
    };
    const load = ({ tasks, streams }: Worker<unknown>) => tasks.size + 2 * streams.size;
    for (let before = -1; pending.size > 0 && pending.size !== before; ) {
      before = pending.size;
      for (const worker of ready.filter(hasRoom).sort((a, b) => load(a) - load(b))) {
        const partition = pending.take(worker, now);
        if (partition === undefined) continue;
        const task = { attempt: ++this.#lastAttempt, stage: set.stage, partition, executor: worker.id, job };
        (streaming ? worker.streams : worker.tasks).add(task);
        set.running.add(partition);
        this.#live.set(task, set);
        this.#commands.push({ kind: "launch", task });
      }
    }
  }
}
