// A radix sort. An item is 16 bytes: the two words of a key that are being sorted on, and the key's position.
import { at, put } from "./words";

const INSERTION_SORT_LIMIT = 20;

/** Compares from the word `depth` on. No key is a prefix of another. */
function compare(words: usize, offsets: usize, a: i32, b: i32, depth: i32): i32 {
  const end = at(offsets, a + 1);
  for (let i = at(offsets, a) + depth, j = at(offsets, b) + depth; i < end; i++, j++) {
    const x = <u32>at(words, i);
    const y = <u32>at(words, j);
    if (x !== y) return x < y ? -1 : 1;
  }
  return 0;
}

function prefixOf(words: usize, offsets: usize, key: i32, depth: i32): u64 {
  const start = at(offsets, key) + depth;
  const second = start + 1 < at(offsets, key + 1) ? <u32>at(words, start + 1) : 0;
  return ((<u64>at(words, start)) << 32) | second;
}

function insertionSort(words: usize, offsets: usize, from: usize, to: usize, depth: i32): void {
  for (let next = from + 16; next < to; next += 16) {
    const item = v128.load(next);
    const prefix = load<u64>(next);
    let hole = next;
    for (; hole > from; hole -= 16) {
      const other = load<u64>(hole - 16);
      if (other < prefix) break;
      if (other === prefix && compare(words, offsets, load<i32>(hole - 8), i32x4.extract_lane(item, 2), depth + 2) <= 0)
        break;
      v128.store(hole, v128.load(hole - 16));
    }
    v128.store(hole, item);
  }
}

/** Deals some items out by the highest bits in which they differ, and leaves the ranges that need more on `stack`. */
function sortRange(
  words: usize,
  offsets: usize,
  from: usize,
  to: usize,
  depth: i32,
  spare: usize,
  counts: usize,
  stack: usize,
): usize {
  let least = <u64>-1;
  let most: u64 = 0;
  let descents = 0;
  for (let item = from, previous: u64 = 0; item < to; item += 16) {
    const prefix = load<u64>(item);
    least = min(least, prefix);
    most = max(most, prefix);
    descents |= <i32>(prefix < previous);
    previous = prefix;
  }
  const isLong = at(offsets, load<i32>(from, 8)) + depth + 2 < at(offsets, load<i32>(from, 8) + 1);
  if (least === most) {
    // No key is a prefix of another, so if one of these ends here then all do, and they are equal.
    if (!isLong) return stack;
    for (let item = from; item < to; item += 16)
      store<u64>(item, prefixOf(words, offsets, load<i32>(item, 8), depth + 2));
    return push(stack, from, to, depth + 2);
  }
  if (descents === 0) {
    // They are in order, but for ties.
    for (let first = from, item = from + 16; first < to; first = item, item += 16) {
      while (item < to && load<u64>(item) === load<u64>(first)) item += 16;
      stack = finish(words, offsets, first, item, depth, stack);
    }
    return stack;
  }
  const bits = min(11, 29 - <i32>clz(<u32>(to - from) >> 3) + 1);
  const shift = <u64>max(0, 64 - <i32>clz(most - least) - bits);
  const buckets = <i32>((most - least) >> shift) + 1;
  memory.fill(counts, 0, (<usize>buckets) << 2);
  for (let item = from; item < to; item += 16) {
    const bucket = <i32>((load<u64>(item) - least) >> shift);
    put(counts, bucket, at(counts, bucket) + 16);
  }
  for (let bucket = 0, start = 0; bucket < buckets; bucket++) {
    const size = at(counts, bucket);
    put(counts, bucket, start);
    start += size;
  }
  for (let item = from; item < to; item += 16) {
    const bucket = <i32>((load<u64>(item) - least) >> shift);
    v128.store(spare + at(counts, bucket), v128.load(item));
    put(counts, bucket, at(counts, bucket) + 16);
  }
  memory.copy(from, spare, to - from);
  for (let bucket = 0, first = from; bucket < buckets; bucket++) {
    const end = from + at(counts, bucket);
    stack = finish(words, offsets, first, end, depth, stack);
    first = end;
  }
  return stack;
}

function push(stack: usize, from: usize, to: usize, depth: i32): usize {
  v128.store(stack, i32x4(<i32>from, <i32>to, depth, 0));
  return stack + 16;
}

function finish(words: usize, offsets: usize, from: usize, to: usize, depth: i32, stack: usize): usize {
  if (to - from > 16 * INSERTION_SORT_LIMIT) return push(stack, from, to, depth);
  if (to - from > 16) insertionSort(words, offsets, from, to, depth);
  return stack;
}

/**
 * Puts the keys' positions in `order`: by partition and then, if it `sorts`, stably by key. `order` holds each key's
 * partition to begin with. `ends`, which is all zeros, gets where each partition ends. `stack` has a byte for each key.
 */
export function sort(
  words: usize,
  offsets: usize,
  count: i32,
  order: usize,
  partitions: i32,
  ends: usize,
  sorts: i32,
  items: usize,
  spare: usize,
  counts: usize,
  stack: usize,
): void {
  for (let i = 0; i < count; i++) put(ends, at(order, i), at(ends, at(order, i)) + 1);
  for (let partition = 0, start = 0; partition < partitions; partition++) {
    const size = at(ends, partition);
    put(ends, partition, start);
    start += size;
  }
  for (let i = 0; i < count; i++) {
    const place = at(ends, at(order, i));
    put(ends, at(order, i), place + 1);
    store<u64>(items + ((<usize>place) << 4), prefixOf(words, offsets, i, 0));
    store<i32>(items + ((<usize>place) << 4), i, 8);
  }
  for (let partition = 0, from = items; sorts !== 0 && partition < partitions; partition++) {
    const to = items + ((<usize>at(ends, partition)) << 4);
    for (let top = finish(words, offsets, from, to, 0, stack); top > stack; ) {
      top -= 16;
      top = sortRange(words, offsets, load<usize>(top), load<usize>(top, 4), load<i32>(top, 8), spare, counts, top);
    }
    from = to;
  }
  for (let i = 0; i < count; i++) put(order, i, load<i32>(items + ((<usize>i) << 4), 8));
}

/** Notes where in `order` each different key starts, and where the last ends. Returns how many there are. */
export function group(words: usize, offsets: usize, order: usize, count: i32, starts: usize): i32 {
  let groups = 0;
  for (let i = 0; i < count; i++) {
    put(starts, groups, i);
    groups += <i32>(i === 0 || compare(words, offsets, at(order, i - 1), at(order, i), 0) !== 0);
  }
  put(starts, groups, count);
  return groups;
}

/** Copies keys into an order. Neither loop waits for the other's cache misses. `starts` is room for an integer each. */
export function gather(
  words: usize,
  offsets: usize,
  order: usize,
  count: i32,
  starts: usize,
  out: usize,
  outOffsets: usize,
): void {
  put(outOffsets, 0, 0);
  for (let i = 0, end = 0; i < count; i++) {
    const start = at(offsets, at(order, i));
    end += at(offsets, at(order, i) + 1) - start;
    put(starts, i, start);
    put(outOffsets, i + 1, end);
  }
  for (let i = 0; i < count; i++) {
    let from = words + ((<usize>at(starts, i)) << 2);
    let to = out + ((<usize>at(outOffsets, i)) << 2);
    const end = out + ((<usize>at(outOffsets, i + 1)) << 2);
    v128.store(to, v128.load(from));
    for (to += 16; to < end; to += 16) {
      from += 16;
      v128.store(to, v128.load(from));
    }
  }
}
