import type { Batches, PartitionInfo } from "../execution/operator.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { attemptName } from "./attempt.js";

const WRITE_BYTES = 2 ** 20;

/** How a partition becomes a file. It travels to executors. */
export interface OutputFormat<T> {
  readonly suffix: string;
  encode(batches: Batches<T>): AsyncIterable<Uint8Array>;
}

export async function* linesOf(batches: Batches<string>): AsyncGenerator<Uint8Array> {
  let chunk = Buffer.alloc(0);
  let length = 0;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const text = batch.join("\n");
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
export async function* writeFormattedPart(
  batches: Batches,
  partition: PartitionInfo,
  format: OutputFormat<unknown>,
  fileSystem: WritableFileSystem,
  directory: string,
): Batches {
  const path = `${directory}/${attemptName(partition)}`;
  await fileSystem.write(path, format.encode(batches));
  yield [path];
}
