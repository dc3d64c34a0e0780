import { HeddleError } from "@heddle/base";
import { decodeError } from "@heddle/closures";
import type { Executor, ExecutorLoss, Pool } from "@heddle/runtime";
import { isPermanent } from "../../error.js";
import type { TaskOutcome } from "../../executor/messages.js";
import { readResultPart } from "../../executor/result-part.js";
import { requireMatchableKeys } from "../../plan/key-kinds.js";
import type { StagePlan } from "../../plan/stages.js";
import { SERVICE } from "../../service-reference.js";
import type { Progress } from "../progress/dashboard.js";
import type { Report } from "../progress/report.js";
import { Reporter } from "../progress/terminal.js";
import { Tracker } from "../tracker/tracker.js";
import { Holdings } from "./holdings.js";
import { type Job, type JobRequest, type Task, taskFailure } from "./job.js";
import { Retries } from "./retries.js";
import { RunningTasks } from "./running-tasks.js";
import { packStage, type Shipment } from "./shipment.js";
import { StageResults } from "./stage-results.js";

/** How long the first executor waits for the others, lest it take, and cache, every partition of a short job. */
const STARTING_GRACE_MS = 500;

export interface SchedulerSettings {
  readonly speculation: boolean;
  readonly maxRecordBytes: number;
  /** Absent unless someone is there to see it. */
  readonly progress?: Progress | undefined;
}

/** Carries out the tracker's decisions on a pool, and tells it what came of them. */
export class Scheduler {
  readonly holdings = new Holdings();
  readonly #pool: Pool;
  readonly #settings: SchedulerSettings;
  readonly #report: Report;
  readonly #progress: Progress | undefined;
  readonly #tracker: Tracker<StagePlan, Job>;
  readonly #reporter = new Reporter(() => this.#tracker.progress);
  readonly #jobs = new Set<Job>();
  readonly #running = new RunningTasks();
  readonly #retries = new Retries();
  readonly #results = new WeakMap<StagePlan, StageResults>();
  /** A shipment says where its stage's input is, so it is good only until the executors change. */
  readonly #shipments = new Map<StagePlan, { readonly shipment: Shipment; readonly epoch: number }[]>();
  #starting: { joined: number; timer?: NodeJS.Timeout } | undefined = { joined: 0 };
  #wake: NodeJS.Timeout | undefined;
  #deciding = false;
  #ended: Error | undefined;

