// The inner loops of writing Parquet pages, in AssemblyScript. Values come in the PLAIN encoding. A `width` is the
// bytes of each, or zero for byte arrays, which begin with their lengths. Whatever writes gives the bytes written.

/** An odd number of well mixed bits: 2^64 over the golden ratio. */
const MIXER: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;
const SNAPPY_BLOCK: usize = 65536;
const SNAPPY_TABLE_BITS: u32 = 14;
/** A shorter run of equal values is packed with its neighbours. */
const LEAST_RUN: u32 = 16;

function putVarint(to: usize, value: usize): usize {
  for (; value >= 128; value >>= 7) store<u8>(to++, value | 128);
  store<u8>(to, value);
  return to + 1;
}

function putLiteral(to: usize, from: usize, count: usize): usize {
  if (count === 0) return to;
  if (count <= 60) store<u8>(to++, (count - 1) << 2);
  else {
    store<u32>(to, (61 << 2) | ((count - 1) << 8));
    to += 3;
  }
  for (let i: usize = 0; i < count; i += 16) v128.store(to + i, v128.load(from + i));
  return to + count;
}

function putCopy(to: usize, distance: usize, count: usize): usize {
  for (; count > 64; count -= 64, to += 3) store<u32>(to, (63 << 2) | 2 | (distance << 8));
  const isNear = ((count - 4 < 8) as i32) & ((distance < 2048) as i32);
  const near = 1 | ((count - 4) << 2) | ((distance >> 8) << 5);
  store<u32>(to, select<usize>(near, 2 | ((count - 1) << 2), isNear) | (distance << 8));
  return to + 3 - isNear;
}

function snappyBlock(from: usize, end: usize, to: usize, table: usize): usize {
  // A smaller block clears a smaller table.
  const bits = min<u32>(max<u32>(32 - clz((end - from) as u32), 8), SNAPPY_TABLE_BITS);
  memory.fill(table, 0, 2 << bits);
  let written = from;
  // The longer that nothing matches, the more bytes are passed over.
  for (let at = from + 1, misses: usize = 32; at + 8 <= end; ) {
    const word = load<u32>(at);
    const slot = table + (((word * 0x9e3779b1) >> (32 - bits)) << 1);
    const earlier = from + (load<u16>(slot) as usize);
    store<u16>(slot, at - from);
    if (load<u32>(earlier) !== word) {
      at += misses++ >> 5;
      continue;
    }
    let count: usize = 4;
    for (let same: usize = 8; same === 8 && at + count < end; count += same)
      same = (ctz(load<u64>(at + count) ^ load<u64>(earlier + count)) >> 3) as usize;
    count = min(count, end - at);
    to = putCopy(putLiteral(to, written, at - written), at - earlier, count);
    at += count;
    written = at;
    misses = 32;
    store<u16>(table + (((load<u32>(at - 1) * 0x9e3779b1) >> (32 - bits)) << 1), at - 1 - from);
  }
  return putLiteral(to, written, end - written);
}

/** `to` needs room for a sixth more than `length`, and `table` for 32 KiB. */
export function snappy(from: usize, length: usize, to: usize, table: usize): usize {
  let out = putVarint(to, length);
  for (const end = from + length; from < end; from += SNAPPY_BLOCK)
    out = snappyBlock(from, min(from + SNAPPY_BLOCK, end), out, table);
  return out - to;
}

/** Packs integers of 32 bits in `bits` each, and fills up the last group of eight with zeros. */
export function pack(from: usize, count: u32, bits: u32, to: usize): usize {
  const length = ((count + 7) >> 3) * bits;
  let out = to;
  let held: u64 = 0;
  let used: u32 = 0;
  for (const end = from + 4 * count; from < end; from += 4) {
    held |= (load<u32>(from) as u64) << used;
    used += bits;
    store<u64>(out, held);
    out += used >> 3;
    held >>= used & ~7;
    used &= 7;
  }
  for (out += 1; out < to + length; out++) store<u8>(out, 0);
  return length;
}

export function repeat(value: u32, count: u32, bits: u32, to: usize): usize {
  const out = putVarint(to, count << 1);
  store<u32>(out, value);
  return out + ((bits + 7) >> 3) - to;
}

function runAt(from: usize, at: u32, end: u32): u32 {
  const value = load<u32>(from + 4 * at);
  let next = at + 1;
  while (next < end && load<u32>(from + 4 * next) === value) next++;
  return next - at;
}

function startsRun(from: usize, at: u32, count: u32): bool {
  if (at + LEAST_RUN > count) return false;
  const isLikely = i32x4.all_true(i32x4.eq(v128.load(from + 4 * at), v128.load(from + 4 * at, 16)));
  return isLikely && runAt(from, at, at + LEAST_RUN) === LEAST_RUN;
}

