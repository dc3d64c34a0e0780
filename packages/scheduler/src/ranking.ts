/** A run is halved when it grows past this. Most rankings are one short run, which is a cache line or two. */
const LONGEST_RUN = 64;

/**
 * An ordered set, kept as sorted runs. `compare` must tell all items apart, and what it reads may not change while the
 * item is in the set.
 */
export class Ranking<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** The first run, which is empty only if the set is. */
  #head: Item[] = [];
  /** All runs, once there has been more than one. */
  #runs: Item[][] | undefined = undefined;
  first: Item | undefined = undefined;

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  get isEmpty(): boolean {
    return this.first === undefined;
  }

  add(item: Item): void {
    const index = this.#runOf(item);
    const run = this.#runs?.[index] ?? this.#head;
    let at = 0;
    for (let end = run.length; at < end; ) {
      const middle = (at + end) >> 1;
      if (this.#compare(run[middle]!, item) < 0) at = middle + 1;
      else end = middle;
    }
    run.push(item);
    for (let to = run.length - 1; to > at; to--) run[to] = run[to - 1]!;
    run[at] = item;
    if (run.length > LONGEST_RUN) {
      this.#runs ??= [run];
      this.#runs.splice(index + 1, 0, run.splice(LONGEST_RUN / 2));
    }
    this.first = this.#head[0];
  }

  delete(item: Item): void {
    const runs = this.#runs;
    const index = this.#runOf(item);
    const run = runs?.[index] ?? this.#head;
    const at = run.indexOf(item);
    if (at < 0) return;
    for (let from = at + 1; from < run.length; from++) run[from - 1] = run[from]!;
    run.pop();
    if (run.length === 0 && runs && runs.length > 1) {
      runs.splice(index, 1);
      this.#head = runs[0]!;
    }
    this.first = this.#head.length > 0 ? this.#head[0] : undefined;
  }

  /**
   * Has `update` change what `compare` reads of an item, which `was` in the set or not, and places it if it `belongs`.
   * Within one run, only the items between its two places move.
   */
  revise(item: Item, was: boolean, belongs: boolean, update: (item: Item) => void): void {
    const run = this.#head;
    let from = was && belongs && !this.#runs ? run.indexOf(item) : -1;
    if (was && from < 0) this.delete(item);
    update(item);
    if (from < 0) {
      if (belongs) this.add(item);
      return;
    }
    let to = 0;
    for (let end = run.length - 1; to < end; ) {
      const middle = (to + end) >> 1;
      if (this.#compare(run[middle < from ? middle : middle + 1]!, item) < 0) to = middle + 1;
      else end = middle;
    }
    if (to === from) return;
    for (; from < to; from++) run[from] = run[from + 1]!;
    for (; from > to; from--) run[from] = run[from - 1]!;
    run[to] = item;
    this.first = run[0];
  }

  /** Visits items in order until `visit` returns something. A method with its `self` costs no closure. */
  find<Found, Self = undefined>(visit: (this: Self, item: Item) => Found | undefined, self?: Self): Found | undefined {
    // The first is nearly always the answer, and is to hand.
    let found = this.first === undefined ? undefined : visit.call(self as Self, this.first);
    for (let index = 0, from = 1; found === undefined && index < (this.#runs?.length ?? 1); index++, from = 0) {
      const run = this.#runs?.[index] ?? this.#head;
      for (let at = from; found === undefined && at < run.length; at++) found = visit.call(self as Self, run[at]!);
    }
    return found;
  }

  /** The last run that starts no later than `item`, or else the first. */
  #runOf(item: Item): number {
    const runs = this.#runs;
    if (!runs) return 0;
    let index = 0;
    for (let last = runs.length - 1; index < last; ) {
      const middle = (index + last + 1) >> 1;
      if (this.#compare(runs[middle]![0]!, item) <= 0) index = middle;
      else last = middle - 1;
    }
    return index;
  }
}
