import type { HttpFailure } from "./http-failure.js";

const DEFAULT_RETRIES = 3;
const LONGEST_BACKOFF_MS = 10_000;
const FIRST_BACKOFF_MS = { failure: 100, refusal: 500 };
/** With the retries that follow, this outlasts a quota for each minute. */
const PATIENCE_MS = 60_000;
/** Each pause holds up the whole job, so one call may not cause them without end. */
const MOST_EXCUSED_PAUSES = 30;

/**
 * What one call has left of its retries. Unless their number was given, a refusal spends none while the service answers
 * other calls, nor for a minute after: the call has only lost a race. It has no clock.
 */
export class Retries {
  #spent = 0;
  #refusals = 0;
  #pauses = 0;
  #firstRefusedAt: number | undefined;

  constructor(private readonly given: number | undefined) {}

  /** Notes a failure, and gives the longest wait before the next call, or undefined if there is to be none. */
  after(failure: HttpFailure | undefined, now: number, lastAnswerAt: number): number | undefined {
    const { isRefusal = false, pauseMs } = failure ?? {};
    if (isRefusal) this.#firstRefusedAt ??= now;
    if (pauseMs) this.#pauses++;
    const isExcused =
      isRefusal &&
      this.given === undefined &&
      this.#pauses <= MOST_EXCUSED_PAUSES &&
      now - Math.max(this.#firstRefusedAt ?? now, lastAnswerAt) < PATIENCE_MS;
    if (!isExcused && this.#spent++ >= (this.given ?? DEFAULT_RETRIES)) return undefined;
    const backoffMs = isRefusal
      ? FIRST_BACKOFF_MS.refusal * 2 ** this.#refusals++
      : FIRST_BACKOFF_MS.failure * 2 ** (this.#spent - 1);
    return Math.min(LONGEST_BACKOFF_MS, backoffMs);
  }
}
