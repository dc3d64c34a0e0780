// Hashes that are the same in every process.
import { at, put } from "./words";

/** As `hashWords` in `order.ts`. */
function hashOf(words: usize, start: i32, end: i32, seed: i32): i32 {
  let hash = seed;
  for (let i = start; i < end; i++) {
    hash = (hash ^ at(words, i)) * 0x9e3779b1;
    hash ^= hash >>> 15;
  }
  hash *= 0x85ebca6b;
  return hash ^ (hash >>> 13);
}

/** The partition that each key belongs to. */
export function hash(words: usize, offsets: usize, count: i32, partitions: u32, out: usize): void {
  for (let i = 0; i < count; i++) {
    const value = hashOf(words, at(offsets, i), at(offsets, i + 1), 1);
    put(out, i, <i32>((<u64>(<u32>value) * partitions) >> 32));
  }
}

/**
 * A Bloom filter of `2 ** (32 - shift)` words, with three bits of one word for each key. With `rows` 0 this adds the
 * keys. Otherwise it notes there the positions of those that it may have, and returns how many they are.
 */
export function sift(filter: usize, shift: i32, words: usize, offsets: usize, count: i32, rows: usize): i32 {
  let passed = 0;
  for (let i = 0; i < count; i++) {
    const value = hashOf(words, at(offsets, i), at(offsets, i + 1), 2);
    const word = <i32>(<u32>(value * 0x9e3779b1) >> shift);
    const mask = (1 << value) | (1 << (value >>> 5)) | (1 << (value >>> 10));
    if (rows === 0) put(filter, word, at(filter, word) | mask);
    else {
      put(rows, passed, i);
      passed += <i32>((at(filter, word) & mask) === mask);
    }
  }
  return passed;
}
