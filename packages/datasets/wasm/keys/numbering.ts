// Gives each different key a number.
import { at, put } from "./words";

/** Stands where a short key's first word would. No tag is this large. */
const LONG = -1;
const LOOK_AHEAD = 128;

function mix(mixed: u64, more: u64): u64 {
  // biome-ignore lint/correctness/noPrecisionLoss: it is a 64-bit integer
  const product = (mixed ^ more) * 0x9e3779b97f4a7c15;
  return product ^ (product >>> 32);
}

/** Up to four words, and zeros after them. */
function fourFrom(words: usize, start: i32, length: i32): v128 {
  return v128.and(v128.load(words + ((<usize>start) << 2)), i32x4.gt_s(i32x4.splat(length), i32x4(0, 1, 2, 3)));
}

function digestOf(words: usize, start: i32, length: i32, seed: u64): i32 {
  let mixed = seed;
  for (let i = 0; i < length; i += 4) {
    const four = fourFrom(words, start + i, length - i);
    mixed = mix(mix(mixed, i64x2.extract_lane(four, 0)), i64x2.extract_lane(four, 1));
  }
  return <i32>(mix(mixed, 0) >>> 32);
}

function areSame(a: usize, i: i32, b: usize, j: i32, length: i32): bool {
  for (; length > 0; length -= 4, i += 4, j += 4)
    if (v128.any_true(v128.xor(fourFrom(a, i, length), fourFrom(b, j, length)))) return false;
  return true;
}

function homeOf(summary: v128, seed: u64, mask: usize): usize {
  return <usize>(mix(mix(seed, i64x2.extract_lane(summary, 0)), <u32>i32x4.extract_lane(summary, 2)) >>> 32) & mask;
}

/**
 * Numbers keys in the order that they are first met, and returns how many there then are. A slot is a key's summary
 * and its number plus one. A key of up to three words is its own summary, and a longer key's is its hash; the slot then has where its words are.
 * `mask` is the table's size in bytes, less one slot. With `adds` 0, an unknown key's number is -1.
 */
export function place(
  slots: usize,
  mask: usize,
  seed: i32,
  known: usize,
  knownOffsets: usize,
  size: i32,
  words: usize,
  offsets: usize,
  count: i32,
  summaries: usize,
  numbers: usize,
  firsts: usize,
  adds: i32,
): i32 {
  for (let first = 0; first < count; first += LOOK_AHEAD) {
    const last = min(count, first + LOOK_AHEAD);
    for (let i = first; i < last; i++) {
      const start = at(offsets, i);
      const length = at(offsets, i + 1) - start;
      let summary = fourFrom(words, start, length);
      if (length > 3) summary = i32x4(LONG, digestOf(words, start, length, <u64>seed), 0, 0);
      const home = homeOf(summary, <u64>seed, mask);
      v128.store(summaries + ((<usize>(i - first)) << 4), i32x4.replace_lane(summary, 3, <i32>home));
    }
    // Back to back like this, the cache misses overlap.
    let touched = 0;
    for (let summary = summaries + ((<usize>(last - first)) << 4); summary > summaries; summary -= 16)
      touched ^= load<i32>(slots + load<usize>(summary - 4));
    store<i32>(summaries, touched, LOOK_AHEAD << 4);
    for (let i = first; i < last; i++) {
      const summary = v128.load(summaries + ((<usize>(i - first)) << 4));
      let number = -1;
      for (let home = <usize>i32x4.extract_lane(summary, 3); ; home = (home + 16) & mask) {
        const slot = v128.load(slots + home);
        number = i32x4.extract_lane(slot, 3) - 1;
        const same = i32x4.bitmask(i32x4.eq(slot, summary));
        const isLong = i32x4.extract_lane(summary, 0) === LONG;
        if (!isLong && (same & 7) === 7) break;
        if (isLong && (same & 3) === 3) {
          const start = at(offsets, i);
          if (areSame(words, start, known, i32x4.extract_lane(slot, 2), at(offsets, i + 1) - start)) break;
        } else if (number < 0) {
          if (adds === 0) break;
          number = size++;
          let end = at(knownOffsets, number);
          v128.store(slots + home, i32x4.replace_lane(summary, 3, size));
          if (isLong) store<i32>(slots + home, end, 8);
          for (let word = at(offsets, i); word < at(offsets, i + 1); word++) put(known, end++, at(words, word));
          put(knownOffsets, size, end);
          store<i32>(firsts, i);
          firsts += 4;
          break;
        }
      }
      put(numbers, i, number);
    }
  }
  return size;
}

/** Moves every slot to a larger table, which is empty. */
export function rehash(old: usize, oldEnd: usize, slots: usize, mask: usize, seed: i32): void {
  for (; old < oldEnd; old += 16) {
    if (load<i32>(old, 12) === 0) continue;
    const slot = v128.load(old);
    let home = homeOf(load<i32>(old) === LONG ? i32x4.replace_lane(slot, 2, 0) : slot, <u64>seed, mask);
    while (load<i32>(slots + home, 12) !== 0) home = (home + 16) & mask;
    v128.store(slots + home, slot);
  }
}

/** As `place`, with no table, for keys that rise from the last known one. Returns -1, with nothing added, if they do not. */
export function follow(
  known: usize,
  knownOffsets: usize,
  size: i32,
  words: usize,
  offsets: usize,
  count: i32,
  numbers: usize,
  firsts: usize,
): i32 {
  for (let i = 0; i < count; i++) {
    const start = at(offsets, i);
    const end = at(offsets, i + 1);
    let word = size > 0 ? start : end + 1;
    for (let other = size > 0 ? at(knownOffsets, size - 1) : 0; word < end; word++, other++) {
      if (<u32>at(words, word) < <u32>at(known, other)) return -1;
      if (at(words, word) !== at(known, other)) break;
    }
    if (word !== end) {
      let to = at(knownOffsets, size++);
      for (word = start; word < end; word++) put(known, to++, at(words, word));
      put(knownOffsets, size, to);
      store<i32>(firsts, i);
      firsts += 4;
    }
    put(numbers, i, size - 1);
  }
  return size;
}
