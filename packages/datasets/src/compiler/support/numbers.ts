/** The value of up to 15 digits with perhaps a minus and a point, and NaN for any other text. */
export function decimal(bytes: Uint8Array, start: number, end: number): number {
  const first = bytes[start] === 0x2d ? start + 1 : start;
  if (first >= end || end - first > 15) return Number.NaN;
  let value = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at]! - 0x30;
    if (digit >>> 0 <= 9) value = value * 10 + digit;
    else if (digit === -2 && point < 0 && at > first) point = at;
    else return Number.NaN;
  }
  // Both are exact, so their quotient is the nearest number.
  if (point >= 0) value /= POWERS[end - point - 1]!;
  return first === start ? value : -value;
}

const POWERS = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/** Finds integers much sooner than a Map does, which is given a double as an object. */
export class IntegerIndex {
  /** Each is a key, and its position plus one. */
  readonly slots: Float64Array;
  readonly shift: number;

  constructor(keys: readonly number[]) {
    this.shift = Math.clz32(4 * keys.length + 1);
    this.slots = new Float64Array(2 * 2 ** (32 - this.shift));
    for (const [at, key] of keys.entries()) this.slots.set([key, at + 1], this.#slotOf(key));
  }

  /** -1 for a key that it lacks. */
  find(key: number): number {
    return (this.slots[this.#slotOf(key) + 1]! | 0) - 1;
  }

  #slotOf(key: number): number {
    const { slots } = this;
    let slot = (Math.imul((key | 0) ^ (key / 2 ** 32), 0x9e3779b1) >>> this.shift) << 1;
    while (slots[slot] !== key && slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}
