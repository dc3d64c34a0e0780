import { getHeapStatistics } from "node:v8";
import { refuseMocks } from "@heddle/closures";
import type { Pool } from "@heddle/runtime";
import { mapAtOnce } from "@heddle/storage/internal";
import { codeOf } from "../plan/operators.js";
import type { Plan } from "../plan/plan.js";
import { ledgersOf, mindingBadRecords } from "./bad-records.js";
import { Planner } from "./planner.js";
import type { Progress } from "./progress/events.js";
import type { JobRequest } from "./scheduling/job.js";
import { Scheduler, type SchedulerSettings } from "./scheduling/scheduler.js";
import { StageRun } from "./scheduling/stage-run.js";

const MAX_DEFAULT_RESULT_BYTES = 2 ** 30;

export interface SessionSettings extends SchedulerSettings {
  readonly maxResultBytes: number | undefined;
  readonly optimize: boolean;
}

/** Files outside executors' scratch folders that must not outlive their application. */
export interface Leftover {
  remove(): Promise<void>;
  /** For a process that is exiting, and cannot wait. */
  removeNow(): void;
}

/** A plan that is ready to run, in one job or in several. */
export interface Action {
  /** Its datasets, whose caches would be freed if they became garbage meanwhile. */
  readonly lineage: readonly Plan[];
  readonly stage: StageRun;
  run(request: JobRequest): Promise<void>;
  /** Lets executors forget its stages. */
  end(): void;
}

/** What a context's datasets share. */
export class Session {
  readonly scheduler: Scheduler;
  readonly planner: Planner;
  readonly maxResultBytes: number;
  /** Removed when the executors are gone: unfinished output, and checkpoints. */
  readonly leftovers = new Set<Leftover>();

  constructor(
    readonly pool: Pool,
    readonly progress: Progress,
    settings: SessionSettings,
  ) {
    this.scheduler = new Scheduler(pool, settings, progress);
    this.planner = new Planner(pool, this.scheduler.holdings, settings.optimize);
    this.maxResultBytes =
      settings.maxResultBytes ?? Math.min(MAX_DEFAULT_RESULT_BYTES, getHeapStatistics().heap_size_limit / 4);
    pool.observe({
      cleanUp: async () => {
        progress.emit({ kind: "closed" });
        await this.planner.openFormats.closeAll();
        await mapAtOnce([...this.leftovers], (leftover) => leftover.remove().catch(() => {}));
      },
      cleanUpNow: () => {
        for (const leftover of this.leftovers) {
          try {
            leftover.removeNow();
          } catch {
            // An error here would hide the reason for the exit.
          }
        }
      },
    });
  }

  /** Runs some map stages, and those that they need. */
  async write(runs: readonly StageRun[], lineage: readonly Plan[], signal: AbortSignal | undefined): Promise<void> {
    const { scheduler } = this;
    // No task of it is asked for, so any stage can stand for the one that will read them.
    const reader = new StageRun((runs[0] as StageRun).stage, runs, scheduler.holdings.caches);
    await mindingBadRecords(ledgersOf(lineage), signal, (signal) =>
      scheduler.run(reader, { partitions: [], inputsOnly: true, signal }),
    ).finally(() => scheduler.releaseIdleStages());
  }

  /** Any facts of `plan` that take a job must have been found. Its jobs answer for the bad records that they meet. */
  async open(plan: Plan): Promise<Action> {
    const { scheduler, planner } = this;
    const facts = await planner.list(plan);
    if (!this.pool.isInline) for (const { operator } of facts.lineage) codeOf(operator).forEach(refuseMocks);
    const [stage, ledgers] = [planner.runOf(plan, facts), ledgersOf(facts.lineage)];
    return {
      lineage: facts.lineage,
      stage,
      run: (request) =>
        mindingBadRecords(ledgers, request.signal, (signal) => scheduler.run(stage, { ...request, signal })),
      end: () => scheduler.releaseIdleStages(),
    };
  }
}
