import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { DatasetError } from "../error.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { fileSystemFor } from "../file-systems/resolve.js";
import { transform } from "../operators/narrow.js";
import { source } from "../operators/sources.js";
import { type CheckpointFile, CheckpointFormat, writeCheckpoint } from "../output/checkpoint-file.js";
import { PendingOutput } from "../output/commit.js";
import { type Leftover, removeLeftover } from "../output/leftover.js";
import { type OutputFormat, writeFormattedPart } from "../output/part-file.js";
import { classesOf, lineageOf, type PlanNode } from "../plan/node.js";
import type { Session } from "../session.js";
import { type ActionOptions, collect } from "./collect.js";

export interface SaveOptions extends ActionOptions {
  /** By default, the one that the path's scheme names. */
  readonly fileSystem?: WritableFileSystem;
}

/** Runs `work`, and removes `leftover` if that fails, or if the script is interrupted before it has ended. */
async function undoneOnFailure<T>(session: Session, leftover: Leftover, work: () => Promise<T>): Promise<T> {
  session.leftovers.add(leftover);
  try {
    return await work();
  } catch (error) {
    // The job's own error is the one to report.
    await removeLeftover(leftover).catch(() => {});
    throw error;
  } finally {
    session.leftovers.delete(leftover);
  }
}

/** Saves a file for each partition. A format that takes a job to work out is asked for once the path is claimed. */
export async function save(
  session: Session,
  node: PlanNode,
  name: string,
  given: OutputFormat<unknown> | (() => Promise<OutputFormat<unknown>>),
  path: string,
  options: SaveOptions = {},
): Promise<void> {
  if (typeof path !== "string" || path === "")
    throw new DatasetError("INVALID_PATH", `${name}() needs a directory's path.`);
  const fileSystem = fileSystemFor(path, options.fileSystem);
  // The input is listed first, so that a glob cannot take in the output.
  await node.resolve(session.pool.size);
  const output = await PendingOutput.claim(fileSystem, path);
  await undoneOnFailure(session, output.leftover, async () => {
    const format = typeof given === "function" ? await given() : given;
    const parts = transform(node, name, writeFormattedPart, [format, fileSystem, output.temporary]);
    await output.commit((await collect(session, parts, options)) as string[], format.suffix);
  });
}

export interface CheckpointOptions extends SaveOptions {
  /** Every executor must see it. Default: the driver's `TMPDIR`, which serves where all run on one machine. */
  readonly directory?: string;
}

/** Writes the dataset to files, and returns a node that reads them and has no lineage. */
export async function checkpoint(session: Session, node: PlanNode, options: CheckpointOptions = {}): Promise<PlanNode> {
  const path = `${options.directory ?? tmpdir()}/heddle-checkpoint-${randomUUID()}`;
  const fileSystem = fileSystemFor(path, options.fileSystem);
  const leftover = { fileSystem, paths: [path] };
  const files = await undoneOnFailure(session, leftover, async () => {
    await fileSystem.makeDirectory(path);
    return collect(session, transform(node, "checkpoint", writeCheckpoint, [fileSystem, path]), options);
  });
  session.leftovers.add(leftover);
  return source(new CheckpointFormat(fileSystem, files as CheckpointFile[]), {
    hashed: node.layout.hashed,
    classes: classesOf(lineageOf(node)),
  });
}
