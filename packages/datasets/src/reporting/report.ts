/** What a context's jobs have done. */
export class Report {
  readonly #counters = new Map<string, number>();

  /** Adds to a named total, such as `skippedRecords`. */
  count(name: string, amount: number): void {
    this.#counters.set(name, (this.#counters.get(name) ?? 0) + amount);
  }

  toJSON() {
    return { counters: Object.fromEntries(this.#counters) };
  }
}
