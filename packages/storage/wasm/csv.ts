// Cuts regular CSV rows into fields, in AssemblyScript. It is only a short cut: RowParser takes every row that it leaves.

const LF: u8 = 0x0a;
const CR: u8 = 0x0d;
const SPACE: u8 = 0x20;
const QUOTE: u8 = 0x22;
const BACKSLASH: u8 = 0x5c;
const GUARD: u16 = 0x2727;
const BYTE_ORDER_MARK: u32 = 0xbfbbef;

// Each column of the file is described by three integers: its place among the needed columns or -1, and the address and
// length of its cell in the header.
const COLUMN_BYTES = 12;

let separator: u8 = 0;
let quoting: bool = false;
let spaced: bool = false;
let backslash: bool = false;
let hasHeading: bool = false;
/** The first four bytes of the file's `sep=` line. */
let directive: u32 = 0;
let columns: usize = 0;
let width = 0;
/** The place, after those of the needed columns, for the range of each whole row in the input. Or else -1. */
let rowPlace = -1;

let input: usize = 0;
/** The needed values lie here, one after another. */
let values: usize = 0;
let valuesLength = 0;
/** For each needed column, `capacity` starts and then as many ends. */
let ranges: usize = 0;
let capacity = 0;
let rows = 0;

export function setDialect(byte: u8, hasQuotes: bool, hasSpaces: bool, hasBackslashes: bool): void {
  separator = byte;
  quoting = hasQuotes;
  spaced = hasSpaces;
  backslash = hasBackslashes;
}

export function setColumns(at: usize, count: i32, isHeaded: bool, directiveStart: u32, placeOfRows: i32): void {
  rowPlace = placeOfRows;
  columns = at;
  width = count;
  hasHeading = isHeaded;
  directive = directiveStart;
}

export function startBlock(inputAt: usize, valuesAt: usize): void {
  input = inputAt;
  values = valuesAt;
  valuesLength = 0;
}

export function setRanges(at: usize, rowCapacity: i32): void {
  ranges = at;
  capacity = rowCapacity;
}

export function rowCount(): i32 {
  return rows;
}

export function valueBytes(): i32 {
  return valuesLength;
}

/** A bit for each of the 16 bytes at `at` that ends an unquoted field. */
function edgesAt(at: usize, separators: v128): u32 {
  const bytes = v128.load(at);
  const lineEnds = v128.or(i8x16.eq(bytes, i8x16.splat(LF)), i8x16.eq(bytes, i8x16.splat(CR)));
  return i8x16.bitmask(v128.or(lineEnds, i8x16.eq(bytes, separators)));
}

/** Likewise for each that is a quote or `mark`. */
function marksAt(at: usize, mark: v128): u64 {
  const bytes = v128.load(at);
  return u64(i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE)), i8x16.eq(bytes, mark))));
}

/** Whether the last field that `closingQuote` passed has an escape in it. */
let isEscaped: bool = false;

/** The quote that closes the field whose text starts at `from`. Zero if it is in doubt, or does not come before `stop`. */
function closingQuote(from: usize, stop: usize): usize {
  const mark = i8x16.splat(backslash ? BACKSLASH : QUOTE);
  for (let at = from; at < stop; ) {
    // Most fields end within 64 bytes, so that the processor need not guess how often this loop turns.
    const found =
      marksAt(at, mark) |
      (marksAt(at + 16, mark) << 16) |
      (marksAt(at + 32, mark) << 32) |
      (marksAt(at + 48, mark) << 48);
    at += found ? usize(ctz(found)) : 64;
    if (!found) continue;
    if (at >= stop) break;
    if (load<u8>(at) === QUOTE) {
      if (!backslash && load<u8>(at - 1) === BACKSLASH) break;
      if (load<u8>(at, 1) !== QUOTE) return at;
    }
    isEscaped = true;
    at += 2;
  }
  return 0;
}

