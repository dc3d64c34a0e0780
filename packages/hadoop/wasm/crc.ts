// The checksums of HDFS's chunks, in AssemblyScript. WebAssembly has no instruction for them.

/** Fills 16 KiB for a polynomial, which is reflected. A table for each of 16 bytes lets them be looked up at once. */
export function makeTables(tables: usize, polynomial: u32): void {
  for (let byte: u32 = 0; byte < 256; byte++) {
    let crc = byte;
    for (let table: usize = 0; table < 16; table++) {
      for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? polynomial : 0);
      store<u32>(tables + 1024 * table + 4 * byte, crc);
    }
  }
}

/** What four bytes add to a sum, by four tables of which the last is the first byte's. */
function share(tables: usize, word: u32): u32 {
  return (
    load<u32>(tables + 4 * (word & 255), 3072) ^
    load<u32>(tables + 4 * ((word >> 8) & 255), 2048) ^
    load<u32>(tables + 4 * ((word >> 16) & 255), 1024) ^
    load<u32>(tables + 4 * (word >> 24))
  );
}

function step(tables: usize, crc: u32, byte: u32): u32 {
  return (crc >> 8) ^ load<u32>(tables + 4 * ((crc ^ byte) & 255));
}

function crcOf(tables: usize, first: u32, start: usize, end: usize): u32 {
  let crc = first;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const later = share(tables + 4096, load<u32>(at, 8)) ^ share(tables, load<u32>(at, 12));
    crc = later ^ share(tables + 8192, load<u32>(at, 4)) ^ share(tables + 12288, load<u32>(at) ^ crc);
  }
  for (; at < end; at++) crc = step(tables, crc, load<u8>(at));
  return ~crc;
}

/** Writes each chunk's sum, with its high byte first. */
export function sumChunks(tables: usize, data: usize, length: usize, chunk: usize, sums: usize): void {
  const end = data + length;
  for (let at = data, to = sums; at < end; at += chunk, to += 4)
    store<u32>(to, bswap<u32>(crcOf(tables, ~0, at, min(at + chunk, end))));
}

/** Fills 4 KiB with what a sum becomes when a chunk of so many bytes follows its own. */
export function makeShifts(tables: usize, shifts: usize, chunk: usize): void {
  for (let place: usize = 0; place < 4; place++) {
    const table = shifts + 1024 * (3 - place);
    store<u32>(table, 0);
    for (let bit: usize = 1; bit < 256; bit <<= 1) {
      let crc = u32(bit << (8 * place));
      for (let done: usize = 0; done < chunk; done++) crc = step(tables, crc, 0);
      for (let rest: usize = 0; rest < bit; rest++)
        store<u32>(table + 4 * (bit + rest), crc ^ load<u32>(table + 4 * rest));
    }
  }
}

/** The sum of whole chunks in a row, from the sum of each. */
export function joinSums(shifts: usize, sums: usize, length: usize): u32 {
  let crc: u32 = 0;
  for (let at = sums; at < sums + length; at += 4) crc = share(shifts, crc) ^ bswap<u32>(load<u32>(at));
  return crc;
}

// CRC32C's polynomial divides x^209 + x^144 + x^54 + x^39 + x^14 + 1, and so also its square, and that one's square.
// So with x for any power of two of bytes, a byte can be taken out and added to five later ones, and the sum stays.
const UNIT: usize = 8;
const REACH: usize = 209 * UNIT;
/** The bytes that are left in the end, in whole vectors. */
const REST: usize = (REACH + 15) & ~15;

/** The 16 bytes at `REACH` past `back`, with all that earlier ones add to them. */
function gather(back: usize): v128 {
  const far = v128.xor(v128.xor(v128.load(back), v128.load(back, 14 * UNIT)), v128.load(back, 39 * UNIT));
  const near = v128.xor(v128.xor(v128.load(back, 54 * UNIT), v128.load(back, REACH)), v128.load(back, 144 * UNIT));
  return v128.xor(far, near);
}

/**
 * The CRC32C of a multiple of 64 bytes, of which there are at least 4 KiB. They are spoilt, and so are the 4 KiB after
 * them. The 4 KiB before them must be zeros.
 */
export function crc32cOfLong(tables: usize, data: usize, length: usize): u32 {
  const end = data + length;
  store<u32>(data, ~load<u32>(data));
  let back = data - REACH;
  const last = end - REST - REACH - 64;
  for (; back <= last; back += 64) {
    v128.store(back, gather(back), REACH);
    v128.store(back, gather(back + 16), REACH + 16);
    v128.store(back, gather(back + 32), REACH + 32);
    v128.store(back, gather(back + 48), REACH + 48);
  }
  let to = end;
  for (; back + REACH < end; back += 16, to += 16) {
    v128.store(to, gather(back));
    // These stay where they are, and so add nothing to later ones.
    v128.store(back, i32x4.splat(0), REACH);
  }
  return crcOf(tables, 0, end, to);
}
