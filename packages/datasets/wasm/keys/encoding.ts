// From columns to keys, and from keys back to text.
import { at, put } from "./words";

const LITERAL = 0;
const DOUBLE = 1;
const TEXT = 2;
const BOOLEAN = 3;
const FALSE_TAG = 3;
const STRING_TAG = 8;
const SIGN: u64 = (<u64>1) << 63;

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
