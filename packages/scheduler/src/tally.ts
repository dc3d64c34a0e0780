import type { Resource } from "@heddle/resources";

/** The same number, as V8's small integer if it can be one. Storing any other in a tally would box the figures of all. */
const small = (amount: number): number => ((amount | 0) === amount ? amount | 0 : amount);

/** A resource that is added to in place, since allocation does little else. Memory and vcores cost no look-up. */
export class Tally {
  memory = 0;
  vcores = 0;
  /** The sum of `extra`. */
  others = 0;
  extra: Map<string, number> | undefined = undefined;

  static of(resource: Resource, tally = new Tally()): Tally {
    tally.memory = small(resource["memory-mb"]);
    tally.vcores = small(resource.vcores);
    for (const kind in resource) {
      if (kind !== "memory-mb" && kind !== "vcores") tally.#addExtra(kind, resource[kind] ?? 0);
    }
    return tally;
  }

  get resource(): Resource {
    return { "memory-mb": this.memory, vcores: this.vcores, ...(this.extra && Object.fromEntries(this.extra)) };
  }

  /** Equal for equal amounts. */
  get key(): string {
    return `${this.memory}:${this.vcores}${this.extra ? JSON.stringify([...this.extra].sort()) : ""}`;
  }

  add(amount: Tally, times = 1): this {
    this.memory = small(this.memory + amount.memory * times);
    this.vcores = small(this.vcores + amount.vcores * times);
    if (amount.extra) for (const [kind, count] of amount.extra) this.#addExtra(kind, count * times);
    return this;
  }

  /** How many of `size` fit in this, beside `taken`. */
  slotsFor(size: Tally, taken: Tally = NOTHING, countsVcores = true): number {
    return Math.max(0, Math.floor(this.timesOver(size, taken, countsVcores)));
  }

  /** The same as a fraction, which is below 0 if `taken` does not fit itself. */
  timesOver(size: Tally, taken: Tally, countsVcores = true): number {
    let slots = (this.memory - taken.memory) / size.memory;
    if (countsVcores) slots = Math.min(slots, (this.vcores - taken.vcores) / size.vcores);
    if (size.extra) {
      for (const [kind, count] of size.extra) {
        slots = Math.min(slots, ((this.extra?.get(kind) ?? 0) - (taken.extra?.get(kind) ?? 0)) / count);
      }
    }
    return slots;
  }

  #addExtra(kind: string, count: number): void {
    if (count === 0) return;
    this.extra ??= new Map();
    this.extra.set(kind, (this.extra.get(kind) ?? 0) + count);
    this.others += count;
  }
}

/** For amounts that may be Infinity. In a class of their own, they leave V8 to keep every other tally's unboxed. */
export class Limit extends Tally {}

export const NOTHING = new Tally();
