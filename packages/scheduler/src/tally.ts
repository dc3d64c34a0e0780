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
      if (kind !== "memory-mb" && kind !== "vcores") addExtra(tally, kind, resource[kind] ?? 0);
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
    if (amount.extra) addExtras(this, amount.extra, times);
    return this;
  }

  /** How many of `size` fit in this, beside `taken`. */
  slotsFor(size: Tally, taken: Tally = NOTHING, countsVcores = true): number {
    let slots = (this.memory - taken.memory) / size.memory;
    if (countsVcores) slots = Math.min(slots, (this.vcores - taken.vcores) / size.vcores);
    if (size.extra) slots = Math.min(slots, extraSlots(this, size.extra, taken));
    return Math.max(0, Math.floor(slots));
  }

  /** Whether this has room for `count` of `size` beside `taken`. With a count of 0, whether `taken` fits itself. */
  holds(size: Tally, count: number, taken: Tally, countsVcores = true): boolean {
    return (
      this.memory - taken.memory >= size.memory * count &&
      (!countsVcores || this.vcores - taken.vcores >= size.vcores * count) &&
      (!size.extra || extraSlots(this, size.extra, taken) >= count)
    );
  }
}

// The loops over further kinds are kept apart, so that V8 can inline what is left.

function addExtra(tally: Tally, kind: string, count: number): void {
  if (count === 0) return;
  tally.extra ??= new Map();
  tally.extra.set(kind, (tally.extra.get(kind) ?? 0) + count);
  tally.others += count;
}

function addExtras(tally: Tally, extra: ReadonlyMap<string, number>, times: number): void {
  for (const [kind, count] of extra) addExtra(tally, kind, count * times);
}

function extraSlots(room: Tally, extra: ReadonlyMap<string, number>, taken: Tally): number {
  let slots = Infinity;
  for (const [kind, count] of extra) {
    slots = Math.min(slots, ((room.extra?.get(kind) ?? 0) - (taken.extra?.get(kind) ?? 0)) / count);
  }
  return slots;
}

/** For amounts that may be Infinity. In a class of their own, they leave V8 to keep every other tally's unboxed. */
export class Limit extends Tally {}

export const NOTHING = new Tally();
