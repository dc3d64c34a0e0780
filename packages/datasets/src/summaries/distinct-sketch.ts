// Counts different values in bounded memory: by their hashes while they are few, and then with a HyperLogLog.
import { isFields, valuesAt } from "@heddle/storage/internal";
import { VectorBuilder } from "../records/columns/vector-builder.js";
import { keyEncoder } from "../records/keys/key-encoder.js";
import { KeyList, type Keys } from "../records/keys/key-list.js";
import type { Folding } from "./folds.js";
import { present, type Rows, realVector } from "./vectors.js";

/** The standard error is 1.04 over its root, or 0.81%. */
const REGISTERS = 2 ** 14;
/** Up to this many values are counted one by one. */
export const MOST_EXACT = 2048;

/** Hashes, each a register and 32 bits more; or for each register, the most leading zeros of those bits, plus one. */
export type Sketch = Set<number> | Uint8Array;

function mixed(hash: number): number {
  const half = Math.imul(hash ^ (hash >>> 16), 0x21f0aaad);
  const most = Math.imul(half ^ (half >>> 15), 0x735a2d97);
  return most ^ (most >>> 15);
}

export function hashesOf({ count, words, offsets }: Keys): Float64Array {
  const hashes = new Float64Array(count);
  for (let key = 0; key < count; key++) {
    let register = 1;
    let bits = 2;
    for (let at = offsets[key]!; at < offsets[key + 1]!; at++) {
      register = mixed(register ^ words[at]!);
      bits = mixed(bits + Math.imul(words[at]!, 0x9e3779b1) + register);
    }
    hashes[key] = (register & (REGISTERS - 1)) * 2 ** 32 + (bits >>> 0);
  }
  return hashes;
}

function add(sketch: Sketch, hash: number): Sketch {
  if (sketch instanceof Set)
    return sketch.add(hash).size > MOST_EXACT ? [...sketch].reduce<Sketch>(add, new Uint8Array(REGISTERS)) : sketch;
  const register = (hash / 2 ** 32) | 0;
  sketch[register] = Math.max(sketch[register]!, Math.clz32(hash) + 1);
  return sketch;
}

/** Ertl's estimator, which needs no table of biases. Its term for the empty registers is a series. */
function estimate(registers: Uint8Array): number {
  const empty = registers.filter((rank) => rank === 0).length / REGISTERS;
  let sum = registers.reduce((total, rank) => (rank > 0 ? total + 2 ** -rank : total), REGISTERS * empty);
  for (let power = empty * empty, weight = REGISTERS; power > 0 && power < 1; power *= power, weight *= 2)
    sum += power * weight;
  return Math.max(MOST_EXACT + 1, Math.round(REGISTERS ** 2 / (2 * Math.LN2 * sum)));
}

const copy = new VectorBuilder();

/** Some rows as keys, which are valid until the next are encoded. */
export function keysIn({ source, rows }: Rows): Keys {
  if (rows.length === 0) return new KeyList();
  // The encoder takes only a vector whose rows are its own, as those of a copy without fields are.
  copy.clear();
  if (!isFields(source)) copy.append(source, rows);
  return keyEncoder.encode(isFields(source) ? realVector(valuesAt(source, rows)) : copy.vector, rows.length);
}

export const DISTINCT: Folding<number, Sketch> = {
  take(values, groups) {
    const found = present(values, groups);
    return { values: hashesOf(keysIn(found)), groups: found.groups };
  },
  start: () => new Set(),
  add,
  merge(a, b) {
    if (b instanceof Set) return [...b].reduce<Sketch>(add, a);
    if (a instanceof Set) return [...a].reduce<Sketch>(add, b);
    return a.map((rank, register) => Math.max(rank, b[register]!));
  },
  result: (sketch) => (sketch instanceof Set ? sketch.size : estimate(sketch)),
};
