const TIMES_KEPT = 64;

/** How long a stage's latest tasks took. */
export class RecentTimes {
  readonly #latestMs: number[] = [];
  count = 0;

  get medianMs(): number {
    return this.#latestMs.toSorted((a, b) => a - b)[this.#latestMs.length >> 1] ?? Number.POSITIVE_INFINITY;
  }

  add(tookMs: number): void {
    this.#latestMs[this.count++ % TIMES_KEPT] = tookMs;
  }
}
