// The inner loops of reading Parquet pages, in AssemblyScript. Each checks what it reads against the end that it is
// given, so damage makes it return false or -1, and never reaches memory beyond a piece's slack.

const LARGEST_SAFE: i64 = 9007199254740991;
const LAST_MS: i64 = 8640000000000000;
const DAY_MS: i64 = 86400000;
const JULIAN_1970: i64 = 2440588;

function copyBack(out: usize, distance: usize, count: usize): void {
  const source = out - distance;
  let done: usize = 0;
  // A short pattern is doubled until it can be copied sixteen bytes at a time.
  for (; distance < 16 && done < count; done += distance, distance <<= 1) v128.store(out + done, v128.load(source));
  for (; done < count; done += 16) v128.store(out + done, v128.load(out + done - distance));
}

/** Whether the bytes are a Snappy block of exactly `size` bytes. */
export function unsnappy(from: usize, length: usize, to: usize, size: usize): bool {
  const end = from + length;
  const full = to + size;
  let declared: usize = 0;
  for (let shift: usize = 0; ; shift += 7) {
    if (from >= end || shift > 28) return false;
    const byte = load<u8>(from++) as usize;
    declared |= (byte & 127) << shift;
    if (byte < 128) break;
  }
  let out = to;
  while (from < end) {
    const tag = load<u8>(from) as usize;
    let count = (tag >> 2) + 1;
    if ((tag & 3) === 0) {
      from++;
      if (count <= 16) v128.store(out, v128.load(from));
      else {
        const width = count > 60 ? count - 60 : 0;
        if (width > 0) count = ((load<u32>(from) as usize) & ((0xffffffff as usize) >> (32 - 8 * width))) + 1;
        from += width;
        if (from > end || count > end - from || count > full - out) return false;
        memory.copy(out, from, count);
      }
      from += count;
    } else {
      let distance: usize;
      if ((tag & 3) !== 3) {
        // Which of the two short forms comes next cannot be predicted, so both are worked out.
        const next = load<u16>(from, 1) as usize;
        distance = select<usize>(((tag & 224) << 3) | (next & 255), next, tag & 1);
        count = select<usize>(((tag >> 2) & 7) + 4, count, tag & 1);
        from += 1 + (tag & 3);
      } else {
        distance = load<u32>(from, 1) as usize;
        from += 5;
      }
      if (distance > out - to) return false;
      if (count <= 16 && distance >= count) v128.store(out, v128.load(out - distance));
      else if (distance === 0 || count > full - out) return false;
      else copyBack(out, distance, count);
    }
    out += count;
    if (out > full) return false;
  }
  return from === end && out === full && declared === size;
}

// A reader of Parquet's mixture of repeated and bit-packed runs has this state, in 96 bytes.
const NEXT = 0;
const END = 4;
const WIDTH = 8;
/** How many values the current run still has. */
const LEFT = 12;
/** The value of a repeated run, or -1 in a packed one. */
const REPEATED = 16;
/** How many values of a packed run's current group of eight have been read. */
const TAKEN = 20;
/** For each half of a group, where each value's bytes are, and what moves its bits to the top of a lane. */
const SHUFFLES = 32;
const FACTORS = 64;
const WIDEST_IN_LANES: u32 = 25;

/** With `packed` above zero, the bytes are one packed run of that many values, without a header. */
export function openRuns(state: usize, from: usize, end: usize, width: u32, packed: u32): void {
  store<u32>(state, from, NEXT);
  store<u32>(state, end, END);
  store<u32>(state, width, WIDTH);
  store<u32>(state, packed, LEFT);
  store<i32>(state, width === 0 ? 0 : -1, REPEATED);
  store<u32>(state, 0, TAKEN);
  for (let lane: u32 = 0; lane < 8; lane++) {
    const bit = lane * width - (lane < 4 ? 0 : (4 * width) & ~7);
    store<u32>(state + 4 * lane, 0x03020100 + 0x01010101 * (bit >> 3), SHUFFLES);
    store<u32>(state + 4 * lane, 1 << (32 - width - (bit & 7)), FACTORS);
  }
}

