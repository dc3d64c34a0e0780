const MAX_POINTS = 256;

/** A quantity over time, kept as its average over at most 256 equal steps, which widen as time goes on. */
export class Series {
  value = 0;
  /** The integral so far, in the value's unit times milliseconds. */
  total = 0;
  stepMs = 1000;
  #sums: number[] = [];
  #at = 0;

  change(now: number, by: number): void {
    while (now > this.stepMs * MAX_POINTS) this.#widen();
    this.total += this.value * (now - this.#at);
    while (this.#at < now) {
      const step = Math.floor(this.#at / this.stepMs);
      const until = Math.min(now, (step + 1) * this.stepMs);
      this.#sums[step] = (this.#sums[step] ?? 0) + this.value * (until - this.#at);
      this.#at = until;
    }
    this.value += by;
  }

  /** Every series that ends at one time has the same steps. */
  averages(end: number): number[] {
    this.change(end, 0);
    return this.#sums.map((sum, step) => sum / Math.min(this.stepMs, end - step * this.stepMs));
  }

  #widen(): void {
    const sums = this.#sums;
    this.#sums = Array.from(
      { length: Math.ceil(sums.length / 2) },
      (_, step) => (sums[2 * step] ?? 0) + (sums[2 * step + 1] ?? 0),
    );
    this.stepMs *= 2;
  }
}
