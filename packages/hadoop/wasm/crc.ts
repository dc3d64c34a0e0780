// The checksums of HDFS's chunks, in AssemblyScript. A table for each of 16 bytes lets them be looked up at once.

/** Fills 16 KiB for a polynomial, which is reflected. */
export function makeTables(tables: usize, polynomial: u32): void {
  for (let byte: u32 = 0; byte < 256; byte++) {
    let crc = byte;
    for (let table: usize = 0; table < 16; table++) {
      for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? polynomial : 0);
      store<u32>(tables + 1024 * table + 4 * byte, crc);
    }
  }
}

/** What four bytes add to a sum, if so many more follow them. */
function share(tables: usize, word: u32, following: usize): u32 {
  const at = tables + 1024 * following;
  return (
    load<u32>(at + 4 * (word & 255), 3072) ^
    load<u32>(at + 4 * ((word >> 8) & 255), 2048) ^
    load<u32>(at + 4 * ((word >> 16) & 255), 1024) ^
    load<u32>(at + 4 * (word >> 24))
  );
}

function crcOf(tables: usize, start: usize, end: usize): u32 {
  let crc: u32 = ~0;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const rest =
      share(tables, load<u32>(at, 4), 8) ^ share(tables, load<u32>(at, 8), 4) ^ share(tables, load<u32>(at, 12), 0);
    crc = rest ^ share(tables, load<u32>(at) ^ crc, 12);
  }
  for (; at < end; at++) crc = (crc >> 8) ^ load<u32>(tables + 4 * ((crc ^ load<u8>(at)) & 255));
  return ~crc;
}

/** Writes each chunk's sum, with its high byte first. */
export function sumChunks(tables: usize, data: usize, length: usize, chunk: usize, sums: usize): void {
  const end = data + length;
  for (let at = data, to = sums; at < end; at += chunk, to += 4)
    store<u32>(to, bswap<u32>(crcOf(tables, at, min(at + chunk, end))));
}
