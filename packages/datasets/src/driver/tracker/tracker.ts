import type { Command, TrackedJob, TrackedTask } from "./commands.js";
import { MapSets } from "./map-sets.js";
import type { Slot } from "./pending-tasks.js";
import { Rations } from "./rations.js";
import { Speculation } from "./speculation.js";
import { TaskSet, type TrackedStage } from "./task-set.js";
import { deal, Turn } from "./turns.js";
import { Worker } from "./worker.js";

const MAX_ATTEMPTS = 4;
/** Lost input spends no attempt, but it must not be lost for ever either. */
const MAX_FETCH_FAILURES = 16;

/**
 * Decides which task runs where, and what to run again after a failure. It is told what happened, and `decide` returns
 * what to do; it has no clock, timer or socket, so any history of faults can be played to it from a seed.
 */
export class Tracker<Stage extends TrackedStage<Stage>, Job extends TrackedJob<Stage>> {
  readonly #workers = new Map<string, Worker<TrackedTask<Stage, Job>>>();
  readonly #jobs = new Map<Job, Turn<Stage, Job>>();
  readonly #mapSets = new MapSets<Stage>(this);
  readonly #speculation: Speculation<Stage, TrackedTask<Stage, Job>> | undefined;
  /** Tasks whose outcome is wanted. An aborted one is left out, but occupies its executor until it has ended. */
  readonly #live = new Map<TrackedTask<Stage, Job>, TaskSet<Stage>>();
  /** A stream is not counted, since it may wait for a consumer that waits for other tasks. It bounds itself. */
  readonly #rations = new Rations<TrackedTask<Stage, Job>>();
  /** The unfinished sets that jobs need, and those of them whose input is complete. */
  #needed = new Set<TaskSet<Stage>>();
  #runnable: Turn<Stage, Job>["runnable"] = [];
  #turns = new Map<TaskSet<Stage>, Turn<Stage, Job>>();
  /** The executors whose output is read by tasks that cannot run twice. */
  #vital = new Set<string>();
  readonly #expectedHosts: () => readonly string[];
  #shuffles = false;
  #commands: Command<Stage, Job>[] = [];
  #stale = false;
  #lastAttempt = 0;
  /** Changes whenever the executors do. */
  epoch = 0;

  /** `expectedHosts` gives those on which executors are about to start, and which tasks may therefore wait for. */
  constructor({ speculation = false } = {}, expectedHosts = (): readonly string[] => []) {
    this.#expectedHosts = expectedHosts;
    if (speculation) this.#speculation = new Speculation();
  }

  /** How many tasks of each stage that can run are done. */
  get progress(): { stage: Stage; job: Job | undefined; done: number }[] {
    return this.#runnable.map(({ set, job }) => ({ stage: set.stage, job, done: set.done.size }));
  }

