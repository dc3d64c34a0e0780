import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Work, WorkSource, WorkStage } from "@heddle/runtime";
import { headlineOf } from "../../error.js";
import { MIN_STRAGGLER_MS, stragglerMs } from "../tracker/speculation.js";
import type { ProgressEvent, ProgressReader, ShownTask as Task } from "./events.js";
import { Failures } from "./failures.js";
import { noTotals, type StageFigures, sumOf } from "./figures.js";
import { type Span, Timeline } from "./timeline.js";

const MAX_STAGES = 100;
const MAX_RUNNING_SHOWN = 500;
const MAX_NAME_LENGTH = 200;
/** Where `heddle run` tells of the error that ends a script, since it catches that itself. */
const SCRIPT_FAILED = "heddle:failure";

/** An executor's unanswered tasks, and when each began. One that waits behind another has not. */
interface Lane {
  readonly host: string;
  readonly tasks: Map<Task, number>;
  freedAt: number;
  lost?: true;
}

const inputOf = ({ stage, partition }: Task) => stage.describe(partition)?.slice(-MAX_NAME_LENGTH) ?? "";

function describeStage(figures: StageFigures, runningTasks: number): WorkStage {
  const { id, parents, startedAt, endedAt, slowestTaskMs, totals, times } = figures;
  const unfinished =
    figures.jobs > 0 ? (runningTasks > 0 ? "running" : "waiting") : figures.failed ? "failed" : "stopped";
  const [name, state] = [figures.name.slice(0, MAX_NAME_LENGTH), figures.isDone ? "done" : unfinished] as const;
  const medianTaskMs = times.count > 0 ? times.medianMs : 0;
  return { id, name, parents, state, startedAt, endedAt, runningTasks, medianTaskMs, slowestTaskMs, totals };
}

/** What a manager's dashboard shows of a context's jobs, and of the error that ends its script. Its size is bounded. */
export class Dashboard implements ProgressReader, WorkSource {
  readonly #shown = new Map<number, StageFigures>();
  readonly #lanes = new Map<string, Lane>();
  readonly #failures = new Failures();
  readonly #timeline = new Timeline((span) => this.#isStraggler(span));
  readonly #recorded = new WeakSet<object>();
  /** Of the stages that are no longer shown. */
  #earlier = noTotals();
  #lastStage = 0;
  #error = "";
  #changed = false;

  constructor() {
    subscribe(SCRIPT_FAILED, this.#driverFailed);
    process.on("uncaughtExceptionMonitor", this.#driverFailed);
  }

  get hasNews(): boolean {
    return this.#changed || [...this.#lanes.values()].some(({ tasks }) => tasks.size > 0);
  }

  read(event: ProgressEvent): void {
    switch (event.kind) {
      case "joined":
        this.#lanes.set(event.id, { host: event.host, tasks: new Map(), freedAt: 0 });
        break;
      case "lost":
        Object.assign(this.#lanes.get(event.id) ?? {}, { lost: true });
        break;
      case "submitted":
        for (const { figures } of event.job.stages) if (figures.id > this.#lastStage) this.#show(figures);
        break;
      case "settled":
        if (event.error !== undefined) this.#driverFailed(event.error);
        break;
      case "launched":
        this.#lanes.get(event.task.executor)?.tasks.set(event.task, Date.now());
        break;
      case "succeeded":
        this.#end(event.task, "done", event.success.tookMs);
        break;
      case "failed": {
        const { task, error } = event;
        const { stage, partition, executor } = task;
        this.#failures.add(error, { stage: stage.figures.id, partition, executor, input: inputOf(task) });
        this.#recorded.add(error);
        this.#end(task, "failed");
        break;
      }
      case "forgotten":
        this.#end(event.task, "stopped");
        break;
      case "closed":
        unsubscribe(SCRIPT_FAILED, this.#driverFailed);
        process.off("uncaughtExceptionMonitor", this.#driverFailed);
        return;
      default:
        return;
    }
    this.#changed = true;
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
      describeStage(figures, running.filter(({ task }) => task.stage.figures === figures).length),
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

  /** An error has ended a job or the script. */
  readonly #driverFailed = (error: unknown): void => {
    const known = error instanceof Error ? [error, error.cause] : [];
    if (!known.some((each) => this.#recorded.has(Object(each)))) this.#failures.add(error);
    this.#recorded.add(Object(error));
    this.#error = headlineOf(error);
    this.#changed = true;
  };

  #show(figures: StageFigures): void {
    this.#lastStage = figures.id;
    for (const old of this.#shown.values()) {
      if (this.#shown.size < MAX_STAGES) break;
      if (old.jobs > 0) continue;
      this.#shown.delete(old.id);
      this.#earlier = sumOf([this.#earlier, old.totals]);
    }
    this.#shown.set(figures.id, figures);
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
    if (state !== "stopped" || end > start) this.#timeline.add(this.#span(task, state, start, end));
  }

  #span(task: Task, state: Span["state"], start: number, end: number): Span {
    const { stage, executor, partition, isCopy: copy } = task;
    const input = state === "failed" || end - start >= MIN_STRAGGLER_MS ? inputOf(task) : "";
    return { stage: stage.figures.id, executor, partition, tasks: 1, start, end, state, copy, input };
  }

  #stragglerMs(stage: number): number {
    return stragglerMs(this.#shown.get(stage)?.times.medianMs ?? Number.POSITIVE_INFINITY);
  }

  #isStraggler({ stage, tasks, start, end }: Span, limitMs?: number): boolean {
    return tasks === 1 && end - start >= MIN_STRAGGLER_MS && end - start >= (limitMs ?? this.#stragglerMs(stage));
  }
}
