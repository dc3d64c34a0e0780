import {
  addResources,
  amountOf,
  mapResource,
  NO_RESOURCE,
  type Resource,
  type ResourceCalculator,
} from "@heddle/resources";

/**
 * YARN's arithmetic on resources, with its rounding. Comparisons are against one reference total, and `min` and `max`
 * return a whole operand, the first on a tie. So the order of operands matters wherever they are used.
 */
export class Arithmetic {
  readonly zero: Resource;
  /** The kinds that the calculator looks at. */
  readonly counted: readonly string[];

  /** `total` names every kind of the cluster, even those of which it has none. */
  constructor(
    readonly calculator: ResourceCalculator,
    readonly total: Resource,
  ) {
    this.zero = mapResource(total, () => 0);
    this.counted = Object.keys(total).filter((kind) => calculator.counts(kind));
  }

  against(total: Resource): Arithmetic {
    return new Arithmetic(this.calculator, addResources(this.zero, total));
  }

  compare(a: Resource, b: Resource): number {
    return this.calculator.compare(this.total, a, b);
  }

  greater(a: Resource, b: Resource): boolean {
    return this.compare(a, b) > 0;
  }

  positive(a: Resource): boolean {
    return this.greater(a, this.zero);
  }

  min(a: Resource, b: Resource): Resource {
    return this.greater(a, b) ? b : a;
  }

  max(a: Resource, b: Resource): Resource {
    return this.greater(b, a) ? b : a;
  }

  ratio(a: Resource, b: Resource): number {
    return this.calculator.ratio(this.total, a, b);
  }

  fits(wanted: Resource, available: Resource): boolean {
    return this.counted.every((kind) => amountOf(wanted, kind) <= amountOf(available, kind));
  }

  hasSome(a: Resource): boolean {
    return this.counted.some((kind) => amountOf(a, kind) > 0);
  }

  hasEvery(a: Resource): boolean {
    return this.counted.every((kind) => amountOf(a, kind) > 0);
  }

  each(amount: (kind: string) => number): Resource {
    return mapResource(this.zero, (_, kind) => amount(kind));
  }

  /** The smaller amount of each kind. */
  lowest(a: Resource, b: Resource): Resource {
    return this.each((kind) => Math.min(amountOf(a, kind), amountOf(b, kind)));
  }

  withoutNegatives(a: Resource): Resource {
    return this.each((kind) => Math.max(amountOf(a, kind), 0));
  }

  /** `a - b`, where memory and vcores stop at 0. YARN lets other kinds go below. */
  reduce(a: Resource, b: Resource): Resource {
    return this.each((kind) => {
      const left = amountOf(a, kind) - amountOf(b, kind);
      return Object.hasOwn(NO_RESOURCE, kind) ? Math.max(left, 0) : left;
    });
  }

  /** Rounds towards 0. Adding 0 turns -0 into 0. */
  times(a: Resource, factor: number): Resource {
    return this.each((kind) => Math.trunc(amountOf(a, kind) * factor) + 0);
  }

  /** Whole amounts from fractional ones: rounded up, or by the default calculator to the nearest MiB and one vcore. */
  rounded(amount: (kind: string) => number): Resource {
    if (this.calculator.name === "dominant") return this.each((kind) => Math.ceil(amount(kind)) + 0);
    const memory = Math.trunc(amount("memory-mb") + 0.5) + 0;
    return { ...this.zero, "memory-mb": memory, vcores: memory > 0 ? 1 : 0 };
  }
}

export const isNothing = (a: Resource): boolean => Object.values(a).every((amount) => amount === 0);
