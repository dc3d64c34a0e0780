/** A run is halved when it grows past this. Most rankings are one short run, which is a cache line or two. */
const LONGEST_RUN = 64;

/**
 * An ordered set, kept as sorted runs. `compare` must tell all items apart, and what it reads may not change while the
 * item is in the set.
 */
export class Ranking<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** None is empty, unless it is the only one. */
  readonly #runs: Item[][] = [[]];
  first: Item | undefined = undefined;

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  get isEmpty(): boolean {
    return this.first === undefined;
  }

  add(item: Item): void {
    const index = this.#runOf(item);
    const run = this.#runs[index]!;
    let at = 0;
    for (let end = run.length; at < end; ) {
      const middle = (at + end) >> 1;
      if (this.#compare(run[middle]!, item) < 0) at = middle + 1;
      else end = middle;
    }
    for (let to = run.length; to > at; to--) run[to] = run[to - 1]!;
    run[at] = item;
    if (run.length > LONGEST_RUN) this.#runs.splice(index + 1, 0, run.splice(LONGEST_RUN / 2));
    if (index === 0) this.first = run[0];
  }

  delete(item: Item): void {
    const index = this.#runOf(item);
    const run = this.#runs[index]!;
    const at = run.indexOf(item);
    if (at < 0) return;
    for (let from = at + 1; from < run.length; from++) run[from - 1] = run[from]!;
    run.pop();
    if (run.length === 0 && this.#runs.length > 1) this.#runs.splice(index, 1);
    if (index === 0) this.first = this.#runs[0]![0];
  }

  /** Visits items in order until `visit` returns something. */
  find<Found>(visit: (item: Item) => Found | undefined): Found | undefined {
    for (const run of this.#runs) {
      for (const item of run) {
        const found = visit(item);
        if (found !== undefined) return found;
      }
    }
    return undefined;
  }

  /** The last run that starts no later than `item`, or else the first. */
  #runOf(item: Item): number {
    let index = 0;
    for (let last = this.#runs.length - 1; index < last; ) {
      const middle = (index + last + 1) >> 1;
      if (this.#compare(this.#runs[middle]![0]!, item) <= 0) index = middle;
      else last = middle - 1;
    }
    return index;
  }
}
