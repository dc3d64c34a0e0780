// Checks lines of JSON in full and takes some fields out of them, in AssemblyScript. A function that passes over
// something returns the address after it, or zero if it is not valid. None passes a line end.
import {
  BOOLEAN,
  capacity,
  clearSlots,
  copy,
  copyUnescaped,
  endRow,
  input,
  NULL,
  OBJECT,
  row,
  SOURCE,
  setNumber,
  setRange,
  setText,
  TEXT,
  takeNumber,
  texts,
  textsLength,
} from "./json/cells";
import { END, SLOT_BYTES, slotCount, slotNamed, slots } from "./json/slots";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  CR,
  isEscaped,
  LF,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipNumber,
  skipSpace,
  skipString,
  WORD_ALSE,
  WORD_NULL,
  WORD_TRUE,
} from "./json/tokens";

export { pickWithout, rowCount, startBlock, survey, textBytes } from "./json/cells";
export { setSlots } from "./json/slots";

/** A line that is nested deeper is left to JSON.parse. */
const DEEPEST = 200;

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
      endRow(line);
    } else if (!isLineEnd(at)) break;
    line = at + 1;
  }
  return i32(line - input);
}
