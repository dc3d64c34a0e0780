import type { Batches, PartitionInfo } from "../execution/operator.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { attemptName } from "./attempt.js";

/** How a partition becomes a file. It travels to executors. */
export interface OutputFormat<T> {
  readonly suffix: string;
  encode(batches: Batches<T>): AsyncIterable<Uint8Array>;
}

export async function* linesOf(batches: Batches<string>): AsyncGenerator<Uint8Array> {
  for await (const lines of batches) if (lines.length > 0) yield Buffer.from(`${lines.join("\n")}\n`);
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
