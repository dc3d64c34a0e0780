// Checks lines of JSON in full and takes some fields out of them, in AssemblyScript. A function that passes over
// something returns the address after it, or zero if it is not valid. None passes a line end.

const TAB: u8 = 0x09;
const LF: u8 = 0x0a;
const CR: u8 = 0x0d;
const SPACE: u8 = 0x20;
const QUOTE: u8 = 0x22;
const PLUS: u8 = 0x2b;
const COMMA: u8 = 0x2c;
const MINUS: u8 = 0x2d;
const POINT: u8 = 0x2e;
const ZERO: u8 = 0x30;
const COLON: u8 = 0x3a;
const OPEN_ARRAY: u8 = 0x5b;
const BACKSLASH: u8 = 0x5c;
const CLOSE_ARRAY: u8 = 0x5d;
const LETTER_E: u8 = 0x65;
const LETTER_U: u8 = 0x75;
const OPEN_OBJECT: u8 = 0x7b;
const CLOSE_OBJECT: u8 = 0x7d;
const LOWER_CASE: u8 = 0x20;

// These are the words as little-endian integers. The first letter of "false" is left out.
const WORD_NULL: u32 = 0x6c6c756e;
const WORD_TRUE: u32 = 0x65757274;
const WORD_ALSE: u32 = 0x65736c61;
const WORD_NAN: u32 = 0x4e614e;
const WORD_INFI: u32 = 0x69666e49;
const WORD_NITY: u32 = 0x7974696e;

// What a row has in a slot. The tags are those of json-lines/slots.ts.
const MISSING: u8 = 1;
const NULL: u8 = 2;
const BOOLEAN: u8 = 4;
const NUMBER: u8 = 8;
const TEXT: u8 = 16;
const OBJECT: u8 = 32;
const DIGITS: u8 = 64;
const SOURCE: u8 = 128;

/** A line that is nested deeper is left to JSON.parse. */
const DEEPEST = 200;
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
const LARGEST_SAFE: u64 = (u64(1) << 53) - 1;

// A slot is a needed field, and slot 0 is the line itself. Each is described by four integers, at these offsets.
const SLOT_BYTES = 16;
const PARENT = 0;
const NAME = 4;
const NAME_LENGTH = 8;
/** The slot after the last one inside it, or zero if its whole value is needed. */
const END = 12;

let slots: usize = 0;
let slotCount = 0;
/** A hash table of the slots by parent and name, in which zero is a gap. */
let table: usize = 0;
let tableMask: u32 = 0;
/** The tag of an integer that a double cannot hold. */
let largeTag: u8 = 0;

let input: usize = 0;
/** The needed strings lie here, one after another. */
let texts: usize = 0;
let textsLength = 0;
/** Each slot has `capacity` doubles here, then as many starts, ends and tags. */
let cells: usize = 0;
let capacity = 0;
let row = 0;

function numberAt(slot: i32, index: i32): usize {
  return cells + 17 * capacity * slot + 8 * index;
}

function startAt(slot: i32, index: i32): usize {
  return cells + capacity * (17 * slot + 8) + 4 * index;
}

function tagAt(slot: i32, index: i32): usize {
  return cells + capacity * (17 * slot + 16) + index;
}

/** Up to eight bytes of a name, as an integer. */
function headOf(name: usize, length: i32): u64 {
  return load<u64>(name) & (length < 8 ? (u64(1) << u64(8 * length)) - 1 : u64(-1));
}

function hashOf(parent: i32, name: usize, length: i32): u32 {
  const tail = length > 8 ? rotl<u64>(load<u64>(name + length - 8), 29) : 0;
  const mixed = (headOf(name, length) ^ tail) + u64(length + (parent << 8));
  return u32(((mixed ^ (mixed >> 32)) * 0x9e3779b1) >> 24);
}

function slotNamed(parent: i32, name: usize, length: i32): i32 {
  let hash = hashOf(parent, name, length);
  while (true) {
    const slot = load<i32>(table + 4 * (hash++ & tableMask));
    if (!slot) return -1;
    const at = slots + SLOT_BYTES * slot;
    if (load<i32>(at, NAME_LENGTH) !== length || load<i32>(at, PARENT) !== parent) continue;
    const known = slots + load<usize>(at, NAME);
    let same = 0;
    while (same < length && headOf(known + same, length - same) === headOf(name + same, length - same)) same += 8;
    if (same >= length) return slot;
  }
}

