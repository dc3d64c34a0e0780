// Keys in bulk, in AssemblyScript. `src/records/keys/key-writer.ts` describes their encoding. Key `i` is the words from
// `offsets[i]` up to `offsets[i + 1]`.

const LITERAL = 0;
const DOUBLE = 1;
const TEXT = 2;
const BOOLEAN = 3;
const FALSE_TAG = 3;
const STRING_TAG = 8;
const SIGN: u64 = (<u64>1) << 63;
/** Stands where a short key's first word would. No tag is this large. */
const LONG = -1;
const LOOK_AHEAD = 128;
const INSERTION_SORT_LIMIT = 20;

function at(array: usize, index: i32): i32 {
  return load<i32>(array + ((<usize>index) << 2));
}

function put(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((<usize>index) << 2), value);
}

function writeUnit(out: usize, unit: u32): usize {
  if (unit < 0x7f) {
    store<u8>(out, unit + 1);
    return out + 1;
  }
  if (unit >= 0x4000) store<u8>(out++, 0xc0);
  store<u8>(out, unit < 0x4000 ? 0x80 | (unit >> 8) : unit >> 8);
  store<u8>(out, unit, 1);
  return out + 2;
}

function writeUtf8(out: usize, from: usize, end: usize): usize {
  while (from < end) {
    let point = <u32>load<u8>(from++);
    if (point >= 0x80) {
      let more = <i32>clz(~(point << 24)) - 1;
      point &= 0x3f >> more;
      for (; more > 0; more--) point = (point << 6) | (load<u8>(from++) & 0x3f);
    }
    if (point > 0xffff) out = writeUnit(out, 0xd7c0 + (point >> 10));
    out = writeUnit(out, point > 0xffff ? 0xdc00 | (point & 0x3ff) : point);
  }
  return out;
}

/**
 * Encodes a key from each row of some columns. A part is four integers: its kind and what that needs. The last kind is
 * a column of rows, in which -1 stands for a tag and skips some parts. Returns 0 if a key would start past `limit`.
 */
export function encode(parts: usize, partsEnd: usize, count: i32, words: usize, limit: usize, offsets: usize): i32 {
  let out = words;
  for (let row = 0; row < count; row++) {
    if (out > limit) return 0;
    put(offsets, row, <i32>((out - words) >> 2));
    for (let part = parts; part < partsEnd; part += 16) {
      const kind = load<i32>(part);
      const column = load<usize>(part, 4);
      if (kind === TEXT) {
        let from = column + at(load<usize>(part, 8), row);
        const end = column + at(load<usize>(part, 12), row);
        if (out + 2 * (end - from) > limit) return 0;
        store<u8>(out++, STRING_TAG);
        while (from < end) {
          const bytes = v128.load(from);
          const length = min<usize>(end - from, 16);
          if (i8x16.bitmask(i8x16.ge_u(bytes, i8x16.splat(0x7f))) & ((1 << (<i32>length)) - 1)) {
            out = writeUtf8(out, from, end);
            break;
          }
          v128.store(out, i8x16.add(bytes, i8x16.splat(1)));
          from += length;
          out += length;
        }
        store<u8>(out++, 0);
      } else if (kind === DOUBLE) {
        const value = load<f64>(column + ((<usize>row) << 3));
        const bits: u64 = Number.isNaN(value) ? 0x7ff8000000000000 : value === 0 ? 0 : reinterpret<u64>(value);
        store<u8>(out, load<i32>(part, 8));
        store<u64>(out, bswap<u64>(bits ^ (<u64>(<i64>bits >> 63) | SIGN)), 1);
        store<u8>(out, 0, 9);
        out += 10;
      } else if (kind === LITERAL) {
        const length = load<usize>(part, 8);
        for (let i: usize = 0; i < length; i += 8) store<u64>(out + i, load<u64>(column + i));
        out += length;
      } else if (kind === BOOLEAN) {
        store<u8>(out++, FALSE_TAG + <i32>load<f64>(column + ((<usize>row) << 3)));
      } else if (at(column, row) < 0) {
        store<u8>(out++, load<i32>(part, 8));
        part += load<usize>(part, 12) << 4;
      }
    }
    store<u32>(out, 0);
    out = (out + 3) & ~3;
  }
  put(offsets, count, <i32>((out - words) >> 2));
  for (; words < out; words += 16) {
    const bytes = v128.load(words);
    v128.store(words, i8x16.shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
  }
  return 1;
}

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

// An item is 16 bytes: the two words of a key that are being sorted on, and the key's position.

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

function byteAt(words: usize, position: usize): u32 {
  return load<u8>(words + (position ^ 3));
}

/** Turns keys that are well-formed strings back into UTF-8, and notes where each ends. Any other key gives no bytes. */
export function decode(words: usize, offsets: usize, count: i32, bytes: usize, ends: usize): void {
  let out = bytes;
  put(ends, 0, 0);
  for (let i = 0; i < count; i++) {
    let position = (<usize>at(offsets, i)) << 2;
    if (byteAt(words, position) === STRING_TAG) {
      const stored = v128.load(words + position);
      const head = i8x16.shuffle(stored, i8x16.splat(1), 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12, 16);
      // Up to the closing 0 or the first character beyond ASCII, which for most keys is all.
      const plain = <usize>ctz(i8x16.bitmask(i8x16.le_s(head, i8x16.splat(0))) | 0x8000);
      v128.store(out, i8x16.sub(head, i8x16.splat(1)));
      out += plain;
      position += plain + 1;
      for (let byte = byteAt(words, position), high: u32 = 0; byte !== 0; byte = byteAt(words, position)) {
        if (byte === 0xc0) position++;
        let point =
          byte < 0x80
            ? byte - 1
            : ((byteAt(words, position) & (byte < 0xc0 ? 0x3f : 0xff)) << 8) | byteAt(words, position + 1);
        position += byte < 0x80 ? 1 : 2;
        if (point >> 10 === 0x36) {
          high = point;
          continue;
        }
        if (point >> 10 === 0x37) point = ((high - 0xd7c0) << 10) | (point & 0x3ff);
        const more: u32 = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        store<u8>(out++, more === 0 ? point : (0xff80 >> more) | (point >> (6 * more)));
        for (let left = more; left > 0; left--) store<u8>(out++, 0x80 | ((point >> (6 * (left - 1))) & 0x3f));
      }
    }
    put(ends, i + 1, <i32>(out - bytes));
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