  /** The tasks that could run now or do, and how many of those wait. */
  get demand(): { tasks: number; waitingTasks: number } {
    if (this.#stale) this.#review();
    let [waitingTasks, running] = [0, 0];
    for (const { set, job } of this.#runnable) {
      const room = job?.streaming ? Infinity : this.#rations.roomFor(set.stage.quotas);
      waitingTasks += Math.min(room, set.partitions.length - set.done.size - set.running.size);
    }
    // Also those that were cancelled, or whose input has been lost, since they still hold their executors.
    for (const { tasks, streams } of this.#workers.values()) running += tasks.size + streams.size;
    return { tasks: waitingTasks + running, waitingTasks };
  }

  /** Whether any job has a shuffle, whose output it is writing or reading. */
  get shuffles(): boolean {
    return this.#shuffles;
  }

  /** An executor is fragile if its loss would fail a job. */
  useOf(id: string): { isBusy: boolean; isFragile: boolean } {
    if (this.#stale) this.#review();
    const { load = 0, tasks = [], streams = [] } = this.#workers.get(id) ?? {};
    const isFragile = this.#vital.has(id) || [...tasks, ...streams].some(({ stage }) => !stage.repeatable);
    return { isBusy: load > 0, isFragile };
  }

  /** Another executor now holds this partition of a map stage's output. */
  moveOutput(stage: Stage, partition: number, from: string, to: string): void {
    this.#mapSets.move(stage, partition, from, to);
    this.#executorsChanged();
  }

  /** What is cached where has changed. */
  rearrange(): void {
    for (const { set } of this.#runnable) set.rearrange();
  }

  addExecutor({ id, host }: Slot): void {
    this.#workers.set(id, new Worker(id, host));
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
  removeExecutor(id: string, cause: Error, blame: boolean): void {
    const worker = this.#workers.get(id);
    if (!worker) return;
    const [executing] = worker.tasks;
    for (const task of [...worker.tasks, ...worker.streams]) {
      const isSuspect = blame && (task === executing || worker.streams.has(task));
      if (isSuspect || !task.stage.repeatable) this.#spend(task, cause, !task.stage.repeatable);
      else this.#end(task);
    }
    this.#workers.delete(id);
    this.#executorsChanged();
  }

  submit(job: Job): void {
    this.#jobs.set(job, new Turn(new TaskSet(job.stage, job.partitions), this.#jobs.values()));
    this.#stale = true;
  }

  cancel(job: Job): void {
    if (this.#jobs.delete(job)) this.#stale = true;
  }

  isReachable(id: string): boolean {
    return (this.#workers.get(id)?.state ?? "unreachable") !== "unreachable";
  }

  /** Whether the task's success would count: it has not been aborted, and what it wrote can be read. */
  wants(task: TrackedTask<Stage, Job>): boolean {
    return this.#live.has(task) && (task.job !== undefined || this.isReachable(task.executor));
  }

  succeeded(task: TrackedTask<Stage, Job>, tookMs: number): void {
    const counts = this.wants(task);
    const rival = this.#speculation?.rivalOf(task);
    const set = this.#end(task);
    if (counts && rival) {
      this.#disown(rival);
      this.#speculation?.dismiss(rival);
      this.#commands.push({ kind: "dismiss", task: rival });
    }
    const turn = set && this.#turns.get(set);
    if (turn) turn.servedMs += tookMs;
    if (counts) set?.finish(task.partition, task.executor, tookMs);
    else set?.requeue(task.partition);
    if (set?.isComplete) this.#stale = true;
  }

  /** After a `permanent` failure, another attempt would end the same way, or would repeat effects. */
  failed(task: TrackedTask<Stage, Job>, cause: Error, permanent = false): void {
    if (this.wants(task)) this.#live.get(task)?.tried.set(task.partition, cause);
    this.#spend(task, cause, permanent);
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
  decide(now: number, mayLaunch = true): { commands: Command<Stage, Job>[]; wakeAt: number | undefined } {
    this.#noteStalls(now);
    if (this.#stale) this.#review();
    const ready = [...this.#workers.values()].filter((worker) => worker.state === "ready");
    let wakeAt = Number.POSITIVE_INFINITY;
    if (mayLaunch) this.#assign(ready, now);
    for (const { set } of this.#runnable) {
      const { impatientAt, size } = set.pending(ready, now, this.#expectedHosts);
      if (impatientAt !== undefined && impatientAt > now && size > 0) wakeAt = Math.min(wakeAt, impatientAt);
    }
    wakeAt = Math.min(wakeAt, this.#speculate(ready, now));
    const commands = this.#commands;
    this.#commands = [];
    return { commands, wakeAt: Number.isFinite(wakeAt) ? wakeAt : undefined };
  }

  #executorsChanged(): void {
    this.epoch++;
    this.#stale = true;
  }

  #spend(task: TrackedTask<Stage, Job>, cause: Error, permanent: boolean): void {
    const set = this.#end(task);
    if (!set) return;
    const spent = [...(set.failures.get(task.partition) ?? []), task.executor];
    set.failures.set(task.partition, spent);
    const hasHope = spent.length < MAX_ATTEMPTS || set.running.has(task.partition);
    if (hasHope && !permanent) set.requeue(task.partition);
    else this.#giveUp(set, task, spent.length, cause);
  }

  #end(task: TrackedTask<Stage, Job>): TaskSet<Stage> | undefined {
    const worker = this.#workers.get(task.executor);
    worker?.tasks.delete(task);
    worker?.streams.delete(task);
    this.#rations.giveBack(task);
    return this.#disown(task);
  }

  /** The task's outcome is no longer awaited. Its partition is still running if it has a rival. */
  #disown(task: TrackedTask<Stage, Job>): TaskSet<Stage> | undefined {
    const set = this.#live.get(task);
    this.#live.delete(task);
    if (!this.#speculation?.end(task)) set?.running.delete(task.partition);
    return set;
  }

  #noteStalls(now: number): void {
    if (!this.#speculation) return;
    const { stalled, hopeless } = this.#speculation.stalls(now);
    for (const executor of hopeless) this.#commands.push({ kind: "evict", executor });
    for (const worker of this.#workers.values()) {
      if (worker.stalled !== stalled.has(worker.id)) this.#executorsChanged();
      worker.stalled = stalled.has(worker.id);
    }
  }

  /** Gives executors that have nothing else to do copies of stragglers. Returns when to look again. */
  #speculate(ready: readonly Worker<TrackedTask<Stage, Job>>[], now: number): number {
    const speculation = this.#speculation;
    if (!speculation) return Number.POSITIVE_INFINITY;
    for (const { set, job } of this.#runnable) {
      for (const [task, worker] of speculation.stragglers(set, (task) => this.#live.get(task), ready, now))
        if (this.#mayStart(set.stage)) speculation.race(task, this.#launch(set, job, task.partition, worker, true));
    }
    return speculation.takeWakeAt();
  }

  #giveUp(set: TaskSet<Stage>, task: TrackedTask<Stage, Job>, times: number, cause: Error): void {
    for (const [job, { results }] of this.#jobs) {
      if (!this.#mapSets.unfinishedFor(results, new Set()).has(set)) continue;
      this.cancel(job);
      this.#commands.push({ kind: "fail", job, task, times, cause });
    }
    set.rest();
  }

  #review(): void {
    this.#stale = false;
    const needed = new Set<TaskSet<Stage>>();
    this.#turns = new Map();
    for (const [job, turn] of this.#jobs) {
      const { results } = turn;
      if (results.isComplete && !(job.inputsOnly && this.#mapSets.missingInputs(results).length > 0)) {
        this.#jobs.delete(job);
        this.#commands.push({ kind: "finish", job });
        continue;
      }
      results.catchUp(this.epoch);
      const own = this.#mapSets.unfinishedFor(results, new Set(), needed);
      turn.runnable = [...own]
        .filter((set) => this.#mapSets.missingInputs(set).length === 0)
        .map((set) => ({ set, job: set === results ? job : undefined }));
      for (const set of own) {
        needed.add(set);
        this.#turns.set(set, turn);
      }
    }
    for (const [task, set] of this.#live) {
      if (needed.has(set)) continue;
      this.#disown(task);
      this.#commands.push({ kind: "abort", task });
    }
    for (const set of this.#needed) if (!needed.has(set)) set.rest();
    this.#needed = needed;
    this.#shuffles = [...needed].some(({ stage }) => stage.parents.length > 0);
    this.#runnable = [...this.#jobs.values()].flatMap(({ runnable }) => runnable);
    this.#vital = new Set(
      [...needed].flatMap(({ stage }) => (stage.repeatable ? [] : this.#mapSets.holdersFor(stage))),
    );
  }

  readonly #mayStart = ({ quotas }: Stage): boolean => !quotas?.length || this.#rations.roomFor(quotas) > 0;

  #assign(ready: readonly Worker<TrackedTask<Stage, Job>>[], now: number): void {
    const isQuick = (task: TrackedTask<Stage, Job>) => this.#live.get(task)?.isQuick ?? false;
    const table = { ready, isQuick, mayStart: this.#mayStart, expectedHosts: this.#expectedHosts, now };
    for (const { set, job, partition, worker } of deal(this.#jobs.values(), table)) {
      const task = this.#launch(set, job, partition, worker, false);
      if (!job?.streaming && set.stage.copyable) this.#speculation?.watch(task, now);
    }
  }

  #launch(set: TaskSet<Stage>, job: Job | undefined, partition: number, worker: Worker<unknown>, isCopy: boolean) {
    const { stage, tried } = set;
    const retry = tried.has(partition) && !isCopy ? { cause: tried.get(partition), epoch: this.epoch } : undefined;
    const task = { attempt: ++this.#lastAttempt, stage, partition, executor: worker.id, job, isCopy, retry };
    tried.set(partition, undefined);
    (job?.streaming ? worker.streams : worker.tasks).add(task);
    if (!job?.streaming) this.#rations.take(task, stage.quotas);
    set.running.add(partition);
    this.#live.set(task, set);
    this.#commands.push({ kind: "launch", task });
    return task;
  }
}
