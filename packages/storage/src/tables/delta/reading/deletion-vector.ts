// The rows of a file that are deleted: a 64-bit roaring bitmap, which is in the log or in a file of its own.
import { crc32 } from "node:zlib";
import { HeddleError } from "@heddle/base";
import { readRange } from "../../../formats/input/input-file.js";
import { reasonOf } from "../../../messages.js";
import type { FileSystem } from "../../../stores/file-system.js";
import { childOf } from "../../../stores/paths.js";
import { type DeletionVector, damaged } from "../log/actions.js";
import { inputFile, pathOf } from "../log/folder.js";

const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
const UUID_CHARACTERS = 20;
const MAGIC = 1681511377;
const [WITHOUT_RUNS, WITH_RUNS] = [12346, 12347];
/** A container of more values is a bitset. */
const LARGEST_ARRAY = 4096;
const CONTAINER_ROWS = 2 ** 16;

function fromZ85(text: string): Buffer {
  const bytes = Buffer.alloc(Math.floor(text.length / 5) * 4);
  for (let at = 0; at < bytes.length / 4; at++) {
    const digits = Array.from(text.slice(5 * at, 5 * at + 5), (character) => Z85.indexOf(character));
    if (digits.includes(-1)) throw new Error("it is not Z85");
    bytes.writeUInt32BE(
      digits.reduce((sum, digit) => sum * 85 + digit),
      4 * at,
    );
  }
  return bytes;
}

/** Gives a bit for each of a file's rows, the lowest first, and how many are set. */
export function decodeBitmap(bytes: Buffer, rows: number): { readonly bits: Uint8Array; readonly count: number } {
  const bits = new Uint8Array(Math.ceil(rows / 8));
  let [at, count] = [0, 0];
  function take(length: number): number {
    at += length;
    return at - length;
  }
  const [u16, u32] = [() => bytes.readUInt16LE(take(2)), () => bytes.readUInt32LE(take(4))];
  const isSet = (start: number, bit: number) => (bytes.readUInt8(start + (bit >> 3)) >> (bit & 7)) & 1;
  function set(row: number): void {
    if (row >= rows) throw new Error(`it deletes row ${row}, and the file has ${rows}`);
    const [byte, bit] = [Math.floor(row / 8), 1 << (row % 8)];
    if (bits[byte]! & bit) throw new Error(`it deletes row ${row} twice`);
    bits[byte]! |= bit;
    count++;
  }
  if (u32() !== MAGIC) throw new Error("it is no portable roaring bitmap");
  for (let buckets = u32() + u32() * 2 ** 32; buckets > 0; buckets--) {
    const [high, cookie] = [u32() * 2 ** 32, u32()];
    const hasRuns = (cookie & 0xffff) === WITH_RUNS;
    if (!hasRuns && cookie !== WITHOUT_RUNS) throw new Error(`it has the unknown cookie ${cookie}`);
    const containers = hasRuns ? (cookie >>> 16) + 1 : u32();
    const [flags, headers] = [take(hasRuns ? Math.ceil(containers / 8) : 0), take(4 * containers)];
    // Their offsets are of no use to one who reads them all.
    if (!hasRuns || containers >= 4) take(4 * containers);
    for (let index = 0; index < containers; index++) {
      const base = high + bytes.readUInt16LE(headers + 4 * index) * CONTAINER_ROWS;
      const size = bytes.readUInt16LE(headers + 4 * index + 2) + 1;
      if (hasRuns && isSet(flags, index)) {
        for (let runs = u16(); runs > 0; runs--)
          for (let row = base + u16(), last = row + u16(); row <= last; row++) set(row);
      } else if (size <= LARGEST_ARRAY) {
        for (let left = size; left > 0; left--) set(base + u16());
      } else {
        for (let bit = 0, start = take(CONTAINER_ROWS / 8); bit < CONTAINER_ROWS; bit++)
          if (isSet(start, bit)) set(base + bit);
      }
    }
  }
  return { bits, count };
}

function placeOf({ storageType, pathOrInlineDv: text }: DeletionVector, table: string): string {
  if (storageType === "p") return pathOf(text, table);
  if (storageType !== "u") throw new Error(`it has the unknown storageType ${JSON.stringify(storageType)}`);
  const [folder, hex] = [text.slice(0, -UUID_CHARACTERS), fromZ85(text.slice(-UUID_CHARACTERS)).toString("hex")];
  const name = `deletion_vector_${hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}.bin`;
  return childOf(folder ? childOf(table, folder) : table, name);
}

async function bytesOf(vector: DeletionVector, fileSystem: FileSystem, table: string): Promise<Buffer> {
  const { storageType, pathOrInlineDv, sizeInBytes: size } = vector;
  if (storageType === "i") return fromZ85(pathOrInlineDv).subarray(0, size);
  // The file's first byte is its version. Each vector has its size in front, and its checksum behind.
  const start = vector.offset ?? 1;
  const end = start + 4 + size + 4;
  const stored = Buffer.from((await readRange(inputFile(fileSystem, placeOf(vector, table), end), start, end)).buffer);
  const data = stored.subarray(4, -4);
  if (stored.readUInt32BE(0) === size && stored.readUInt32BE(4 + size) === crc32(data)) return data;
  throw new Error("it does not match its size and checksum");
}

/** For the file at `path`, which has so many `rows`. */
export async function deletedRows(
  vector: DeletionVector,
  { fileSystem, path }: { readonly fileSystem: FileSystem; readonly path: string },
  table: string,
  rows: number,
): Promise<Uint8Array> {
  try {
    const { bits, count } = decodeBitmap(await bytesOf(vector, fileSystem, table), rows);
    if (count === vector.cardinality) return bits;
    throw new Error(`it deletes ${count} rows, and the log says ${vector.cardinality}`);
  } catch (cause) {
    throw cause instanceof HeddleError ? cause : damaged(`The deletion vector of ${path}`, reasonOf(cause), cause);
  }
}
