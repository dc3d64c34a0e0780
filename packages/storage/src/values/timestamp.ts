import { inspect } from "node:util";

export const NANOS_PER_MS = 1_000_000;
/** How far from 1970 a Date reaches, either way. */
export const LAST_MS = 8.64e15;

/**
 * A Date with digits finer than a millisecond, which keys, shuffles and saves keep. Date's own methods do not see them.
 * Its constructor is Date's, since libraries copy a date by calling that.
 */
export class Timestamp extends Date {
  /** Nanoseconds past the millisecond. Setting the milliseconds clears them. */
  readonly nanos: number = 0;

  static fromEpochNanoseconds(nanoseconds: bigint): Date {
    return dateOf(nanoseconds, 1_000_000n);
  }

  /** Nanoseconds since 1970, of any date. */
  static epochNanoseconds(date: Date): bigint {
    return BigInt(date.getTime()) * 1_000_000n + BigInt(nanosOf(date));
  }

  /** ISO 8601, with six or nine digits after the point where it has them. */
  override toJSON(): string {
    const text = super.toJSON();
    if (!text || this.nanos === 0) return text;
    return `${text.slice(0, -1)}${String(this.nanos).padStart(6, "0").replace(/000$/, "")}Z`;
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toJSON() ?? String(this);
  }
}

// `setHours(0, 0, 0, 0)` must give the start of the day, or records would not group by it. The numbers are where each
// method takes milliseconds.
for (const [unit, position] of Object.entries({ Time: 0, Milliseconds: 0, Seconds: 1, Minutes: 2, Hours: 3 })) {
  for (const name of [`set${unit}`, `setUTC${unit}`].filter((name) => name in Date.prototype)) {
    const inherited = Reflect.get(Date.prototype, name);
    function set(this: { nanos: number }, ...parts: number[]): number {
      if (parts.length > position) this.nanos = 0;
      return inherited.apply(this, parts);
    }
    Object.defineProperty(Timestamp.prototype, name, { value: set, writable: true, configurable: true });
  }
}

export const nanosOf = (date: Date): number => (date instanceof Timestamp ? date.nanos : 0);

/** A plain Date, unless it has `nanos`. */
export function dateAt(milliseconds: number, nanos: number): Date {
  if (nanos === 0) return new Date(milliseconds);
  const date: Date & { nanos: number } = new Timestamp(milliseconds);
  date.nanos = nanos;
  return date;
}

/** The date `count` units after 1970, where `perMs` of them make a millisecond. */
export function dateOf(count: bigint, perMs: bigint): Date {
  const rest = Number(count % perMs) * (NANOS_PER_MS / Number(perMs));
  const whole = Number(count / perMs);
  return rest < 0 ? dateAt(whole - 1, rest + NANOS_PER_MS) : dateAt(whole, rest);
}

/** PostgreSQL and DuckDB write their infinities as the extremes of 64 bits, which in nanoseconds look like dates. */
export const isInfinite = (count: bigint): boolean =>
  count === 0x7fffffffffffffffn || count === -0x7fffffffffffffffn || count === -0x8000000000000000n;
