import { setImmediate } from "node:timers/promises";
import type { ExecutorContext } from "@heddle/runtime";
import type { Pace } from "../../plan/operators.js";

/** What a task asks or tells the driver about its calls to a service. */
export type PaceRequest = { readonly pace: number } & (
  | { readonly kind: "turns"; readonly wanted: number }
  /** Is answered when the job has been slowed. */
  | { readonly kind: "watch" }
  | { readonly kind: "refused"; readonly round: number; readonly pauseMs: number }
);

/** Leave to begin some calls now. `Infinity` holds until a `watch` is answered. */
export interface Grant {
  readonly turns: number;
  readonly round: number;
}

/**
 * One task's turns to call a service, which the driver hands out for the whole job. It asks for more only when it has
 * used the last, so an executor that was busy has none saved up. While nothing limits the job, it need not ask.
 */
export class Turns {
  readonly #waiting: { resolve(round: number): void; reject(reason: unknown): void }[] = [];
  #isFree = false;
  #isAsking = false;

  constructor(
    private readonly pace: Pace,
    private readonly ask: ExecutorContext["ask"],
    private readonly stop: AbortSignal,
  ) {}

  /** Gives the turn's round, for `refused`. A call that has been made before goes first. */
  take(isRetry: boolean): number | Promise<number> {
    this.stop.throwIfAborted();
    if (this.#isFree) return 0;
    return new Promise((resolve, reject) => {
      this.#waiting[isRetry ? "unshift" : "push"]({ resolve, reject });
      if (!this.#isAsking) void this.#askForTurns();
    });
  }

  refused(round: number, pauseMs: number): void {
    this.#isFree = false;
    // If the driver is gone, so is the task.
    this.#send({ kind: "refused", pace: this.pace.id, round, pauseMs }).catch(() => {});
  }

  async #askForTurns(): Promise<void> {
    this.#isAsking = true;
    try {
      // The pause lets calls that have their turn begin, and those that want one gather.
      for (await setImmediate(); this.#waiting.length > 0; await setImmediate()) {
        const request = { kind: "turns", pace: this.pace.id, wanted: this.#waiting.length } as const;
        const { turns, round } = (await this.#send(request)) as Grant;
        if (turns === Number.POSITIVE_INFINITY) this.#runFree();
        for (const { resolve } of this.#waiting.splice(0, turns)) resolve(round);
      }
    } catch (error) {
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    }
    this.#isAsking = false;
  }

  #runFree(): void {
    this.#isFree = true;
    const slow = () => (this.#isFree = false);
    this.#send({ kind: "watch", pace: this.pace.id }).then(slow, slow);
  }

  #send(request: PaceRequest): Promise<unknown> {
    return this.ask(request, this.stop);
  }
}
