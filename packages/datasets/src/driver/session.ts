import { getHeapStatistics } from "node:v8";
import type { Pool } from "@heddle/runtime";
import { mapAtOnce } from "@heddle/storage/internal";
import type { Plan } from "../plan/plan.js";
import { ledgersOf, mindingBadRecords } from "./bad-records.js";
import { Planner } from "./planner.js";
import type { Progress } from "./progress/events.js";
import type { JobRequest } from "./scheduling/job.js";
import { Scheduler, type SchedulerSettings } from "./scheduling/scheduler.js";
import type { StageRun } from "./scheduling/stage-run.js";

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

  /** Any facts of `plan` that take a job must have been found. Its jobs answer for the bad records that they meet. */
  async open(plan: Plan): Promise<Action> {
    const { scheduler, planner } = this;
    const facts = await planner.list(plan);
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
