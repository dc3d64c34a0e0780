import type { Executor, Pool } from "@heddle/runtime";
import { GroupError, lost, missing } from "../error.js";
import { ranksOf, type Settings } from "../settings.js";

const TICK_MS = 100;

/** The executors that one group may use: the pool's own, and a gang borrowed to make up the number. */
export class Crew {
  readonly #pool: Pool;
  readonly #settings: Settings;
  readonly #borrowed = new Set<string>();

  constructor(pool: Pool, settings: Settings) {
    const { size } = settings;
    if (size > pool.capacity) {
      const room = `The cluster has room for ${pool.capacity} executors, so a group of ${size} can never start.`;
      throw new GroupError("GROUP_TOO_LARGE", `${room} Lower size or executorMemory, or add workers.`);
    }
    this.#pool = pool;
    this.#settings = settings;
  }

  get available(): Executor[] {
    return this.#pool.available(this.#borrowed);
  }

  /** Resolves with at least as many executors as there are members. */
  muster(signal: AbortSignal, onPreempted: () => void): Promise<Executor[]> {
    const pool = this.#pool;
    const { size, joinTimeoutMs, timeoutMs } = this.#settings;
    const absent = () => ranksOf(size).slice(this.available.length);
    let finish = () => {};
    return new Promise<Executor[]>((resolve, reject) => {
      signal.throwIfAborted();
      const review = () => absent().length === 0 && resolve(this.available);
      const gone = (id: string, { reason, message }: { reason: string; message: string }) => {
        if (!this.#borrowed.has(id)) return;
        if (reason === "preempted") onPreempted();
        reject(lost(absent()[0] ?? size - 1, `executor ${id} ended before the group formed: ${message}`));
      };
      // Standing in a cluster's queue is not failing to arrive, so it has the longer limit.
      const waited = { starting: 0, queued: 0 };
      const timer = setInterval(() => {
        waited[pool.waiting === undefined ? "starting" : "queued"] += TICK_MS;
        if (waited.starting > joinTimeoutMs)
          reject(missing(absent(), `start within ${joinTimeoutMs} ms (joinTimeoutMs)`));
        if (waited.queued > timeoutMs) reject(missing(absent(), `start within ${timeoutMs} ms (${pool.waiting})`));
      }, TICK_MS);
      const observer = {
        joined: review,
        missed: gone,
        lost: ({ id }: Executor, loss: Parameters<typeof gone>[1]) => gone(id, loss),
      };
      const abort = () => reject(signal.reason);
      finish = () => {
        clearInterval(timer);
        pool.unobserve(observer);
        signal.removeEventListener("abort", abort);
      };
      // What is left of an earlier gang is given up, or two groups could each hold a part of what the other needs.
      if (pool.size + this.available.filter(({ id }) => this.#borrowed.has(id)).length < size) {
        this.release();
        for (const id of pool.borrow(size - pool.size)) this.#borrowed.add(id);
      }
      signal.addEventListener("abort", abort);
      pool.observe(observer);
    }).finally(() => finish());
  }

  release(): void {
    for (const id of this.#borrowed) this.#pool.giveBack(id);
    this.#borrowed.clear();
  }
}