  constructor(pool: Pool, settings: SchedulerSettings, report: Report) {
    this.#settings = settings;
    this.#report = report;
    this.#progress = settings.progress;
    this.#running.onForgotten = (task) => this.#progress?.forgotten(task);
    this.#tracker = new Tracker(settings);
    this.#pool = pool;
    this.#reporter.waiting(pool.waiting);
    pool.observe({
      joined: (executor) => this.#joined(executor),
      draining: (id) => this.#after(() => this.#tracker.restrictExecutor(id, "draining")),
      reprieved: (id) => this.#after(() => this.#tracker.resumeExecutor(id)),
      lost: (executor, loss) => this.#lost(executor, loss),
      waiting: (reason) => this.#reporter.waiting(reason),
      printing: () => this.#reporter.erase(),
      ended: (error) => {
        this.#ended = error;
        for (const job of this.#jobs) job.settle(error);
        this.#running.abandonAll();
      },
      closing: async () => {
        for (const problem of await this.holdings.closeValues())
          this.#reporter.warn(`Closing a perExecutor() value failed: ${problem}`);
      },
    });
  }

  /** Resolves when all the job's partitions have been delivered. */
  run(request: JobRequest): Promise<void> {
    return new Promise((resolve, reject) => {
      const { signal } = request;
      if (this.#ended) throw this.#ended;
      signal?.throwIfAborted();
      // A stream keeps the process alive only while its consumer waits: one that was abandoned must not.
      const release = request.streaming ? undefined : this.#pool.hold();
      const cancel = () => job.settle(signal?.reason);
      const job: Job = {
        ...request,
        settle: (...failure) => {
          if (!this.#jobs.delete(job)) return;
          signal?.removeEventListener("abort", cancel);
          this.#progress?.settled(job, signal?.aborted || this.#ended ? undefined : failure[0]);
          this.#after(() => this.#tracker.cancel(job));
          if (this.#jobs.size === 0) this.#reporter.stop();
          release?.();
          if (failure.length > 0) reject(failure[0]);
          else resolve();
        },
      };
      signal?.addEventListener("abort", cancel);
      this.#jobs.add(job);
      this.#progress?.submitted(job);
      this.#reporter.start();
      this.#after(() => this.#tracker.submit(job));
    });
  }

  warn(message: string): void {
    this.#reporter.warn(message);
  }

  /** Lets executors forget the stages that no job is using. */
  releaseIdleStages(): void {
    const used = new Set([...this.#jobs].flatMap((job) => job.stage.withAncestors()));
    for (const [stage, versions] of this.#shipments) {
      if (used.has(stage)) continue;
      this.#shipments.delete(stage);
      for (const { shipment } of versions) this.holdings.release({ kind: "stage", id: shipment.message.key });
    }
  }

  #joined(executor: Executor): void {
    this.holdings.add(executor);
    this.#reporter.waiting(undefined);
    this.#after(() => this.#tracker.addExecutor(executor));
    const starting = this.#starting;
    if (!starting) return;
    const begin = () => {
      clearTimeout(starting.timer);
      this.#after(() => (this.#starting = undefined));
    };
    if (++starting.joined >= this.#pool.size) begin();
    else starting.timer ??= setTimeout(begin, STARTING_GRACE_MS).unref();
  }

  #lost({ id, host }: Executor, { reason, message }: ExecutorLoss): void {
    const what = `Executor ${id} on ${host} was lost: ${message}`;
    if (this.#jobs.size > 0) this.#reporter.warn(`${what.split("\n")[0]?.replace(/, after writing:$/, "")}.`);
    const cause = new HeddleError(reason === "out-of-memory" ? "OUT_OF_MEMORY" : "EXECUTOR_LOST", what);
    const blame = reason === "out-of-memory" || reason === "exited";
    this.#progress?.lost(id, blame ? cause : undefined);
    this.#running.forgetOn(id);
    this.holdings.remove(id);
    this.#after(() => this.#tracker.removeExecutor(id, cause, blame));
  }

  /** Applies an event. Events that arrive together are decided on together. */
  #after(event: () => unknown): void {
    event();
    if (this.#deciding) return;
    this.#deciding = true;
    setImmediate(() => {
      this.#deciding = false;
      this.#decide();
    });
  }

  #decide(): void {
    clearTimeout(this.#wake);
    if (this.#ended || this.#starting) return;
    const now = performance.now();
    const { commands, wakeAt } = this.#tracker.decide(now);
    if (wakeAt !== undefined) this.#wake = setTimeout(() => this.#decide(), wakeAt - now).unref();
    if (this.#progress) for (const { stage, done } of this.#tracker.progress) this.#progress.recount(stage, done);
    for (const command of commands) {
      if (command.kind === "fail") this.#progress?.gaveUp(command.task);
      if (command.kind === "fail" || command.kind === "abort") this.#retries.abandoned(command.task);
      if (command.kind === "finish") command.job.settle();
      else if (command.kind === "fail") command.job.settle(taskFailure(command.task, command.times, command.cause));
      else if (command.kind === "evict")
        this.#pool.evict(command.executor, "a task whose copy had finished did not stop");
      else if (command.kind === "dismiss") this.#running.abort(command.task);
      else if (command.kind === "abort")
        this.#running.abort(command.task, () =>
          this.#pool.evict(command.task.executor, "a cancelled task did not stop"),
        );
      else void this.#launch(command.task);
    }
  }

  #resultsOf(stage: StagePlan): StageResults {
    let results = this.#results.get(stage);
    if (!results) {
      results = new StageResults(stage);
      this.#results.set(stage, results);
      if (stage.last.layout.boundary) this.holdings.releaseWith(stage.last, { kind: "shuffle", id: stage.last.id });
    }
    return results;
  }

  #shipmentOf(stage: StagePlan): Shipment {
    const versions = this.#shipments.get(stage) ?? [];
    const { epoch } = this.#tracker;
    const latest = versions.at(-1);
    if (latest && (latest.epoch === epoch || stage.parents.length === 0)) return latest.shipment;
    requireMatchableKeys(stage);
    const shipment = packStage(stage, this.#settings.maxRecordBytes, (parent) => this.#resultsOf(parent).asInput());
    this.#shipments.set(stage, [...versions, { shipment, epoch }]);
    return shipment;
  }

  #receive(task: Task, bytes: Uint8Array): Promise<void> | undefined {
    const { job } = task;
    if (!job || !this.#jobs.has(job) || !this.#tracker.wants(task)) return undefined;
    try {
      return job.receive(task, readResultPart(bytes));
    } catch (error) {
      job.settle(error);
      return undefined;
    }
  }

  async #launch(task: Task): Promise<void> {
    const { stage, partition, attempt, job } = task;
    const signal = this.#running.add(task, this.#settings.speculation);
    this.#report.launched(task);
    this.#progress?.launched(task);
    const retry = this.#retries.announce(task, this.#tracker.epoch);
    if (retry) this.#reporter.say(retry);
    let wasSent = false;
    try {
      const shipment = this.#shipmentOf(stage);
      const executor = await this.holdings.deliver(shipment, task.executor);
      // An attempt that is no longer wanted must not begin, which would discard what another has delivered.
      if (job && !this.#tracker.wants(task)) throw new Error("The task was cancelled.");
      const results = job && { ...job.begin(task), streaming: job.streaming };
      const { branches, part } = stage.trace(partition);
      const message = { stage: shipment.message.key, attempt, branches, part, results };
      const onPart = (bytes: Uint8Array) => this.#receive(task, bytes);
      wasSent = true;
      const outcome = await executor.call(SERVICE, "runTask", message, { signal, onPart });
      if (outcome.status === "succeeded" && outcome.records) void this.#receive(task, outcome.records);
      if (this.#running.has(task)) this.#after(() => this.#conclude(task, outcome, shipment));
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      if ("code" in error && error.code === "CONNECTION_CLOSED") {
        // The pool is about to say why, which decides whether the task has spent an attempt.
        this.#after(() => this.#tracker.restrictExecutor(task.executor, "unreachable"));
      } else if (this.#running.has(task)) {
        this.#after(() => this.#failed(task, error, wasSent));
        this.#running.forget(task);
      }
    }
  }

  #failed(task: Task, error: Error, hasEffects: boolean): void {
    if (this.#tracker.wants(task)) {
      this.#progress?.failed(task, error);
      this.#retries.failed(task, error);
    }
    this.#tracker.failed(task, error, isPermanent(error) || (hasEffects && !task.stage.repeatable));
  }

  #conclude(task: Task, outcome: TaskOutcome, { shared }: Shipment): void {
    const counts = this.#tracker.wants(task);
    if (counts) this.#report.ended(task, outcome.status === "succeeded" ? outcome : undefined);
    if (outcome.status === "succeeded") {
      // First, because it runs the user's code: if that throws, the task has failed.
      if (counts) this.#resultsOf(task.stage).record(task.partition, task.executor, outcome, shared.keys());
      if (counts) task.job?.accept?.(task);
      if (counts) this.#progress?.succeeded(task, outcome);
      this.#tracker.succeeded(task, outcome.tookMs);
      this.holdings.noteWritten(outcome.output?.bytes ?? 0);
      for (const name of outcome.modified) this.#reporter.warnOfModified(name);
    } else if (outcome.status === "failed") {
      this.#failed(task, decodeError(outcome.error), outcome.hasEffects);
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