/** Parquet's mixture of repeated and bit-packed runs. It never takes more than the integers do, and a few bytes. */
export function runs(from: usize, count: u32, bits: u32, to: usize): usize {
  let out = to;
  for (let at: u32 = 0, some: u32 = 0; at < count; at += some) {
    if (startsRun(from, at, count)) {
      some = runAt(from, at, count);
      out += repeat(load<u32>(from + 4 * at), some, bits, out);
    } else {
      for (some = 8; at + some < count && !startsRun(from, at + some, count); ) some += 8;
      out = putVarint(out, (some >> 2) | 1);
      out += pack(from + 4 * at, min(some, count - at), bits, out);
    }
  }
  return out - to;
}

function sizeAt(at: usize, width: usize): usize {
  return width > 0 ? width : 4 + (load<u32>(at) as usize);
}

/** The next eight bytes, or the `left` that there are. */
function wordAt(at: usize, left: usize): u64 {
  return load<u64>(at) & (~(0 as u64) >> (64 - 8 * (min<usize>(left, 8) as u64)));
}

function isSame(a: usize, b: usize, size: usize): bool {
  for (let i: usize = 0; i < size; i += 8) if (wordAt(a + i, size - i) !== wordAt(b + i, size - i)) return false;
  return true;
}

/**
 * Gives each value a code, and writes each new one to `entries`. It gives -1 as soon as they take over `room` bytes.
 * `table` has 2^`bits` slots of eight bytes, which must be more than the entries can be. It ends up with their number.
 */
export function code(
  from: usize,
  count: u32,
  width: usize,
  codes: usize,
  entries: usize,
  room: usize,
  table: usize,
  bits: u32,
): i32 {
  memory.fill(table, 0, 8 << bits);
  const mask: u32 = (1 << bits) - 1;
  let out = entries;
  let next: u32 = 0;
  for (const end = codes + 4 * count; codes < end; codes += 4) {
    const size = sizeAt(from, width);
    const first = wordAt(from, size);
    let hash = (first ^ (first >> 32)) * MIXER;
    for (let i: usize = 8; i < size; i += 8) hash = (rotl(hash, 29) ^ wordAt(from + i, size - i)) * MIXER;
    for (let index = (hash >> (64 - bits)) as u32; ; index = (index + 1) & mask) {
      const slot = table + 8 * index;
      const entry = load<u32>(slot) as usize;
      if (entry === 0) {
        if (out - entries + size > room) return -1;
        for (let i: usize = 0; i < size; i += 16) v128.store(out + i, v128.load(from + i));
        store<u32>(slot, out);
        store<u32>(slot, next++, 4);
        out += size;
      } else if (wordAt(entry, size) !== first || (size > 8 && !isSame(entry, from, size))) continue;
      store<u32>(codes, load<u32>(slot, 4));
      break;
    }
    from += size;
  }
  store<u32>(table, next);
  return (out - entries) as i32;
}

// Each of these writes the least and the greatest value, and gives how many are NaN.

function extremes<T>(from: usize, end: usize, to: usize, least: T, greatest: T): i32 {
  let nans = 0;
  for (; from < end; from += sizeof<T>()) {
    const value = load<T>(from);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (isFloat<T>() && !(value >= least)) nans++;
  }
  store<T>(to, least);
  store<T>(to + sizeof<T>(), greatest);
  return nans;
}

export function extremeInt32s(from: usize, end: usize, to: usize): i32 {
  return extremes<i32>(from, end, to, i32.MAX_VALUE, i32.MIN_VALUE);
}

export function extremeInt64s(from: usize, end: usize, to: usize): i32 {
  return extremes<i64>(from, end, to, i64.MAX_VALUE, i64.MIN_VALUE);
}

export function extremeFloats(from: usize, end: usize, to: usize): i32 {
  return extremes<f32>(from, end, to, f32.POSITIVE_INFINITY, f32.NEGATIVE_INFINITY);
}

export function extremeDoubles(from: usize, end: usize, to: usize): i32 {
  return extremes<f64>(from, end, to, f64.POSITIVE_INFINITY, f64.NEGATIVE_INFINITY);
}

/** Byte arrays are in the order of their bytes. Those of one width are decimals, whose first bit is their sign. */
function precedes(a: usize, b: usize, width: usize): bool {
  if (width > 0 && load<i8>(a) !== load<i8>(b)) return load<i8>(a) < load<i8>(b);
  const shared = min(sizeAt(a, width), sizeAt(b, width));
  for (let i: usize = width > 0 ? 0 : 4; i < shared; i++)
    if (load<u8>(a + i) !== load<u8>(b + i)) return load<u8>(a + i) < load<u8>(b + i);
  return sizeAt(a, width) < sizeAt(b, width);
}

/** Writes the addresses of the least and the greatest of some byte arrays. */
export function extremeBytes(from: usize, end: usize, to: usize, width: usize): void {
  let least = from;
  let greatest = from;
  for (; from < end; from += sizeAt(from, width)) {
    if (precedes(from, least, width)) least = from;
    if (precedes(greatest, from, width)) greatest = from;
  }
  store<u32>(to, least);
  store<u32>(to, greatest, 4);
}
