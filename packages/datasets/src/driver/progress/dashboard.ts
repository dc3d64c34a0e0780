import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Work, WorkSource, WorkStage } from "@heddle/runtime";
import { headlineOf } from "../../error.js";
import { MIN_STRAGGLER_MS, stragglerMs } from "../tracker/speculation.js";
import type { ProgressEvent, ProgressReader, ShownStage, ShownTask as Task } from "./events.js";
import { Failures } from "./failures.js";
import { noTotals, type StageFigures, sumOf } from "./figures.js";
import { type Span, Timeline } from "./timeline.js";

const MAX_STAGES = 100;
const MAX_STEPS = 32;
const MAX_RUNNING_SHOWN = 500;
const MAX_NAME_LENGTH = 200;
/** Where `heddle run` tells of the error that ends a script, since it catches that itself. */
export const SCRIPT_FAILED = "heddle:failure";

type Executor = Work["executors"][number];

/** An executor's unanswered tasks, and when each began. One that waits behind another has not. */
interface Lane {
  readonly executor: { -readonly [Key in keyof Executor]: Executor[Key] };
  readonly tasks: Map<Task, number>;
  freedAt: number;
}

interface Shown extends Pick<WorkStage, "id" | "parents"> {
  readonly figures: StageFigures;
}

const inputOf = ({ stage, partition }: Task) => stage.describe(partition)?.slice(-MAX_NAME_LENGTH) ?? "";

function describeStage({ id, parents, figures }: Shown, runningTasks: number): WorkStage {
  const { startedAt, endedAt, slowestTaskMs, totals, times } = figures;
  const unfinished =
    figures.jobs > 0 ? (runningTasks > 0 ? "running" : "waiting") : figures.failed ? "failed" : "stopped";
  const [name, state] = [figures.name.slice(0, MAX_NAME_LENGTH), figures.isDone ? "done" : unfinished] as const;
  const medianTaskMs = times.count > 0 ? times.medianMs : 0;
  const steps = figures.steps.all.slice(0, MAX_STEPS).map((step) => ({
    ...step,
    name: step.name.slice(0, MAX_NAME_LENGTH),
    position: step.position.slice(-MAX_NAME_LENGTH),
  }));
  return { id, name, parents, state, startedAt, endedAt, runningTasks, medianTaskMs, slowestTaskMs, totals, steps };
}

