import { from, type Lead, type Trace } from "./trace.js";

/** A trail keeps what it knows of about this many input records, which takes four bytes for each. */
const MAX_WEIGHT = 2 ** 21;
const LEAST_WEIGHT = 256;

/** Some records that a sink was given in a row, which were all made from one batch. */
interface Leg {
  readonly first: number;
  readonly tally: { readonly given: number };
  readonly trace?: Trace;
  readonly weight?: number;
}

/** Where the records that a sink has lately been given came from, by how many it was given before each. */
export class Trail {
  readonly #earlier: Required<Leg>[] = [];
  #held = 0;
  #latest: Leg = { first: 0, tally: { given: 0 } };

  /** `weight` is how many rows the trace lists. Without it, those lie in memory that the next batch will take. */
  begin(tally: Leg["tally"], trace: Trace | undefined, weight: number | undefined): void {
    const last = this.#latest;
    const { given } = last.tally;
    this.#latest = { first: last.first + given, tally, trace, weight };
    if (given === 0 || !last.trace || last.weight === undefined) return;
    const kept = { first: last.first, tally: { given }, trace: last.trace, weight: last.weight + LEAST_WEIGHT };
    this.#earlier.push(kept);
    for (this.#held += kept.weight; this.#held > MAX_WEIGHT; ) this.#held -= this.#earlier.shift()!.weight;
  }

  /** The sink has refused the latest records. */
  retract(): void {
    this.#latest = { first: this.#latest.first, tally: { given: 0 } };
  }

  leadOf(ordinal: number): Lead | undefined {
    const leg = [...this.#earlier, this.#latest].findLast(({ first }) => first <= ordinal);
    // The latest leg may have got further than it has said.
    const isWithin = leg && (leg === this.#latest || ordinal < leg.first + leg.tally.given);
    return isWithin ? leg.trace?.(ordinal - leg.first) : undefined;
  }

  /** Of the records after the first `count`. */
  after(count: number): Trace {
    return (row) => this.leadOf(count + row);
  }

  /** Of the last `count` records, if they were made from one batch. It holds nothing else of the trail. */
  latest(count: number): Trace | undefined {
    const { tally, trace } = this.#latest;
    return count <= tally.given ? from(trace, tally.given - count) : undefined;
  }
}
