import { backoff, HeddleError } from "@heddle/base";
import type { ExecutorRequest } from "../../launcher.js";
import type { EngineEvents } from "../engines/engine.js";
import { isPassing } from "../engines/retry.js";
import { withAdvice } from "./hopeless.js";
import { hasOtherJobs, isArrayTooLarge, neverFits, type SubmitLimit, submitLimitOf } from "./limits.js";
import { pauseAfter } from "./pace.js";

/** Within Slurm's default MaxArraySize. */
const LARGEST_ARRAY = 1000;
const NAP_MS = 500;

/** A gang is one job of many tasks. Other executors are an array, or a job each where arrays are turned off. */
export type Shape = "gang" | "array" | "single";

/** Submits executors in turn, in as large parts as Slurm's limits admit. The rest wait here for room. */
export class Submitter {
  /** The executors that are wanted and that Slurm does not have yet. */
  readonly #unsent = new Set<string>();
  readonly #closed = new AbortController();
  #queue = Promise.resolve();
  #largestArray = LARGEST_ARRAY;
  #changedAt = 0;

  constructor(
    private readonly sbatch: (requests: readonly ExecutorRequest[], shape: Shape) => Promise<void>,
    private readonly events: EngineEvents,
  ) {}

  add(requests: readonly ExecutorRequest[], gang: boolean): void {
    for (const { id } of requests) this.#unsent.add(id);
    this.#changedAt = performance.now();
    this.#queue = this.#queue
      .then(() => this.#send(requests, gang))
      .catch((cause) => {
        const error = cause instanceof HeddleError ? new HeddleError(cause.code, withAdvice(cause.message)) : cause;
        for (const { id } of requests) if (this.#unsent.delete(id)) this.events.refused(id, error);
      });
  }

  withdraw(ids: readonly string[]): void {
    for (const id of ids) this.#unsent.delete(id);
    this.#changedAt = performance.now();
  }

  close(): Promise<void> {
    this.#unsent.clear();
    this.#closed.abort();
    return this.#queue;
  }

  /** Slurm does not say how many would fit, so a part is halved when it is refused, and doubled when it is not. */
  async #send(requests: readonly ExecutorRequest[], gang: boolean): Promise<void> {
    let size = requests.length;
    let idleSince: number | undefined;
    for (;;) {
      const unsent = requests.filter(({ id }) => this.#unsent.has(id));
      if (unsent.length === 0) return;
      const shape = gang ? "gang" : this.#largestArray > 0 ? "array" : "single";
      const part = gang ? unsent : unsent.slice(0, Math.max(1, Math.min(size, this.#largestArray)));
      try {
        await this.sbatch(part, shape);
        for (const { id } of part) this.#unsent.delete(id);
        size = 2 * part.length;
        idleSince = undefined;
      } catch (error) {
        const limit = submitLimitOf(error);
        if (shape === "array" && isArrayTooLarge(error)) this.#largestArray = Math.floor(part.length / 2);
        else if (!limit) throw error;
        else if (shape === "array" && part.length > 1) size = Math.floor(part.length / 2);
        else idleSince = await this.#awaitRoom(limit, idleSince);
      }
    }
  }

  /** Pauses, or throws if room will never come. Returns since when the user has had no job to wait for. */
  async #awaitRoom(limit: SubmitLimit, idleSince: number | undefined): Promise<number | undefined> {
    const refusedAt = performance.now();
    const idle = await hasOtherJobs().then(
      (any) => !any,
      (error) => (isPassing(error) ? false : Promise.reject(error)),
    );
    // The last job may have ended just after the refusal, so it is believed only the second time.
    const error = idle && idleSince !== undefined && neverFits(limit, refusedAt - idleSince);
    if (error) throw error;
    const { signal } = this.#closed;
    while (!signal.aborted && performance.now() - refusedAt < pauseAfter(this.#changedAt)) {
      for (const id of this.#unsent) this.events.pending(id, `no more jobs may be submitted for now (${limit.name})`);
      await backoff(1, { firstMs: NAP_MS, ref: false, signal });
    }
    return idle ? (idleSince ?? refusedAt) : undefined;
  }
}
