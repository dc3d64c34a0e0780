import type { Executor, Work, WorkSource } from "@heddle/runtime";
import type { TaskSuccess } from "../../executor/messages.js";
import type { StagePlan } from "../../plan/stages.js";
import type { JobRequest, Task } from "../scheduling/job.js";
import { MIN_STRAGGLER_MS, stragglerMs } from "../tracker/speculation.js";
import { Failures, messageOf } from "./failures.js";
import { noTotals, StageFigures, sumOf } from "./figures.js";
import { type Span, Timeline } from "./timeline.js";

const MAX_STAGES = 100;
const MAX_RUNNING_SHOWN = 500;
const MAX_NAME_LENGTH = 200;

/** An executor's unanswered tasks, and when each began. One that waits behind another has not. */
interface Lane {
  readonly host: string;
  readonly tasks: Map<Task, number>;
  freedAt: number;
  lost?: true;
}

const inputOf = ({ stage, partition }: Task) => stage.trace(partition).description?.slice(-MAX_NAME_LENGTH) ?? "";

/** What a manager's dashboard shows of a context's jobs. The scheduler tells it what happens; its size is bounded. */
export class Progress implements WorkSource {
  readonly #figures = new WeakMap<StagePlan, StageFigures>();
  readonly #shown = new Map<number, StageFigures>();
  readonly #lanes = new Map<string, Lane>();
  readonly #failures = new Failures();
  readonly #timeline = new Timeline((span) => this.#isStraggler(span));
  readonly #recorded = new WeakSet<object>();
  /** Of the stages that are no longer shown. */
  #earlier = noTotals();
  #stages = 0;
  #error = "";
  #changed = false;

  get hasNews(): boolean {
    return this.#changed || [...this.#lanes.values()].some(({ tasks }) => tasks.size > 0);
  }

  joined({ id, host }: Executor): void {
    this.#lanes.set(id, { host, tasks: new Map(), freedAt: 0 });
    this.#changed = true;
  }

  /** `cause` is given if the task that was executing there is to blame. */
  lost(id: string, cause: Error | undefined): void {
    const lane = this.#lanes.get(id);
    const [executing] = lane?.tasks.keys() ?? [];
    if (executing && cause) this.failed(executing, cause);
    if (lane) lane.lost = true;
  }

  submitted(job: JobRequest): void {
    for (const stage of job.stage.withAncestors()) {
      const figures = this.#figures.get(stage) ?? this.#add(stage);
      figures.jobs++;
      if (stage === job.stage) figures.totals.tasks += job.partitions.length;
      else figures.totals.tasks = stage.partitions;
    }
    this.#changed = true;
  }

  /** A job has ended. Its `error` is left out if the script itself cancelled it. */
  settled(job: JobRequest, error: unknown): void {
    for (const stage of job.stage.withAncestors()) this.#of(stage).jobs--;
    if (error !== undefined) this.driverFailed(error);
    this.#changed = true;
  }