/** Copies a quoted field's text without its escapes, and returns the length of the copy. */
function copyUnescaped(from: usize, to: usize, target: usize): i32 {
  let length = 0;
  for (let at = from; at < to; at++) {
    const byte = load<u8>(at);
    const next = load<u8>(at, 1);
    if (byte === QUOTE || (backslash && byte === BACKSLASH && (next === QUOTE || next === BACKSLASH))) at++;
    store<u8>(target + length++, load<u8>(at));
  }
  return length;
}

function isHeading(column: usize, value: usize, length: i32): bool {
  const cell = load<usize>(column, 4);
  for (let done = 0; done < length; done += 16) {
    const same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(value + done), v128.load(cell + done))));
    if (same < min(length - done, 16)) return false;
  }
  return length === load<i32>(column, 8);
}

function setRange(place: i32, start: i32, end: i32): void {
  const at = ranges + 4 * (2 * place * capacity + rows);
  store<i32>(at, start);
  store<i32>(at + 4 * capacity, end);
}

/** Adds the row at `start` and returns the address of its line end, or returns zero if it is not regular. */
function addRow(start: usize, stop: usize): usize {
  const first = load<u32>(start);
  if ((first & 0xffffff) === BYTE_ORDER_MARK || (directive && first === directive)) return 0;
  const separators = i8x16.splat(separator);
  let mayBeHeader = hasHeading;
  let used = valuesLength;
  let count = 0;
  let at = start;
  // The edges among the 32 bytes at `looked` serve several short fields.
  let looked: usize = 0;
  let edges: u32 = 0;
  for (; ; at++) {
    if (spaced && count > 0 && load<u8>(at) === SPACE) at++;
    let from = at;
    let length = 0;
    const column = columns + COLUMN_BYTES * count;
    const place = count < width ? load<i32>(column) : -1;
    if (load<u8>(at) === QUOTE && quoting) {
      from++;
      if (load<u16>(from) === GUARD) return 0;
      isEscaped = false;
      const end = closingQuote(from, stop);
      if (!end) return 0;
      at = end + 1;
      length = i32(end - from);
      if (isEscaped && (place >= 0 || mayBeHeader)) {
        length = copyUnescaped(from, end, values + used);
        from = values + used;
      }
    } else {
      let found = at - looked < 32 ? edges >> u32(at - looked) : 0;
      for (; !found; at += found ? 0 : 32) {
        looked = at;
        found = edges = edgesAt(at, separators) | (edgesAt(at + 16, separators) << 16);
      }
      at += ctz(found);
      length = i32(at - from);
    }
    if (count < width) {
      if (mayBeHeader) mayBeHeader = isHeading(column, from, length);
      if (place >= 0) {
        for (let done = 0; done < length; done += 16) v128.store(values + used + done, v128.load(from + done));
        setRange(place, used, used + length);
        used += length;
      }
    } else if (length > 0) return 0;
    count++;
    if (load<u8>(at) !== separator) break;
  }
  const isBare = i32(at - start) === count - 1;
  if ((load<u8>(at) !== LF && load<u8>(at) !== CR) || mayBeHeader || isBare || (count === 1 && width > 1)) return 0;
  // Spreadsheets leave out the empty cells at the end of a row.
  for (; count < width; count++) {
    const place = load<i32>(columns + COLUMN_BYTES * count);
    if (place >= 0) setRange(place, 0, 0);
  }
  if (rowPlace >= 0) setRange(rowPlace, i32(start - input), i32(at - input));
  valuesLength = used;
  rows++;
  return at;
}

/**
 * Adds the rows that start in [from, limit) after the first `count`, for as long as they are regular and there is room.
 * Returns where it stopped. The byte before `stop` must be a line end.
 */
export function addRows(from: i32, limit: i32, stop: i32, count: i32): i32 {
  rows = count;
  let at = input + from;
  for (const last = input + min(limit, stop); at < last && rows < capacity; ) {
    const end = load<u8>(at) === LF || load<u8>(at) === CR ? at : inline.always(addRow(at, input + stop));
    if (!end) break;
    at = end + 1;
  }
  return i32(at - input);
}
