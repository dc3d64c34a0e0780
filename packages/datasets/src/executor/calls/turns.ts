import type { Pace } from "../../plan/operators.js";

/** What a task tells the driver of its calls to a service. `answered` counts those that it has not told of before. */
export type PaceRequest = { readonly answered: number } & (
  | { readonly kind: "turns"; readonly wanted: number }
  /** Is answered when the job has been slowed. */
  | { readonly kind: "watch" }
  | { readonly kind: "answered" }
  | {
      readonly kind: "refused";
      readonly round: number;
      readonly pauseMs: number | undefined;
      /** How fast this task has been answered, if it was not paced. */
      readonly perSecond: number | undefined;
    }
);

/** Leave to begin some calls now. `Infinity` holds until a `watch` is answered. */
export interface Grant {
  readonly turns: number;
  readonly round: number;
}

/** How far back a task looks to say how fast it has been answered. */
const RECENT_MS = 1000;

export type Ask = (request: PaceRequest & { readonly pace: number }, signal?: AbortSignal) => Promise<unknown>;

/**
 * One task's turns to call a service, which the driver hands out for the whole job. It asks for more only when it has
 * used the last, so an executor that was busy has none saved up. While nothing limits the job, it need not ask.
 */
export class Turns {
  readonly #waiting: { resolve(round: number): void; reject(reason: unknown): void }[] = [];
  #isFree = false;
  #isAsking = false;
  #unreported = 0;
  /** Answers while free: in the time since `from`, of which `latest` came since `half`. */
  #recent = { from: 0, count: 0, half: 0, latest: 0 };

  constructor(
    private readonly pace: Pace,
    private readonly ask: Ask,
    private readonly stop: AbortSignal,
  ) {
    stop.addEventListener("abort", () => {
      this.#rejectAll(stop.reason);
      if (this.#unreported > 0) this.#tell({ kind: "answered", answered: this.#report() });
    });
  }

  /** The round of the turn, for `refused`. A call that has been made before goes first. */
  take(isRetry: boolean): number | Promise<number> {
    this.stop.throwIfAborted();
    if (this.#isFree) return 0;
    return new Promise((resolve, reject) => {
      this.#waiting[isRetry ? "unshift" : "push"]({ resolve, reject });
      if (!this.#isAsking) void this.#askForTurns();
    });
  }

  answered(): void {
    if (!this.#isFree) return void this.#unreported++;
    const [now, { half, latest }] = [performance.now(), this.#recent];
    if (now - half > RECENT_MS) this.#recent = { from: half, count: latest, half: now, latest: 0 };
    this.#recent.count++;
    this.#recent.latest++;
  }

  refused(round: number, pauseMs: number | undefined): void {
    const { from, count } = this.#recent;
    const perSecond = this.#isFree ? (1000 * count) / Math.max(RECENT_MS, performance.now() - from) : undefined;
    this.#isFree = false;
    this.#tell({ kind: "refused", answered: this.#report(), round, pauseMs, perSecond });
  }

  async #askForTurns(): Promise<void> {
    this.#isAsking = true;
    try {
      // The records that start together are asked for together.
      await new Promise(setImmediate);
      while (this.#waiting.length > 0) {
        const request = { kind: "turns", wanted: this.#waiting.length, answered: this.#report() } as const;
        const { turns, round } = (await this.ask({ ...request, pace: this.pace.id }, this.stop)) as Grant;
        if (turns === Number.POSITIVE_INFINITY) this.#runFree();
        for (const { resolve } of this.#waiting.splice(0, turns)) resolve(round);
        // Their calls begin first, lest the next turn arrive while one of them computes.
        await new Promise(setImmediate);
      }
    } catch (error) {
      this.#rejectAll(error);
    }
    this.#isAsking = false;
  }

  #runFree(): void {
    const now = performance.now();
    this.#recent = { from: now, count: 0, half: now, latest: 0 };
    this.#isFree = true;
    const slow = () => (this.#isFree = false);
    this.ask({ kind: "watch", answered: 0, pace: this.pace.id }, this.stop).then(slow, slow);
  }

  #report(): number {
    const answered = this.#unreported;
    this.#unreported = 0;
    return answered;
  }

  /** If the driver is gone, so is the task. */
  #tell(request: PaceRequest): void {
    this.ask({ ...request, pace: this.pace.id }).catch(() => {});
  }

  #rejectAll(reason: unknown): void {
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}