function startRun(state: usize): bool {
  let next = load<u32>(state, NEXT);
  const end = load<u32>(state, END);
  const width = load<u32>(state, WIDTH);
  let header: u32 = 0;
  for (let shift: u32 = 0; ; shift += 7) {
    if (next >= end || shift > 28) return false;
    const byte = load<u8>(next++) as u32;
    header |= (byte & 127) << shift;
    if (byte < 128) break;
  }
  const isPacked = (header & 1) !== 0;
  let value: i32 = width === 0 ? 0 : -1;
  if (!isPacked && width > 0) {
    const bytes = (width + 7) >> 3;
    value = load<u32>(next) & ((0xffffffff as u32) >> (32 - 8 * bytes));
    next += bytes;
    if (next > end || value < 0) return false;
  }
  store<u32>(state, next, NEXT);
  store<u32>(state, isPacked ? (header >> 1) << 3 : header >> 1, LEFT);
  store<i32>(state, value, REPEATED);
  return true;
}

function unpack(state: usize, count: u32, to: usize): bool {
  const width = load<u32>(state, WIDTH);
  let next = load<u32>(state, NEXT);
  let taken = load<u32>(state, TAKEN);
  if (next + (((taken + count) * width + 7) >> 3) > load<u32>(state, END)) return false;
  const mask = ((1 as u64) << width) - 1;
  const full = to + 4 * count;
  while (to < full) {
    if (taken === 0 && width <= WIDEST_IN_LANES) {
      const lowBytes = v128.load(state, SHUFFLES);
      const highBytes = v128.load(state + 16, SHUFFLES);
      const lowFactors = v128.load(state, FACTORS);
      const highFactors = v128.load(state + 16, FACTORS);
      for (; to + 32 <= full; to += 32, next += width) {
        const low = i32x4.mul(i8x16.swizzle(v128.load(next), lowBytes), lowFactors);
        const high = i32x4.mul(i8x16.swizzle(v128.load(next + (width >> 1)), highBytes), highFactors);
        v128.store(to, i32x4.shr_u(low, 32 - width));
        v128.store(to, i32x4.shr_u(high, 32 - width), 16);
      }
      if (to === full) break;
    }
    const bit = taken * width;
    store<u32>(to, ((load<u64>(next + (bit >> 3)) >> (bit & 7)) & mask) as u32);
    to += 4;
    taken = (taken + 1) & 7;
    if (taken === 0) next += width;
  }
  store<u32>(state, next, NEXT);
  store<u32>(state, taken, TAKEN);
  return true;
}

/** Reads `count` values as integers of 32 bits. False if there are fewer, or if one is not below `limit`. */
export function readRuns(state: usize, count: u32, to: usize, limit: u32): bool {
  const full = to + 4 * count;
  for (let out = to; out < full; ) {
    if (load<u32>(state, LEFT) === 0 && !startRun(state)) return false;
    const some = min<u32>(load<u32>(state, LEFT), ((full - out) >> 2) as u32);
    const value = load<i32>(state, REPEATED);
    if (value >= 0) for (let i: u32 = 0; i < some; i += 4) v128.store(out + 4 * i, i32x4.splat(value));
    else if (!unpack(state, some, out)) return false;
    store<u32>(state, load<u32>(state, LEFT) - some, LEFT);
    out += 4 * some;
  }
  let largest = i32x4.splat(0);
  v128.store(full, largest);
  for (let at = to; at < full; at += 16) largest = i32x4.max_u(largest, v128.load(at));
  return count === 0 || i32x4.all_true(i32x4.lt_u(largest, i32x4.splat(limit)));
}

/** Passes over `count` definition levels, if it is plain at a glance that none stands for a null. */
export function skipPresent(state: usize, count: u32): bool {
  if (load<u32>(state, LEFT) === 0 && !startRun(state)) return false;
  if (load<i32>(state, REPEATED) !== 1 || load<u32>(state, LEFT) < count) return false;
  store<u32>(state, load<u32>(state, LEFT) - count, LEFT);
  return true;
}

/** Turns definition levels into each row's place among the values, or -1, and counts the values. */
export function placeRows(rows: usize, count: u32): i32 {
  let present = 0;
  for (const end = rows + 4 * count; rows < end; rows += 4) {
    const level = load<i32>(rows);
    store<i32>(rows, present | (level - 1));
    present += level;
  }
  return present;
}

/** Replaces each row's place with the code in that place. */
export function placeCodes(rows: usize, count: u32, codes: usize): void {
  for (const end = rows + 4 * count; rows < end; rows += 4) {
    const place = load<i32>(rows);
    store<i32>(rows, load<i32>(codes + 4 * max(place, 0)) | (place >> 31));
  }
}

