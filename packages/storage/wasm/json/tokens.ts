// The words of JSON. A function that passes over one returns the address after it, or zero if it is not valid.

const TAB: u8 = 0x09;
export const LF: u8 = 0x0a;
export const CR: u8 = 0x0d;
const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
const PLUS: u8 = 0x2b;
export const COMMA: u8 = 0x2c;
export const MINUS: u8 = 0x2d;
export const POINT: u8 = 0x2e;
export const ZERO: u8 = 0x30;
export const COLON: u8 = 0x3a;
export const OPEN_ARRAY: u8 = 0x5b;
export const BACKSLASH: u8 = 0x5c;
export const CLOSE_ARRAY: u8 = 0x5d;
const LETTER_E: u8 = 0x65;
export const LETTER_U: u8 = 0x75;
export const OPEN_OBJECT: u8 = 0x7b;
export const CLOSE_OBJECT: u8 = 0x7d;
const LOWER_CASE: u8 = 0x20;

// These are the words as little-endian integers. The first letter of "false" is left out.
export const WORD_NULL: u32 = 0x6c6c756e;
export const WORD_TRUE: u32 = 0x65757274;
export const WORD_ALSE: u32 = 0x65736c61;
const WORD_NAN: u32 = 0x4e614e;
const WORD_INFI: u32 = 0x69666e49;
const WORD_NITY: u32 = 0x7974696e;

export function skipSpace(from: usize): usize {
  let at = from;
  while (load<u8>(at) <= SPACE && (load<u8>(at) === SPACE || load<u8>(at) === TAB)) at++;
  return at;
}

export function isDigit(at: usize): bool {
  return u32(load<u8>(at)) - ZERO < 10;
}

function skipDigits(from: usize): usize {
  let at = from;
  while (isDigit(at)) at++;
  return at === from ? 0 : at;
}

/** What the four hexadecimal digits at `at` stand for, or -1. */
export function unitAt(at: usize): i32 {
  let unit = 0;
  for (let digit = at; digit < at + 4; digit++) {
    const letter = u32(load<u8>(digit) | LOWER_CASE) - 0x61;
    if (!isDigit(digit) && letter >= 6) return -1;
    unit = 16 * unit + (isDigit(digit) ? load<u8>(digit) - ZERO : i32(letter) + 10);
  }
  return unit;
}

/** What a backslash and this letter stand for, or zero. */
export function escapedBy(letter: u8): u8 {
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
export let isEscaped: bool = false;

export function skipString(quote: usize): usize {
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

export function skipNumber(start: usize): usize {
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
