import type { Executor, ExecutorUse, Pool, Tenant } from "@heddle/runtime";
import type { PaceRequest } from "../../executor/calls/turns.js";
import type { ShelfRequest } from "../../executor/memo/remote-shelf.js";
import { serveShelf } from "../lending.js";
import { hear } from "../pacing/desk.js";
import type { Progress } from "../progress/events.js";
import type { Tracker } from "../tracker/tracker.js";
import { handOver, spreadCaches } from "./handover.js";
import type { Holdings } from "./holdings.js";
import type { Job } from "./job.js";
import type { StageRun } from "./stage-run.js";

/** How long the first executor waits for the others, lest it take, and cache, every partition of a short job. */
const STARTING_GRACE_MS = 500;

/** Sees a context's executors in and out, and tells its pool how many there is work for. */
export class Membership implements Tenant {
  /** Set until the first executors have all joined, or have been waited for long enough. */
  #starting: { timer?: NodeJS.Timeout } | undefined = {};
  /** The cluster has said that requests must wait, so the others are not about to come. */
  isQueued = false;
  #spreading = Promise.resolve();

  constructor(
    private readonly pool: Pool,
    private readonly tracker: Tracker<StageRun, Job>,
    private readonly holdings: Holdings,
    private readonly progress: Progress,
    /** Has the tracker decide again. */
    private readonly changed: () => void,
  ) {}

  get demand(): Tenant["demand"] {
    return this.tracker.demand;
  }

  get isStarting(): boolean {
    return this.#starting !== undefined;
  }

  useOf(id: string): ExecutorUse {
    const { isBusy, isFragile } = this.tracker.useOf(id);
    const holdsData = this.tracker.shuffles || this.holdings.caches.size > 0;
    return { use: isBusy ? "busy" : "idle", isFragile: isFragile || this.holdings.hasValues(id), holdsData };
  }

  join(executor: Executor): void {
    executor.answer((question, { signal }) => {
      const request = question as PaceRequest | ShelfRequest;
      return "pace" in request ? hear(request, signal) : serveShelf(request);
    });
    this.holdings.add(executor);
    this.progress.emit({ kind: "joined", id: executor.id, host: executor.host });
    this.tracker.addExecutor(executor);
    this.changed();
    if (this.pool.isElastic) this.#spreading = this.#spreading.then(() => this.#spread());
    const starting = this.#starting;
    if (!starting) return;
    const begin = () => {
      clearTimeout(starting.timer);
      this.#starting = undefined;
      this.changed();
    };
    if (this.pool.starting === 0 || this.isQueued) begin();
    else starting.timer ??= setTimeout(begin, STARTING_GRACE_MS).unref();
  }

  async vacate(leaver: Executor, heir: Executor | undefined, signal: AbortSignal): Promise<boolean> {
    const { tracker, holdings } = this;
    const { id } = leaver;
    if (heir) {
      // What cannot be recomputed is worth any wait.
      const copies = await handOver(holdings, leaver, heir, tracker.useOf(id).isFragile ? undefined : signal);
      // The heir may itself have left meanwhile.
      for (const { run, partition, output, address } of tracker.isReachable(heir.id) ? copies : []) {
        run.relocate(partition, output, address);
        tracker.moveOutput(run, partition, id, heir.id);
      }
    }
    const mayGo = !tracker.useOf(id).isFragile;
    if (mayGo) tracker.restrictExecutor(id, "unreachable");
    this.changed();
    if (mayGo) await this.closeValues(leaver);
    return mayGo;
  }

  async closeValues(only?: Executor): Promise<void> {
    for (const problem of await this.holdings.closeValues(only))
      this.progress.emit({ kind: "warning", message: `Closing a perExecutor() value failed: ${problem}` });
  }

  #spread(): Promise<void> {
    return spreadCaches(this.holdings, this.pool.available(new Set()), () => {
      this.tracker.rearrange();
      this.changed();
    });
  }
}