/** Relies on the zeros that `readRuns` leaves after the codes. */
export function gather(codes: usize, count: u32, dictionary: usize, to: usize): void {
  for (const end = codes + 4 * count; codes < end; codes += 16, to += 32) {
    store<u64>(to, load<u64>(dictionary + (load<u32>(codes) << 3)));
    store<u64>(to, load<u64>(dictionary + (load<u32>(codes, 4) << 3)), 8);
    store<u64>(to, load<u64>(dictionary + (load<u32>(codes, 8) << 3)), 16);
    store<u64>(to, load<u64>(dictionary + (load<u32>(codes, 12) << 3)), 24);
  }
}

/**
 * Finds `count` byte arrays, and gives the bytes that they take, or -1. It clears their lengths, so that the whole is
 * UTF-8 exactly if each of them is.
 */
export function findTexts(from: usize, end: usize, count: u32, starts: usize, ends: usize): i32 {
  let at = from;
  for (let i: u32 = 0; i < count; i++) {
    const length = load<u32>(at) as usize;
    if (at + 4 > end || length > end - at - 4) return -1;
    store<u32>(at, 0);
    store<u32>(starts + 4 * i, at + 4 - from);
    at += 4 + length;
    store<u32>(ends + 4 * i, at - from);
  }
  return (at - from) as i32;
}

// From stored values to doubles. Each gives false if a double cannot stand for one of them.

export function int32(from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i += 2)
    v128.store(to + 8 * i, f64x2.convert_low_i32x4_s(v128.load64_zero(from + 4 * i)));
  return true;
}

export function uint32(from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i++) store<f64>(to + 8 * i, load<u32>(from + 4 * i) as f64);
  return true;
}

export function float(from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i++) store<f64>(to + 8 * i, load<f32>(from + 4 * i) as f64);
  return true;
}

export function double(from: usize, count: u32, to: usize): bool {
  memory.copy(to, from, 8 * count);
  return true;
}

function int64sFrom(least: i64, from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i++) {
    const value = load<i64>(from + 8 * i);
    if (((value - least) as u64) > ((LARGEST_SAFE - least) as u64)) return false;
    store<f64>(to + 8 * i, value as f64);
  }
  return true;
}

export function int64(from: usize, count: u32, to: usize): bool {
  return int64sFrom(-LARGEST_SAFE, from, count, to);
}

export function uint64(from: usize, count: u32, to: usize): bool {
  return int64sFrom(0, from, count, to);
}

export function bigEndian(from: usize, count: u32, to: usize, width: u32): bool {
  for (let i: u32 = 0; i < count; i++, from += width) {
    let value = load<i8>(from) as i64;
    for (let byte: u32 = 1; byte < width; byte++) {
      value = (value << 8) | (load<u8>(from + byte) as i64);
      if (abs(value) > LARGEST_SAFE) return false;
    }
    store<f64>(to + 8 * i, value as f64);
  }
  return true;
}

export function days(from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i++) {
    const ms = (load<i32>(from + 4 * i) as i64) * DAY_MS;
    if (abs(ms) > LAST_MS) return false;
    store<f64>(to + 8 * i, ms as f64);
  }
  return true;
}

export function instants(from: usize, count: u32, to: usize, perMs: i32): bool {
  for (let i: u32 = 0; i < count; i++) {
    const units = load<i64>(from + 8 * i);
    const ms = units / perMs;
    if (ms * perMs !== units || ms > LAST_MS || ms < -LAST_MS) return false;
    store<f64>(to + 8 * i, ms as f64);
  }
  return true;
}

export function int96(from: usize, count: u32, to: usize): bool {
  for (let i: u32 = 0; i < count; i++, from += 12) {
    const nanos = load<i64>(from);
    const ms = ((load<i32>(from, 8) as i64) - JULIAN_1970) * DAY_MS + nanos / 1000000;
    if (nanos % 1000000 !== 0 || abs(ms) > LAST_MS) return false;
    store<f64>(to + 8 * i, ms as f64);
  }
  return true;
}

export function divide(at: usize, count: u32, by: f64): void {
  for (const end = at + 8 * count; at < end; at += 16) v128.store(at, f64x2.div(v128.load(at), f64x2.splat(by)));
}