/** Names are counted from `slotsAt`. `tableSize` is a power of two, and more than `count`. */
export function setSlots(slotsAt: usize, count: i32, tableAt: usize, tableSize: i32, large: u8): void {
  slots = slotsAt;
  slotCount = count;
  table = tableAt;
  tableMask = tableSize - 1;
  largeTag = large;
  memory.fill(table, 0, 4 * tableSize);
  for (let slot = 1; slot < count; slot++) {
    const at = slots + SLOT_BYTES * slot;
    let hash = hashOf(load<i32>(at, PARENT), slots + load<usize>(at, NAME), load<i32>(at, NAME_LENGTH));
    while (load<i32>(table + 4 * (hash & tableMask))) hash++;
    store<i32>(table + 4 * (hash & tableMask), slot);
  }
}

export function startBlock(inputAt: usize, length: i32, textsAt: usize, cellsAt: usize, rowCapacity: i32): void {
  input = inputAt;
  store<u8>(input + length, LF);
  texts = textsAt;
  textsLength = 0;
  cells = cellsAt;
  capacity = rowCapacity;
  row = 0;
}

export function rowCount(): i32 {
  return row;
}

export function textBytes(): i32 {
  return textsLength;
}

function skipSpace(from: usize): usize {
  let at = from;
  while (load<u8>(at) <= SPACE && (load<u8>(at) === SPACE || load<u8>(at) === TAB)) at++;
  return at;
}

function isDigit(at: usize): bool {
  return u32(load<u8>(at)) - ZERO < 10;
}

function skipDigits(from: usize): usize {
  let at = from;
  while (isDigit(at)) at++;
  return at === from ? 0 : at;
}

/** What the four hexadecimal digits at `at` stand for, or -1. */
function unitAt(at: usize): i32 {
  let unit = 0;
  for (let digit = at; digit < at + 4; digit++) {
    const letter = u32(load<u8>(digit) | LOWER_CASE) - 0x61;
    if (!isDigit(digit) && letter >= 6) return -1;
    unit = 16 * unit + (isDigit(digit) ? load<u8>(digit) - ZERO : i32(letter) + 10);
  }
  return unit;
}

/** What a backslash and this letter stand for, or zero. */
function escapedBy(letter: u8): u8 {
  if (letter === QUOTE || letter === BACKSLASH || letter === 0x2f) return letter;
  return letter === 0x6e
    ? LF
    : letter === 0x74
      ? TAB
      : letter === 0x72
        ? CR
        : letter === 0x62
          ? 8
          : letter === 0x66
            ? 12
            : 0;
}

function isEscape(at: usize): bool {
  if (load<u8>(at) !== BACKSLASH) return false;
  return load<u8>(at, 1) === LETTER_U ? unitAt(at + 2) >= 0 : escapedBy(load<u8>(at, 1)) !== 0;
}

/** Whether the last string that was passed has an escape in it. */
let isEscaped: bool = false;

function skipString(quote: usize): usize {
  isEscaped = false;
  let at = quote + 1;
  while (true) {
    const bytes = v128.load(at);
    const special = v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE)), i8x16.eq(bytes, i8x16.splat(BACKSLASH)));
    const found = i8x16.bitmask(v128.or(special, i8x16.lt_u(bytes, i8x16.splat(SPACE))));
    if (!found) {
      at += 16;
      continue;
    }
    at += ctz(found);
    if (load<u8>(at) === QUOTE) return at + 1;
    if (!isEscape(at)) return 0;
    isEscaped = true;
    at += 2;
  }
}

function skipNumber(start: usize): usize {
  const first = start + usize(load<u8>(start) === MINUS);
  let at = load<u8>(first) === ZERO ? first + 1 : skipDigits(first);
  if (!at) {
    if (load<u32>(first) === WORD_INFI && load<u32>(first, 4) === WORD_NITY) return first + 8;
    return (load<u32>(start) & 0xffffff) === WORD_NAN ? start + 3 : 0;
  }
  if (load<u8>(at) === POINT) at = skipDigits(at + 1);
  if (!at || (load<u8>(at) | LOWER_CASE) !== LETTER_E) return at;
  return skipDigits(at + 1 + usize(load<u8>(at, 1) === PLUS || load<u8>(at, 1) === MINUS));
}

function skipArray(start: usize, depth: i32): usize {
  let at = skipSpace(start + 1);
  if (load<u8>(at) === CLOSE_ARRAY) return at + 1;
  while (true) {
    at = skipValue(at, depth);
    if (!at) return 0;
    at = skipSpace(at);
    if (load<u8>(at) !== COMMA) return load<u8>(at) === CLOSE_ARRAY ? at + 1 : 0;
    at = skipSpace(at + 1);
  }
}

