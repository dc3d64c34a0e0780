// What each row of a block has in each slot.
import { largeTag, PARENT, SLOT_BYTES, slots } from "./slots";
import { BACKSLASH, escapedBy, isDigit, LETTER_U, LF, MINUS, POINT, unitAt, ZERO } from "./tokens";

// What a row has in a slot. The tags are those of json-lines/slots.ts.
const MISSING: u8 = 1;
export const NULL: u8 = 2;
export const BOOLEAN: u8 = 4;
const NUMBER: u8 = 8;
export const TEXT: u8 = 16;
export const OBJECT: u8 = 32;
const DIGITS: u8 = 64;
export const SOURCE: u8 = 128;

const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
const LARGEST_SAFE: u64 = (u64(1) << 53) - 1;

export let input: usize = 0;
/** The needed strings lie here, one after another. */
export let texts: usize = 0;
export let textsLength = 0;
/** Each slot has `capacity` doubles here, then as many starts, ends and tags. */
let cells: usize = 0;
export let capacity = 0;
export let row = 0;

function numberAt(slot: i32, index: i32): usize {
  return cells + 17 * capacity * slot + 8 * index;
}

function startAt(slot: i32, index: i32): usize {
  return cells + capacity * (17 * slot + 8) + 4 * index;
}

function tagAt(slot: i32, index: i32): usize {
  return cells + capacity * (17 * slot + 16) + index;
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

/** Writes a code point as UTF-8, and returns how many bytes that took. */
function encode(point: i32, target: usize): i32 {
  const length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
  store<u8>(target, length === 1 ? point : (0xff00 >> length) | (point >> (6 * length - 6)));
  for (let at = 1; at < length; at++) store<u8>(target + at, 0x80 | ((point >> (6 * (length - 1 - at))) & 0x3f));
  return length;
}

/** Puts a valid string's value after the texts, and returns its length, or -1 if it has half of a surrogate pair. */
export function copyUnescaped(from: usize, to: usize): i32 {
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

export function setRange(slot: i32, tag: u8, start: i32, end: i32): void {
  store<u8>(tagAt(slot, row), tag);
  store<i32>(startAt(slot, row), start);
  store<i32>(startAt(slot, row) + 4 * capacity, end);
}

export function setNumber(slot: i32, tag: u8, value: f64): void {
  store<u8>(tagAt(slot, row), tag);
  store<f64>(numberAt(slot, row), value);
}

export function setText(slot: i32, tag: u8, length: i32): void {
  setRange(slot, tag, textsLength, textsLength + length);
  textsLength += length;
}

export function copy(from: usize, to: usize): i32 {
  for (let at = from; at < to; at += 16) v128.store(texts + textsLength + (at - from), v128.load(at));
  return i32(to - from);
}

/** Converts a valid number if one operation on two exact doubles gives it, since that is then correctly rounded. */
export function takeNumber(start: usize, end: usize, slot: i32): void {
  if (!largeTag) {
    setText(slot, DIGITS, copy(start, end));
    return;
  }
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

export function clearSlots(from: i32, to: i32): void {
  for (let slot = from; slot < to; slot++) store<u8>(tagAt(slot, row), MISSING);
}

export function endRow(line: usize): void {
  setRange(0, OBJECT, i32(line - input), 0);
  row++;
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
