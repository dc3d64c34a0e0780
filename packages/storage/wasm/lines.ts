// Finds the lines of a text and joins them, in AssemblyScript.

const LF: u8 = 0x0a;
const CR: u8 = 0x0d;

/** A bit for each of the 16 bytes at `at` that is a line end. */
function lineEndsAt(at: usize): u64 {
  const bytes = v128.load(at);
  return u64(i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(LF)), i8x16.eq(bytes, i8x16.splat(CR)))));
}

/** Writes where each line starts and ends, counted from `text`, and returns how many there are. */
export function findLines(text: usize, length: i32, starts: usize, ends: usize): i32 {
  memory.fill(text + length, 0, 64);
  let count = 0;
  let start = 0;
  for (let base = 0; base < length; base += 64) {
    const at = text + base;
    let found =
      lineEndsAt(at) | (lineEndsAt(at + 16) << 16) | (lineEndsAt(at + 32) << 32) | (lineEndsAt(at + 48) << 48);
    for (; found; found &= found - 1) {
      const end = base + i32(ctz(found));
      // This is the second half of a CRLF.
      if (end < start) continue;
      store<i32>(starts + 4 * count, start);
      store<i32>(ends + 4 * count++, end);
      start = end + 1 + i32(load<u16>(text + end) === 0x0a0d);
    }
  }
  if (start === length) return count;
  store<i32>(starts + 4 * count, start);
  store<i32>(ends + 4 * count, length);
  return count + 1;
}

/** Copies ranges of `text` to `target`, each with a line end. */
export function joinLines(text: usize, starts: usize, ends: usize, count: i32, target: usize): void {
  let to = target;
  for (let row = 0; row < count; row++) {
    const from = text + load<i32>(starts + 4 * row);
    const length = text + load<i32>(ends + 4 * row) - from;
    for (let done: usize = 0; done < length; done += 32) {
      v128.store(to + done, v128.load(from + done));
      v128.store(to + done, v128.load(from + done, 16), 16);
    }
    to += length;
    store<u8>(to++, LF);
  }
}