function skipValue(at: usize, depth: i32): usize {
  const byte = load<u8>(at);
  if (byte === QUOTE) return skipString(at);
  if (byte < OPEN_ARRAY) return skipNumber(at);
  if (byte === OPEN_OBJECT) return depth < DEEPEST ? takeObject(at, -1, depth + 1) : 0;
  if (byte === OPEN_ARRAY) return depth < DEEPEST ? skipArray(at, depth + 1) : 0;
  if (load<u32>(at) === WORD_TRUE || load<u32>(at) === WORD_NULL) return at + 4;
  return byte === 0x66 && load<u32>(at, 1) === WORD_ALSE ? at + 5 : 0;
}

/** Writes a code point as UTF-8, and returns how many bytes that took. */
function encode(point: i32, target: usize): i32 {
  const length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
  store<u8>(target, length === 1 ? point : (0xff00 >> length) | (point >> (6 * length - 6)));
  for (let at = 1; at < length; at++) store<u8>(target + at, 0x80 | ((point >> (6 * (length - 1 - at))) & 0x3f));
  return length;
}

/** Puts a valid string's value after the texts, and returns its length, or -1 if it has half of a surrogate pair. */
function copyUnescaped(from: usize, to: usize): i32 {
  const target = texts + textsLength;
  let length = 0;
  for (let at = from; at < to; ) {
    if (load<u8>(at) !== BACKSLASH) store<u8>(target + length++, load<u8>(at++));
    else if (load<u8>(at, 1) !== LETTER_U) {
      store<u8>(target + length++, escapedBy(load<u8>(at, 1)));
      at += 2;
    } else {
      let point = unitAt(at + 2);
      at += 6;
      if (point >> 11 === 0xd800 >> 11) {
        const low = load<u8>(at) === BACKSLASH && load<u8>(at, 1) === LETTER_U ? unitAt(at + 2) : 0;
        if (point >= 0xdc00 || low >> 10 !== 0xdc00 >> 10) return -1;
        point = 0x10000 + ((point - 0xd800) << 10) + (low - 0xdc00);
        at += 6;
      }
      length += encode(point, target + length);
    }
  }
  return length;
}

function setRange(slot: i32, tag: u8, start: i32, end: i32): void {
  store<u8>(tagAt(slot, row), tag);
  store<i32>(startAt(slot, row), start);
  store<i32>(startAt(slot, row) + 4 * capacity, end);
}

function setNumber(slot: i32, tag: u8, value: f64): void {
  store<u8>(tagAt(slot, row), tag);
  store<f64>(numberAt(slot, row), value);
}

function setText(slot: i32, tag: u8, length: i32): void {
  setRange(slot, tag, textsLength, textsLength + length);
  textsLength += length;
}

function copy(from: usize, to: usize): i32 {
  for (let at = from; at < to; at += 16) v128.store(texts + textsLength + (at - from), v128.load(at));
  return i32(to - from);
}

/** Converts a valid number if one operation on two exact doubles gives it, since that is then correctly rounded. */
function takeNumber(start: usize, end: usize, slot: i32): void {
  const first = start + usize(load<u8>(start) === MINUS);
  let digits: u64 = 0;
  let point: usize = 0;
  let at = first;
  for (; isDigit(at) || load<u8>(at) === POINT; at++) {
    if (load<u8>(at) === POINT) point = at + 1;
    else if (digits <= LARGEST_SAFE) digits = 10 * digits + (load<u8>(at) - ZERO);
  }
  let exponent = 0;
  for (let digit = at + 1; digit < end; digit++) {
    if (isDigit(digit)) exponent = min(10 * exponent + (load<u8>(digit) - ZERO), 1 << 24);
  }
  if (load<u8>(at, 1) === MINUS) exponent = -exponent;
  if (point) exponent -= i32(at - point);
  if (at > first && digits <= LARGEST_SAFE && abs(exponent) <= 22) {
    const scale = load<f64>(POWERS_OF_TEN + 8 * abs(exponent));
    const value = exponent < 0 ? f64(i64(digits)) / scale : f64(i64(digits)) * scale;
    setNumber(slot, NUMBER, first > start ? -value : value);
    return;
  }
  const tag = at === end && !point ? largeTag : DIGITS;
  if (tag === SOURCE) setRange(slot, SOURCE, i32(start - input), i32(end - input));
  else setText(slot, tag, copy(start, end));
}

