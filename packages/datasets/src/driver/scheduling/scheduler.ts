import { HeddleError, hasCode } from "@heddle/base";
import { decodeError, isDebugged } from "@heddle/closures";
import type { Executor, ExecutorLoss, Pool } from "@heddle/runtime";
import { isPermanent } from "../../error.js";
import type { TaskOutcome } from "../../executor/messages.js";
import { readResultPart } from "../../executor/result-part.js";
import { SERVICE } from "../../service-reference.js";
import type { Progress } from "../progress/events.js";
import { Tracker } from "../tracker/tracker.js";
import { Holdings } from "./holdings.js";
import { circumstances, type Job, type JobRequest, type Task, taskFailure } from "./job.js";
import { Membership } from "./membership.js";
import { RunningTasks } from "./running-tasks.js";
import { packStage, type Shipment } from "./shipment.js";
import type { StageRun } from "./stage-run.js";
import { Tracing } from "./tracing.js";

export interface SchedulerSettings {
  readonly speculation: boolean;
  readonly maxRecordBytes: number;
}

const modified = (variable: string) =>
  `A task modified "${variable}", but only its executor's copy: the driver's is unchanged. ` +
  "To get values back, return them or use an accumulator.";

/** Carries out the tracker's decisions on a pool, and tells it what came of them. */
export class Scheduler {
  readonly holdings = new Holdings();
  readonly #pool: Pool;
  readonly #settings: SchedulerSettings;
  readonly #progress: Progress;
  readonly #tracker: Tracker<StageRun, Job>;
  readonly #jobs = new Set<Job>();
  readonly #running = new RunningTasks((task) => {
    // What was running as the pool ended is recorded as far as it had got.
    if (!this.#ended) this.#tracing?.ended(task, false);
    this.#progress.emit({ kind: "forgotten", task });
  });
  readonly #tracing: Tracing | undefined;
  /** A shipment says where its stage's input is, so it is good only until the executors change. */
  readonly #shipments = new Map<StageRun, { readonly shipment: Shipment; readonly epoch: number }[]>();
  readonly #membership: Membership;
  #wake: NodeJS.Timeout | undefined;
  #deciding = false;
  #ended: Error | undefined;

  constructor(pool: Pool, settings: SchedulerSettings, progress: Progress) {
    this.#settings = settings;
    this.#progress = progress;
    this.#tracker = new Tracker(settings, () => pool.expectedHosts);
    this.#pool = pool;
    this.#tracing = pool.tracer && new Tracing(pool.tracer, this.holdings);
    this.#membership = new Membership(pool, this.#tracker, this.holdings, progress, () => this.#decideSoon());
    pool.lodge(this.#membership);
    if (pool.waiting !== undefined) progress.emit({ kind: "waiting", reason: pool.waiting });
    pool.observe({
      joined: (executor) => this.#membership.join(executor),
      draining: (id) => this.#after(() => this.#tracker.restrictExecutor(id, "draining")),
      reprieved: (id) => this.#after(() => this.#tracker.resumeExecutor(id)),
      lost: (executor, loss) => this.#lost(executor, loss),
      released: ({ id }) => {
        progress.emit({ kind: "released", id });
        this.#remove(id, new HeddleError("EXECUTOR_LOST", `Executor ${id} was given back.`), false);
      },
      waiting: (reason) => {
        this.#membership.isQueued = true;
        progress.emit({ kind: "waiting", reason });
      },
      printing: () => progress.emit({ kind: "printing" }),
      ended: (error) => {
        this.#ended = error;
        for (const job of this.#jobs) job.settle(error);
        this.#running.abandonAll();
      },
      closing: () => this.#membership.closeValues(),
    });
  }

  /** Resolves when all the job's partitions have been delivered. */
  run(stage: StageRun, request: JobRequest): Promise<void> {
    return new Promise((resolve, reject) => {
      const { signal, streaming = false } = request;
      if (this.#ended) throw this.#ended;
      signal?.throwIfAborted();
      // A stream keeps the process alive only while its consumer waits: one that was abandoned must not.
      const release = streaming ? undefined : this.#pool.hold();
      const cancel = () => job.settle(signal?.reason);
      const job: Job = {
        ...request,
        stage,
        streaming,
        stages: stage.withAncestors().slice(0, request.inputsOnly ? -1 : undefined),
        settle: (...failure) => {
          if (!this.#jobs.delete(job)) return;
          signal?.removeEventListener("abort", cancel);
          this.#progress.emit({ kind: "settled", job, error: signal?.aborted || this.#ended ? undefined : failure[0] });
          this.#after(() => this.#tracker.cancel(job));
          release?.();
          if (failure.length > 0) reject(failure[0]);
          else resolve();
        },
      };
      signal?.addEventListener("abort", cancel);
      this.#jobs.add(job);
      this.#progress.emit({ kind: "submitted", job });
      this.#after(() => this.#tracker.submit(job));
    });
  }

  /** Lets executors forget the stages that no job is using. */
  releaseIdleStages(): void {
    const used = new Set([...this.#jobs].flatMap((job) => job.stages));
    for (const [stage, versions] of this.#shipments) {
      if (used.has(stage)) continue;
      this.#shipments.delete(stage);
      for (const { shipment } of versions) this.holdings.release({ kind: "stage", id: shipment.message.key });
    }
  }

  #lost({ id, host }: Executor, { reason, message }: ExecutorLoss): void {
    const what = `Executor ${id} on ${host} was lost: ${message}`;
    const cause = new HeddleError(reason === "out-of-memory" ? "OUT_OF_MEMORY" : "EXECUTOR_LOST", what);
    const blame = reason === "out-of-memory" || reason === "exited";
    const [task] = this.#running.on(id);
    if (blame && task) this.#progress.emit({ kind: "failed", task, error: cause });
    this.#progress.emit({ kind: "lost", id, error: cause });
    this.#remove(id, cause, blame);
  }

  #remove(id: string, cause: Error, blame: boolean): void {
    for (const task of this.#running.on(id)) this.#running.forget(task);
    this.holdings.remove(id);
    this.#after(() => this.#tracker.removeExecutor(id, cause, blame));
  }

  /** Applies an event. Events that arrive together are decided on together. */
  #after(event: () => unknown): void {
    event();
    this.#decideSoon();
  }

  #decideSoon(): void {
    if (this.#deciding) return;
    this.#deciding = true;
    setImmediate(() => {
      this.#deciding = false;
      this.#decide();
    });
  }

  #decide(): void {
    clearTimeout(this.#wake);
    if (this.#ended) return;
    this.#pool.answerRecalls();
    const now = performance.now();
    const { commands, wakeAt } = this.#tracker.decide(now, !this.#membership.isStarting);
    if (wakeAt !== undefined) this.#wake = setTimeout(() => this.#decide(), wakeAt - now).unref();
    const runnable = this.#tracker.progress;
    this.#tracing?.ready(runnable);
    for (const { stage, done } of runnable) {
      const isBehind = stage.stage.last.operator.kind === "exchange" && done !== stage.figures.totals.finishedTasks;
      if (isBehind) this.#progress.emit({ kind: "recounted", stage, finishedTasks: done });
    }
    for (const command of commands) {
      if (command.kind === "finish") command.job.settle();
      else if (command.kind === "fail") {
        this.#progress.emit({ kind: "gaveUp", task: command.task });
        command.job.settle(taskFailure(command.task, command.times, command.cause, this.#pool.filesAdvice));
      } else if (command.kind === "evict")
        this.#pool.evict(command.executor, "a task whose copy had finished did not stop");
      else if (command.kind === "dismiss") this.#running.abort(command.task);
      else if (command.kind === "abort")
        this.#running.abort(command.task, () =>
          this.#pool.evict(command.task.executor, "a cancelled task did not stop"),
        );
      else void this.#launch(command.task);
    }
    // Before the script goes on, since it may then compute for long without a pause.
    this.#pool.review();
  }

  #shipmentOf(stage: StageRun): Shipment {
    const versions = this.#shipments.get(stage) ?? [];
    const { epoch } = this.#tracker;
    const latest = versions.at(-1);
    if (latest && (latest.epoch === epoch || stage.parents.length === 0)) return latest.shipment;
    stage.requireMatchableKeys();
    const shipment = packStage(stage, {
      maxRecordBytes: this.#settings.maxRecordBytes,
      isDebugged: this.#pool.isInline && isDebugged(),
      isProfiled: this.#pool.isProfiled,
    });
    this.#shipments.set(stage, [...versions, { shipment, epoch }]);
    return shipment;
  }

  #receive(task: Task, bytes: Uint8Array): Promise<void> | undefined {
    const { job } = task;
    if (!job || !this.#jobs.has(job) || !this.#tracker.wants(task)) return undefined;
    try {
      return job.receive?.(task, readResultPart(bytes));
    } catch (error) {
      job.settle(error);
      return undefined;
    }
  }

  async #launch(task: Task): Promise<void> {
    const { stage, partition, attempt, job } = task;
    const signal = this.#running.add(task, this.#settings.speculation);
    this.#progress.emit({ kind: "launched", task });
    this.#tracing?.launched(task);
    let wasSent = false;
    try {
      const shipment = this.#shipmentOf(stage);
      const executor = await this.holdings.deliver(shipment, task.executor);
      // An attempt that is no longer wanted must not begin, which would discard what another has delivered.
      if (job && !this.#tracker.wants(task)) throw new Error("The task was cancelled.");
      const results = job && { ...job.begin?.(task), streaming: job.streaming };
      const message = { stage: shipment.message.key, attempt, partition, splits: stage.splitsOf(partition), results };
      const onPart = (bytes: Uint8Array) => this.#receive(task, bytes);
      wasSent = true;
      const outcome = await executor.call(SERVICE, "runTask", message, { signal, onPart });
      if (outcome.status === "succeeded" && outcome.records) void this.#receive(task, outcome.records);
      if (this.#running.has(task)) this.#after(() => this.#conclude(task, outcome, shipment));
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      if (hasCode(error, "CONNECTION_CLOSED")) {
        // The pool is about to say why, which decides whether the task has spent an attempt.
        this.#after(() => this.#tracker.restrictExecutor(task.executor, "unreachable"));
      } else if (this.#running.has(task)) {
        this.#after(() => this.#failed(task, error, wasSent));
        this.#running.forget(task);
      }
    }
  }

  #failed(task: Task, error: Error, hasEffects: boolean): void {
    if (this.#tracker.wants(task)) this.#progress.emit({ kind: "failed", task, error });
    this.#tracker.failed(task, error, isPermanent(error) || (hasEffects && !task.stage.repeatable));
  }

  #conclude(task: Task, outcome: TaskOutcome, { shared }: Shipment): void {
    if (outcome.status === "succeeded") {
      if (this.#tracker.wants(task)) {
        // First, because it runs the user's code: if that throws, the task has failed.
        task.stage.record(task.partition, task.executor, outcome, shared.keys());
        task.job?.accept?.(task);
        this.#tracing?.ended(task, true);
        this.#progress.emit({ kind: "succeeded", task, success: outcome });
      }
      this.#tracker.succeeded(task, outcome.tookMs);
      this.holdings.noteWritten(outcome.output?.bytes ?? 0);
      for (const message of [...outcome.modified.map(modified), ...outcome.warnings])
        this.#progress.emit({ kind: "warning", message });
    } else if (outcome.status === "failed") {
      const error = decodeError(outcome.error);
      circumstances.set(error, { input: outcome.input, culprit: outcome.culprit });
      this.#failed(task, error, outcome.hasEffects);
    } else {
      const error = new HeddleError("FETCH_FAILED", outcome.message);
      if (outcome.hasEffects && !task.stage.repeatable) this.#failed(task, error, true);
      this.#tracker.fetchFailed(task, outcome.executor, error);
    }
    this.#running.forget(task);
    if (outcome.status === "fetch-failed")
      this.#pool.evict(outcome.executor, `its files could not be read (${outcome.message})`);
  }
}
