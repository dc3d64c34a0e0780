import { DatasetError } from "../error.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { fileSystemFor } from "../file-systems/resolve.js";
import { transform } from "../operators/narrow.js";
import { PendingOutput } from "../output/commit.js";
import { removeLeftover } from "../output/leftover.js";
import { type OutputFormat, writeFormattedPart } from "../output/part-file.js";
import type { PlanNode } from "../plan/node.js";
import type { Session } from "../session.js";
import { collect } from "./collect.js";
import type { SaveOptions } from "./save.js";

/** The same file system, except that a file which is renamed to `part-N` gets the suffix. */
const suffixing = (files: WritableFileSystem, suffix: () => string): WritableFileSystem => ({
  resolve: (path) => files.resolve?.(path) ?? path,
  status: (path) => files.status(path),
  list: (path) => files.list(path),
  read: (path, start) => files.read(path, start),
  write: (path, chunks) => files.write(path, chunks),
  makeDirectory: (path) => files.makeDirectory(path),
  remove: (path) => files.remove(path),
  rename: (from, to) => files.rename(from, from.includes("/_temporary/") ? to + suffix() : to),
});

/** Saves a file for each partition. A format that takes a job to work out is asked for once the path is claimed. */
export async function save(
  session: Session,
  node: PlanNode,
  name: string,
  given: OutputFormat<unknown> | (() => Promise<OutputFormat<unknown>>),
  path: string,
  options: SaveOptions,
): Promise<void> {
  if (typeof path !== "string" || path === "")
    throw new DatasetError("INVALID_PATH", `${name}() needs a directory's path.`);
  const fileSystem = fileSystemFor(path, options.fileSystem);
  // The input is listed first, so that a glob cannot take in the output.
  await node.resolve(session.pool.size);
  let format: OutputFormat<unknown>;
  const output = await PendingOutput.claim(
    suffixing(fileSystem, () => format.suffix),
    path,
  );
  const leftover = { ...output.leftover, fileSystem };
  session.leftovers.add(leftover);
  try {
    format = typeof given === "function" ? await given() : given;
    const parts = transform(node, name, writeFormattedPart, [format, fileSystem, output.temporary]);
    await output.commit((await collect(session, parts, options)) as string[]);
  } catch (error) {
    // The job's own error is the one to report.
    await removeLeftover(leftover).catch(() => {});
    throw error;
  } finally {
    session.leftovers.delete(leftover);
  }
}
