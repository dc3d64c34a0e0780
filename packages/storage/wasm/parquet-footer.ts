// Passes over values in Thrift's compact protocol, in AssemblyScript. Each function gives the address after its value,
// which is beyond `end` if the value is damaged.

const TRUE = 1;
const FALSE = 2;
const BYTE = 3;
const I64 = 6;
const DOUBLE = 7;
const BINARY = 8;
const LIST = 9;
const STRUCT = 12;
const DEEPEST = 32;

/** What the last call of `varint` passed over. */
let count: usize = 0;

function varint(at: usize, end: usize): usize {
  count = 0;
  for (let shift: usize = 0; at < end; shift += 7) {
    const byte = load<u8>(at++) as usize;
    count |= (byte & 127) << shift;
    if (byte < 128) return at;
  }
  return end + 1;
}

function list(at: usize, end: usize, depth: i32): usize {
  const header = load<u8>(at++) as i32;
  count = header >> 4;
  if (count === 15) at = varint(at, end);
  // Only a field has a boolean in its type.
  const type = max(header & 15, BYTE);
  for (let left = count; left > 0 && at <= end; left--) at = pass(at, end, type, depth);
  return at;
}

function struct(at: usize, end: usize, depth: i32): usize {
  while (at < end) {
    const header = load<u8>(at++) as i32;
    if ((header & 15) === 0) return at;
    at = pass(header < 16 ? varint(at, end) : at, end, header & 15, depth);
  }
  return end + 1;
}

export function pass(at: usize, end: usize, type: i32, depth: i32): usize {
  if (type === TRUE || type === FALSE) return at;
  if (type === BYTE || type === DOUBLE) return at + (type === BYTE ? 1 : 8);
  if (type <= I64) return varint(at, end);
  if (type === BINARY) {
    const start = varint(at, end);
    return start + min(count, end);
  }
  if (depth === DEEPEST || at >= end) return end + 1;
  return type === LIST ? list(at, end, depth + 1) : type === STRUCT ? struct(at, end, depth + 1) : end + 1;
}