function clearSlots(from: i32, to: i32): void {
  for (let slot = from; slot < to; slot++) store<u8>(tagAt(slot, row), MISSING);
}

function takeValue(at: usize, slot: i32, depth: i32): usize {
  const byte = load<u8>(at);
  const lastInside = load<i32>(slots + SLOT_BYTES * slot, END);
  // Where a key is repeated, nothing of its earlier value may be left.
  clearSlots(slot + 1, lastInside);
  const isEntered = byte === OPEN_OBJECT && lastInside > 0;
  const end = isEntered ? takeObject(at, slot, depth + 1) : skipValue(at, depth);
  if (!end) return 0;
  if (byte === QUOTE) {
    const length = isEscaped ? copyUnescaped(at + 1, end - 1) : copy(at + 1, end - 1);
    if (length >= 0) setText(slot, TEXT, length);
    else setRange(slot, SOURCE, i32(at - input), i32(end - input));
  } else if (byte < OPEN_ARRAY) takeNumber(at, end, slot);
  else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT)
    setRange(slot, isEntered ? OBJECT : SOURCE, i32(at - input), i32(end - input));
  else setNumber(slot, load<u32>(at) === WORD_NULL ? NULL : BOOLEAN, f64(load<u32>(at) === WORD_TRUE));
  return end;
}

/** The slot for the key that was just passed, or -1. */
function slotOfKey(parent: i32, from: usize, to: usize): i32 {
  const length = isEscaped ? copyUnescaped(from, to) : i32(to - from);
  return length < 0 ? -1 : slotNamed(parent, isEscaped ? texts + textsLength : from, length);
}

/** Takes the fields that have slots inside `parent`, which is -1 if the object is only checked. */
function takeObject(start: usize, parent: i32, depth: i32): usize {
  let at = skipSpace(start + 1);
  if (load<u8>(at) === CLOSE_OBJECT) return at + 1;
  while (true) {
    const keyEnd = load<u8>(at) === QUOTE ? inline.always(skipString(at)) : 0;
    if (!keyEnd) return 0;
    const slot = parent < 0 ? -1 : slotOfKey(parent, at + 1, keyEnd - 1);
    at = skipSpace(keyEnd);
    if (load<u8>(at) !== COLON) return 0;
    at = skipSpace(at + 1);
    if (slot >= 0) at = takeValue(at, slot, depth);
    else at = load<u8>(at) === QUOTE ? inline.always(skipString(at)) : skipValue(at, depth);
    if (!at) return 0;
    at = skipSpace(at);
    if (load<u8>(at) !== COMMA) return load<u8>(at) === CLOSE_OBJECT ? at + 1 : 0;
    at = skipSpace(at + 1);
  }
}

function isLineEnd(at: usize): bool {
  return load<u8>(at) === LF || load<u8>(at) === CR;
}

/** Adds the lines in [from, to) for as long as they are objects or blank, and there is room. Returns where it stopped. */
export function addLines(from: i32, to: i32): i32 {
  let line = input + from;
  while (line < input + to && row < capacity) {
    let at = skipSpace(line);
    if (load<u8>(at) === OPEN_OBJECT) {
      clearSlots(1, slotCount);
      at = takeObject(at, 0, 0);
      if (!at) break;
      at = skipSpace(at);
      if (!isLineEnd(at)) break;
      store<u8>(tagAt(0, row++), OBJECT);
    } else if (!isLineEnd(at)) break;
    line = at + 1;
  }
  return i32(line - input);
}

/** All the tags that a slot has where its parent is an object. Rows without a value get zero and the empty string. */
export function survey(slot: i32): i32 {
  const parent = load<i32>(slots + SLOT_BYTES * slot, PARENT);
  let tags = 0;
  for (let index = 0; index < row; index++) {
    const tag = load<u8>(tagAt(slot, index));
    if (load<u8>(tagAt(parent, index)) === OBJECT) tags |= tag;
    if (tag > NULL) continue;
    store<f64>(numberAt(slot, index), 0);
    store<i32>(startAt(slot, index), 0);
    store<i32>(startAt(slot, index) + 4 * capacity, 0);
  }
  return tags;
}

/** Writes the number of each row, or -1 where the slot has this tag. */
export function pickWithout(slot: i32, tag: u8, target: usize): void {
  for (let index = 0; index < row; index++)
    store<i32>(target + 4 * index, load<u8>(tagAt(slot, index)) === tag ? -1 : index);
}
