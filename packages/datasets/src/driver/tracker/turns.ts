// How the jobs of one context share its executors.
import type { TaskSet, TrackedStage } from "./task-set.js";
import type { Worker } from "./worker.js";

/** How many quick tasks an executor is sent ahead. */
const PIPELINE_DEPTH = 32;

type Streamable = { readonly streaming: boolean };

/** One job's claim on the executors. A map stage that several jobs need is counted for the oldest. */
export class Turn<Stage extends TrackedStage<Stage>, Job> {
  /** Its sets that can run, in the order in which it would have them run. `job` is set for its result stage. */
  runnable: { readonly set: TaskSet<Stage>; readonly job: Job | undefined }[] = [];
  /** How much executors' time it has had, counted from where the others stood when it came. */
  servedMs: number;

  constructor(
    readonly results: TaskSet<Stage>,
    others: Iterable<Turn<Stage, Job>>,
  ) {
    const least = Array.from(others).reduce((least, { servedMs }) => Math.min(least, servedMs), Infinity);
    this.servedMs = least === Infinity ? 0 : least;
  }

  get running(): number {
    return this.runnable.reduce((sum, { set }) => sum + set.running.size, 0);
  }
}

interface Table<Stage, Task> {
  readonly ready: readonly Worker<Task>[];
  isQuick(task: Task): boolean;
  /** Whether its quotas let a stage start another task. */
  mayStart(stage: Stage): boolean;
  readonly expectedHosts: () => readonly string[];
  readonly now: number;
}

/**
 * Gives out tasks until no job can place another. Each goes to the job that has fewest at work, and of those to the one
 * that has had least. The caller launches each before it takes the next.
 */
export function* deal<Stage extends TrackedStage<Stage>, Job extends Streamable, Task>(
  turns: Iterable<Turn<Stage, Job>>,
  table: Table<Stage, Task>,
) {
  const contenders = [...turns].flatMap((turn) => {
    const next = turn.runnable.find(({ set }) => set.pending(table.ready, table.now, table.expectedHosts).size > 0);
    return next ? { turn, ...next } : [];
  });
  // An executor that is never empty would keep out a job whose tasks cannot be sent ahead.
  const pipelines = contenders.every(({ set, job }) => job?.streaming || set.canGoAhead);
  const line = contenders.map(({ turn }) => {
    return { running: turn.running, servedMs: turn.servedMs, tasks: tasksOf(turn, table, pipelines) };
  });
  const byNeed = (a: (typeof line)[number], b: typeof a) => a.running - b.running || a.servedMs - b.servedMs;
  line.sort(byNeed);
  while (line.length > 0) {
    const first = line.shift() as (typeof line)[number];
    const { done, value } = first.tasks.next();
    if (done) continue;
    yield value;
    first.running++;
    line.splice(line.findLastIndex((other) => byNeed(other, first) <= 0) + 1, 0, first);
  }
}

/** One job's tasks, each with the executor that has least. */
function* tasksOf<Stage extends TrackedStage<Stage>, Job extends Streamable, Task>(
  { runnable }: Turn<Stage, Job>,
  { ready, isQuick, mayStart, now, expectedHosts }: Table<Stage, Task>,
  pipelines: boolean,
) {
  sets: for (const { set, job } of runnable) {
    const pending = set.pending(ready, now, expectedHosts);
    const hasRoom = ({ tasks, stalled }: Worker<Task>) => {
      const [executing] = tasks;
      if (job?.streaming || executing === undefined) return !stalled;
      // The last tasks are held back, so that none waits behind a slow one while an executor is idle.
      const depth = Math.min(PIPELINE_DEPTH, pending.size / (4 * ready.length));
      return pipelines && set.canGoAhead && tasks.size < depth && isQuick(executing);
    };
    for (let before = -1; pending.size > 0 && pending.size !== before; ) {
      before = pending.size;
      for (const worker of ready.filter(hasRoom).sort((a, b) => a.load - b.load)) {
        if (!job?.streaming && !mayStart(set.stage)) continue sets;
        // Another job may have taken it since.
        const partition = hasRoom(worker) ? pending.take(worker, now) : undefined;
        if (partition !== undefined) yield { set, job, partition, worker };
      }
    }
  }
}
