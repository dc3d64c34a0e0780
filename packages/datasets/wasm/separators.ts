// Finds a class of ASCII bytes, sixteen bytes at a time, in AssemblyScript.

/** Notes where each byte of the class is, from `offset`, and returns how many there are. Bit `b >> 4` of `table[b & 15]` says if `b` is. */
export function find(bytes: usize, length: i32, offset: i32, table: usize, positions: usize): i32 {
  const lows = v128.load(table);
  const highs = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  let out = positions;
  for (let first = 0; first < length; first += 64) {
    let found: u64 = 0;
    for (let part = 0; part < 64; part += 16) {
      const some = v128.load(bytes + first + part);
      const bits = v128.and(
        i8x16.swizzle(lows, v128.and(some, i8x16.splat(15))),
        i8x16.swizzle(highs, i8x16.shr_u(some, 4)),
      );
      found |= (<u64>i8x16.bitmask(i8x16.ne(bits, i8x16.splat(0)))) << part;
    }
    if (length - first < 64) found &= ((<u64>1) << (length - first)) - 1;
    for (; found !== 0; found &= found - 1, out += 4) store<i32>(out, offset + first + <i32>ctz(found));
  }
  return <i32>((out - positions) >> 2);
}
