import { getHeapStatistics } from "node:v8";
import type { Size } from "@heddle/base";
import { requireSize } from "@heddle/base";
import type { Pool } from "@heddle/runtime";
import { mapAtOnce } from "@heddle/storage/internal";
import { lineageOf, type PlanNode } from "../plan/node.js";
import { StagePlan } from "../plan/stages.js";
import { mindingBadRecords } from "./bad-records.js";
import { Report } from "./progress/report.js";
import type { JobRequest } from "./scheduling/job.js";
import { Scheduler, type SchedulerSettings } from "./scheduling/scheduler.js";

const MAX_DEFAULT_RESULT_BYTES = 2 ** 30;

/** Files outside executors' scratch folders that must not outlive their application. */
export interface Leftover {
  remove(): Promise<void>;
  /** For a process that is exiting, and cannot wait. */
  removeNow(): void;
}

/** What a context's datasets share. */
export class Session {
  readonly report = new Report();
  readonly scheduler: Scheduler;
  readonly maxResultBytes: number;
  /** Removed when the executors are gone: unfinished output, and checkpoints. */
  readonly leftovers = new Set<Leftover>();

  static resultLimit(maxResultSize: Size | undefined): number {
    if (maxResultSize !== undefined) return requireSize("maxResultSize", maxResultSize, "1Mi");
    return Math.min(MAX_DEFAULT_RESULT_BYTES, getHeapStatistics().heap_size_limit / 4);
  }

  constructor(
    readonly pool: Pool,
    maxResultBytes: number,
    settings: SchedulerSettings,
  ) {
    this.scheduler = new Scheduler(pool, settings, this.report);
    this.report.publish();
    this.maxResultBytes = maxResultBytes;
    pool.observe({
      cleanUp: async () => {
        this.report.publish();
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

  /** Runs a job, and answers for the bad records that it meets. */
  async run(request: JobRequest): Promise<void> {
    const { last } = request.stage;
    await mindingBadRecords(last, request.signal, (signal) => this.scheduler.run({ ...request, signal }));
    for (const node of lineageOf(last)) if (node.verify) await node.verify(request.signal);
  }

  async plan(node: PlanNode): Promise<StagePlan> {
    await node.resolve(this.pool.size);
    return new StagePlan(node);
  }

  /** Plans an action on `node`, and first runs any jobs that its lineage needs. */
  async prepare(node: PlanNode, signal: AbortSignal | undefined): Promise<StagePlan> {
    signal?.throwIfAborted();
    this.scheduler.holdings.sweep();
    const stage = await this.plan(node);
    for (const ancestor of lineageOf(node).reverse()) {
      if (ancestor.layout.warning) this.scheduler.warn(ancestor.layout.warning);
      await ancestor.completeCode(signal);
    }
    return stage;
  }
}
