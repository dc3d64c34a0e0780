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
const TABLES_BYTES = 2 ** 14;
/** Where things are in the module's memory. */
const [CRC32, CRC32C, DATA] = [TABLES_BYTES, 2 * TABLES_BYTES, 3 * TABLES_BYTES];

type Exports = Functions & { readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void } };

let crc: Exports | undefined;
let memory = Buffer.alloc(0);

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

/** How many bytes come before the first chunk that does not match its sum. */
export function soundLength(checksum: Checksum, data: Uint8Array, sums: Uint8Array): number {
  const found = sumsOf(checksum, data);
  if (found.equals(sums)) return data.length;
  return (found.findIndex((byte, at) => byte !== sums[at]) >> 2) * checksum.bytesPerChecksum;
}
