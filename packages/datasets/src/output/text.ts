import type { Batches, PartitionInfo } from "../execution/operator.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { attemptName } from "./attempt.js";

const WRITE_BYTES = 2 ** 20;

/** JSON would drop these, or refuse them. */
function keepContent(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

function formatField(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Date) return value.toJSON() ?? String(value);
  const describesItself =
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value) &&
    value.toString !== undefined &&
    value.toString !== Object.prototype.toString;
  return describesItself ? String(value) : JSON.stringify(value, keepContent);
}

/** An array's elements are joined by tabs, as Hadoop joins a key and a value. */
const formatRecord = (record: unknown): string =>
  Array.isArray(record) ? record.map(formatField).join("\t") : formatField(record);

async function* linesOf(batches: Batches): AsyncGenerator<Uint8Array> {
  let chunk = Buffer.alloc(0);
  let length = 0;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const text = (batch.every((record) => typeof record === "string") ? batch : batch.map(formatRecord)).join("\n");
    const needed = Buffer.byteLength(text) + 1;
    if (length + needed > chunk.length) {
      if (length > 0) yield chunk.subarray(0, length);
      chunk = Buffer.allocUnsafeSlow(Math.max(needed, WRITE_BYTES));
      length = 0;
    }
    // For ASCII the two encodings agree, and Latin-1 is a plain copy.
    length += chunk.write(text, length, needed === text.length + 1 ? "latin1" : "utf8");
    chunk[length++] = 0x0a;
  }
  if (length > 0) yield chunk.subarray(0, length);
}

/** Writes a partition to a path that only this attempt knows, and gives that path. */
export async function* writeTextPart(
  batches: Batches,
  partition: PartitionInfo,
  fileSystem: WritableFileSystem,
  directory: string,
): Batches {
  const path = `${directory}/${attemptName(partition)}`;
  await fileSystem.write(path, linesOf(batches));
  yield [path];
}