  /** An error has ended a job or the script. */
  driverFailed(error: unknown): void {
    if (!(error instanceof Error)) this.#failures.add(error);
    else if (![error, error.cause].some((known) => this.#recorded.has(Object(known)))) this.#failures.add(error);
    this.#recorded.add(Object(error));
    this.#error = messageOf(error).split("\n", 1)[0] ?? "";
    this.#changed = true;
  }

  gaveUp({ stage }: Task): void {
    this.#of(stage).failed = true;
  }

  /** A stage's output has been lost with an executor, or it has yet to be complete. */
  recount(stage: StagePlan, finishedTasks: number): void {
    if (stage.last.layout.boundary) this.#of(stage).totals.finishedTasks = finishedTasks;
  }

  launched(task: Task): void {
    const now = Date.now();
    this.#of(task.stage).startedAt ||= now;
    this.#lanes.get(task.executor)?.tasks.set(task, now);
  }

  succeeded(task: Task, success: TaskSuccess): void {
    const figures = this.#of(task.stage);
    const { totals } = figures;
    totals.finishedTasks = Math.min(totals.finishedTasks + 1, totals.tasks);
    totals.taskMs += success.tookMs;
    totals.shuffledRecords += success.shuffledRecords ?? 0;
    totals.shuffledBytes += success.output?.bytes ?? 0;
    totals.spilledBytes += success.spilledBytes ?? 0;
    for (const [, , addedBytes] of success.cached) {
      totals[addedBytes === undefined ? "cacheHits" : "cacheMisses"]++;
      totals.cachedBytes += addedBytes ?? 0;
    }
    figures.times.add(success.tookMs);
    figures.slowestTaskMs = Math.max(figures.slowestTaskMs, success.tookMs);
    this.#end(task, "done", success.tookMs);
  }

  failed(task: Task, error: Error): void {
    const { id: stage, totals } = this.#of(task.stage);
    totals.failedAttempts++;
    this.#failures.add(error, { stage, partition: task.partition, executor: task.executor, input: inputOf(task) });
    this.#recorded.add(error);
    this.#end(task, "failed");
  }

  /** The driver has stopped waiting for a task. That changes nothing if it has succeeded or failed. */
  forgotten(task: Task): void {
    this.#end(task, "stopped");
  }

  describe(): { work: Work; error: string } {
    this.#changed = false;
    const at = Date.now();
    const running = [...this.#lanes.values()].flatMap((lane) =>
      [...lane.tasks.keys()]
        .filter((task, index) => index === 0 || task.job?.streaming)
        .map((task) => ({ task, start: this.#startOf(task, lane) })),
    );
    const stages = [...this.#shown.values()].map((figures) =>
      figures.describe(running.filter(({ task }) => this.#of(task.stage) === figures).length),
    );
    const spans = [
      ...this.#timeline.spans.filter(({ stage }) => this.#shown.has(stage)),
      ...running.slice(0, MAX_RUNNING_SHOWN).map(({ task, start }) => this.#span(task, "running", start, at)),
    ];
    const inUse = new Set(spans.map(({ executor }) => executor));
    for (const [id, { lost }] of this.#lanes) if (lost && !inUse.has(id)) this.#lanes.delete(id);
    const limits = new Map(stages.map(({ id }) => [id, this.#stragglerMs(id)]));
    const work: Work = {
      at,
      totals: sumOf([this.#earlier, ...stages.map(({ totals }) => totals)]),
      stages,
      executors: [...this.#lanes].filter(([id]) => inUse.has(id)).map(([id, { host }]) => ({ id, host })),
      spans: spans.map((span) => ({ ...span, straggler: this.#isStraggler(span, limits.get(span.stage)) })),
      failures: this.#failures.all,
    };
    return { work, error: this.#error };
  }

  #of(stage: StagePlan): StageFigures {
    return this.#figures.get(stage) ?? this.#add(stage);
  }

  #add(stage: StagePlan): StageFigures {
    const parents = stage.parents.map((parent) => this.#of(parent).id);
    const figures = new StageFigures(++this.#stages, stage.name.slice(0, MAX_NAME_LENGTH), parents);
    this.#figures.set(stage, figures);
    for (const old of this.#shown.values()) {
      if (this.#shown.size < MAX_STAGES) break;
      if (old.jobs > 0) continue;
      this.#shown.delete(old.id);
      this.#earlier = sumOf([this.#earlier, old.totals]);
    }
    this.#shown.set(figures.id, figures);
    return figures;
  }

  #startOf(task: Task, { tasks, freedAt }: Lane): number {
    return Math.max(tasks.get(task) ?? 0, task.job?.streaming ? 0 : freedAt);
  }

  #end(task: Task, state: Span["state"], tookMs?: number): void {
    const lane = this.#lanes.get(task.executor);
    if (!lane?.tasks.has(task)) return;
    const end = Date.now();
    const start = Math.max(this.#startOf(task, lane), end - (tookMs ?? end));
    lane.tasks.delete(task);
    if (!task.job?.streaming) lane.freedAt = end;
    this.#of(task.stage).endedAt = end;
    if (state !== "stopped" || end > start) this.#timeline.add(this.#span(task, state, start, end));
    this.#changed = true;
  }

  #span(task: Task, state: Span["state"], start: number, end: number): Span {
    const { stage, executor, partition, isCopy: copy } = task;
    const input = state === "failed" || end - start >= MIN_STRAGGLER_MS ? inputOf(task) : "";
    return { stage: this.#of(stage).id, executor, partition, tasks: 1, start, end, state, copy, input };
  }

  #stragglerMs(stage: number): number {
    return stragglerMs(this.#shown.get(stage)?.times.medianMs ?? Number.POSITIVE_INFINITY);
  }

  #isStraggler({ stage, tasks, start, end }: Span, limitMs?: number): boolean {
    return tasks === 1 && end - start >= MIN_STRAGGLER_MS && end - start >= (limitMs ?? this.#stragglerMs(stage));
  }
}
