import { type Functions, wasm } from "../../gen/crc.js";
import { ChecksumType } from "../../gen/hdfs.js";

/** Data is checked in chunks, of which the last may be short. */
export interface Checksum {
  readonly type: ChecksumType;
  readonly bytesPerChecksum: number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: unknown };
};

const PAGE_BYTES = 2 ** 16;
/** Where things are in the module's memory. There are zeros before the data. */
const [CRC32, CRC32C, SHIFTS, DATA] = [0x4000, 0x8000, 0xc000, 0xe000];
/** The least that `crc32cOfLong` takes, and the room that it needs beyond. */
const LONG_BYTES = 4096;

type Exports = Functions & { readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void } };

let crc: Exports | undefined;
let memory = Buffer.alloc(0);
/** The size of chunk for which the shifts were made. */
let shiftedBy = 0;

function withRoom(bytes: number): Functions {
  if (!crc) {
    const module = new WebAssembly.Module(Buffer.from(wasm.base64, "base64"));
    crc = new WebAssembly.Instance(module).exports as Exports;
    crc.makeTables(CRC32, 0xedb88320);
    crc.makeTables(CRC32C, 0x82f63b78);
  }
  if (bytes > memory.length) {
    crc.memory.grow(Math.ceil((bytes - memory.length) / PAGE_BYTES));
    memory = Buffer.from(crc.memory.buffer);
  }
  return crc;
}

/** How many bytes the sums of so many bytes of data take. */
export const sumsLength = ({ type, bytesPerChecksum }: Checksum, length: number): number =>
  type === ChecksumType.CHECKSUM_NULL ? 0 : 4 * Math.ceil(length / bytesPerChecksum);

/** The sums, as a packet has them. They are valid until the next call. */
export function sumsOf(checksum: Checksum, data: Uint8Array): Buffer {
  const [start, length] = [DATA + data.length, sumsLength(checksum, data.length)];
  if (length === 0) return Buffer.alloc(0);
  const { sumChunks } = withRoom(start + length);
  memory.set(data, DATA);
  const tables = checksum.type === ChecksumType.CHECKSUM_CRC32 ? CRC32 : CRC32C;
  sumChunks(tables, DATA, data.length, checksum.bytesPerChecksum, start);
  return memory.subarray(start, start + length);
}

/**
 * Whether the CRC32C of all the data is the one that its chunks' sums come to. That finds whatever one chunk's sum would,
 * and takes a fifth of the time.
 */
export function matchesAsOne({ type, bytesPerChecksum: chunk }: Checksum, data: Uint8Array, sums: Uint8Array): boolean {
  const { length } = data;
  if (type !== ChecksumType.CHECKSUM_CRC32C || length < LONG_BYTES || length % 64 || length % chunk) return false;
  const start = DATA + length + LONG_BYTES;
  const { makeShifts, joinSums, crc32cOfLong } = withRoom(start + sums.length);
  if (shiftedBy !== chunk) makeShifts(CRC32C, SHIFTS, chunk);
  shiftedBy = chunk;
  memory.set(data, DATA);
  memory.set(sums, start);
  return crc32cOfLong(CRC32C, DATA, length) === joinSums(SHIFTS, start, sums.length);
}

/** How many bytes come before the first chunk that does not match its sum. */
export function soundLength(checksum: Checksum, data: Uint8Array, sums: Uint8Array): number {
  if (matchesAsOne(checksum, data, sums)) return data.length;
  const found = sumsOf(checksum, data);
  if (found.equals(sums)) return data.length;
  return (found.findIndex((byte, at) => byte !== sums[at]) >> 2) * checksum.bytesPerChecksum;
}
