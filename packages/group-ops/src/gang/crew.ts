import type { Executor, Pool, TaskSet } from "@heddle/runtime";
import { GroupError, lost, missing } from "../error.js";
import { ranksOf, type Settings } from "../settings.js";

const TICK_MS = 100;

/** The executors that one group may use: the pool's own, and a gang borrowed to make up the number. */
export class Crew {
  readonly #pool: Pool;
  readonly #settings: Settings;
  readonly #borrowed = new Set<string>();
  readonly #leave: () => void;
  #seated: ReadonlySet<string> = new Set();
  #traced: TaskSet | undefined;

  constructor(pool: Pool, settings: Settings) {
    this.#pool = pool;
    this.#settings = settings;
    this.#leave = pool.lodge({
      useOf: (id) => ({ use: this.#seated.has(id) ? "kept" : "idle", isFragile: false, holdsData: false }),
    });
  }

  async requireRoom(): Promise<void> {
    const { size } = this.#settings;
    const capacity = await this.#pool.capacity(size);
    if (size <= capacity) return;
    const room = `The cluster has room for ${capacity} executors, so a group of ${size} can never start.`;
    throw new GroupError("GROUP_TOO_LARGE", `${room} Lower size or executorMemory, or use a larger cluster or queue.`);
  }

  get available(): Executor[] {
    return this.#pool.available(this.#borrowed);
  }

  /** Resolves with the members' executors, which `place` picks, and which the pool then keeps for as long as the group. */
  muster(
    signal: AbortSignal,
    place: (candidates: Executor[]) => Executor[],
    onPreempted: () => void,
  ): Promise<Executor[]> {
    const pool = this.#pool;
    const { size, joinTimeoutMs, timeoutMs } = this.#settings;
    const absent = () => ranksOf(size).slice(this.available.length);
    let finish = () => {};
    this.#traced ??= pool.tracer?.stages.open({ gang: true, shuffle: false, once: this.#settings.restarts === 0 });
    return new Promise<Executor[]>((resolve, reject) => {
      signal.throwIfAborted();
      const review = () => {
        try {
          if (absent().length > 0) this.#borrow();
          if (absent().length > 0) return;
          finish();
          resolve(this.#seat(place(this.available)));
        } catch (error) {
          reject(error);
        }
      };
      // The pool is in the middle of a change as it tells of one.
      let isOver = false;
      const reviewSoon = () => queueMicrotask(() => isOver || review());
      const gone = (id: string, { reason, message }: { reason: string; message: string }) => {
        if (!this.#borrowed.has(id)) return reviewSoon();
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
        joined: reviewSoon,
        draining: reviewSoon,
        reprieved: reviewSoon,
        released: reviewSoon,
        missed: gone,
        lost: ({ id }: Executor, loss: Parameters<typeof gone>[1]) => gone(id, loss),
      };
      const abort = () => reject(signal.reason);
      finish = () => {
        isOver = true;
        clearInterval(timer);
        pool.unobserve(observer);
        signal.removeEventListener("abort", abort);
      };
      // What is left of an earlier gang is given up, or two groups could each hold a part of what the other needs.
      this.#seat([]);
      if (pool.certain + this.#joined < size) this.#giveBack(this.#borrowed);
      signal.addEventListener("abort", abort);
      pool.observe(observer);
      reviewSoon();
    }).finally(() => finish());
  }

  release(): void {
    const traced = this.#traced;
    const [seatedAt] = traced?.running.values() ?? [];
    if (seatedAt !== undefined) traced?.add(seatedAt, traced.running.size);
    traced?.running.clear();
    if (traced) traced.isOpen = false;
    this.#giveBack(this.#borrowed);
    this.#leave();
  }

  get #joined(): number {
    return this.available.filter(({ id }) => this.#borrowed.has(id)).length;
  }

  /** Keeps the gang as large as what the pool lacks, while the pool's own executors come and go. */
  #borrow(): void {
    const lacking = () => Math.max(0, this.#settings.size - this.#pool.certain);
    const { size: asked } = this.#borrowed;
    if (asked === lacking() || (asked > lacking() && this.#joined > 0)) return;
    this.#giveBack(this.#borrowed);
    if (lacking() > 0) for (const id of this.#pool.borrow(lacking())) this.#borrowed.add(id);
  }

  /** What it has borrowed and cannot use goes back. */
  #seat(executors: Executor[]): Executor[] {
    this.#seated = new Set(executors.map(({ id }) => id));
    const now = performance.now();
    this.#traced?.running.clear();
    for (const id of this.#seated) this.#traced?.running.set(id, now);
    const available = new Set(this.available.map(({ id }) => id));
    this.#giveBack([...this.#borrowed].filter((id) => !available.has(id)));
    this.#pool.review();
    return executors;
  }

  #giveBack(ids: Iterable<string>): void {
    for (const id of [...ids]) {
      this.#borrowed.delete(id);
      this.#pool.giveBack(id);
    }
  }
}