/** What a job's page shows of its stages and tasks, and of the error that ends its script. Its size is bounded. */
export class Dashboard implements ProgressReader, WorkSource {
  readonly #shown = new Map<number, Shown>();
  /** From 1, in the order in which jobs asked for stages. */
  readonly #ids = new WeakMap<StageFigures, number>();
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
    return this.#changed || this.isBusy;
  }

  get isBusy(): boolean {
    return [...this.#lanes.values()].some(({ tasks }) => tasks.size > 0);
  }

  /** Each context numbers its executors from 1, so a `prefix` tells those of one from those of another. */
  read(event: ProgressEvent, prefix = ""): void {
    const laneOf = ({ executor }: Task) => this.#lanes.get(prefix + executor);
    switch (event.kind) {
      case "joined": {
        const executor = { id: prefix + event.id, host: event.host, joinedAt: Date.now(), leftAt: 0, loss: "" };
        this.#lanes.set(executor.id, { executor, tasks: new Map(), freedAt: 0 });
        break;
      }
      case "lost":
        this.#leave(prefix + event.id, headlineOf(event.error).slice(0, MAX_NAME_LENGTH));
        break;
      case "released":
        this.#leave(prefix + event.id);
        break;
      case "submitted":
        for (const stage of event.job.stages) if (!this.#ids.has(stage.figures)) this.#show(stage);
        break;
      case "settled":
        if (event.error !== undefined) this.#driverFailed(event.error);
        break;
      case "launched":
        laneOf(event.task)?.tasks.set(event.task, Date.now());
        break;
      case "succeeded":
        this.#end(laneOf(event.task), event.task, "done", event.success.tookMs);
        break;
      case "failed": {
        const { task, error } = event;
        const { stage, partition } = task;
        const executor = prefix + task.executor;
        this.#failures.add(error, { stage: this.#idOf(stage), partition, executor, input: inputOf(task) });
        this.#recorded.add(error);
        this.#end(laneOf(task), task, "failed");
        break;
      }
      case "forgotten":
        this.#end(laneOf(event.task), event.task, "stopped");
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
        .map((task) => ({ lane, task, start: this.#startOf(task, lane) })),
    );
    const stages = [...this.#shown.values()].map((shown) =>
      describeStage(shown, running.filter(({ task }) => task.stage.figures === shown.figures).length),
    );
    const spans = [
      ...this.#timeline.spans.filter(({ stage }) => this.#shown.has(stage)),
      ...running
        .slice(0, MAX_RUNNING_SHOWN)
        .map(({ lane, task, start }) => this.#span(lane, task, "running", start, at)),
    ];
    const inUse = new Set(spans.map(({ executor }) => executor));
    for (const [id, { executor }] of this.#lanes) if (executor.leftAt && !inUse.has(id)) this.#lanes.delete(id);
    const limits = new Map(stages.map(({ id }) => [id, this.#stragglerMs(id)]));
    const work: Work = {
      at,
      totals: sumOf([this.#earlier, ...stages.map(({ totals }) => totals)]),
      stages,
      executors: [...this.#lanes].filter(([id]) => inUse.has(id)).map(([, { executor }]) => ({ ...executor })),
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

  #idOf({ figures }: ShownStage): number {
    return this.#ids.get(figures) ?? 0;
  }

  #show({ figures, parents }: ShownStage): void {
    for (const old of this.#shown.values()) {
      if (this.#shown.size < MAX_STAGES) break;
      if (old.figures.jobs > 0) continue;
      this.#shown.delete(old.id);
      this.#earlier = sumOf([this.#earlier, old.figures.totals]);
    }
    const id = ++this.#lastStage;
    this.#ids.set(figures, id);
    this.#shown.set(id, { id, parents: parents.map((parent) => this.#idOf(parent)), figures });
  }

  #leave(id: string, loss = ""): void {
    const executor = this.#lanes.get(id)?.executor;
    if (executor?.leftAt === 0) Object.assign(executor, { leftAt: Date.now(), loss });
  }

  #startOf(task: Task, { tasks, freedAt }: Lane): number {
    return Math.max(tasks.get(task) ?? 0, task.job?.streaming ? 0 : freedAt);
  }

  #end(lane: Lane | undefined, task: Task, state: Span["state"], tookMs?: number): void {
    if (!lane?.tasks.has(task)) return;
    const end = Date.now();
    const start = Math.max(this.#startOf(task, lane), end - (tookMs ?? end));
    lane.tasks.delete(task);
    if (!task.job?.streaming) lane.freedAt = end;
    if (state !== "stopped" || end > start) this.#timeline.add(this.#span(lane, task, state, start, end));
  }

  #span({ executor }: Lane, task: Task, state: Span["state"], start: number, end: number): Span {
    const { stage, partition, isCopy: copy } = task;
    const input = state === "failed" || end - start >= MIN_STRAGGLER_MS ? inputOf(task) : "";
    return { stage: this.#idOf(stage), executor: executor.id, partition, tasks: 1, start, end, state, copy, input };
  }

  #stragglerMs(stage: number): number {
    return stragglerMs(this.#shown.get(stage)?.figures.times.medianMs ?? Number.POSITIVE_INFINITY);
  }

  #isStraggler({ stage, tasks, start, end }: Span, limitMs?: number): boolean {
    return tasks === 1 && end - start >= MIN_STRAGGLER_MS && end - start >= (limitMs ?? this.#stragglerMs(stage));
  }
}
