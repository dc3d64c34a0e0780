import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../../file-systems/at-once.js";
import { realPath } from "../../file-systems/local.js";
import { isWithin } from "../../file-systems/paths.js";
import { locate, type Store } from "../../file-systems/resolve.js";
import { printable } from "../../formats/bad-record.js";
import { ledgersOf } from "../../formats/bad-records/ledger.js";
import { partitionFolder } from "../../formats/partition-folders.js";
import { CheckpointFormat, CheckpointOutput, checkpointLeftover } from "../../output/checkpoint-file.js";
import { PendingOutput } from "../../output/commit/pending-output.js";
import { type OutputFormat, type WrittenFile, writeParts } from "../../output/part-file.js";
import { havingField, routeToFolders } from "../../output/partitioning.js";
import { transform } from "../../plan/narrow.js";
import { classesOf, contributorsTo, lineageOf, type PlanNode } from "../../plan/node.js";
import { source } from "../../plan/sources.js";
import { byKey, groupInPlace } from "../../plan/wide.js";
import type { Session } from "../session.js";
import { type ActionOptions, collect, take } from "./collect.js";
import type { Saving } from "./save-options.js";

/** A format that takes a job to work out is asked for once the path is known to be free. */
type Format = OutputFormat<unknown> | (() => Promise<OutputFormat<unknown>>);

/** Saves a dataset, all or nothing, and gives each file's path and number of records. */
export async function save(session: Session, node: PlanNode, format: Format, saving: Saving) {
  const { name, mode, singleFile, codec, partitionBy, signal } = saving;
  const located = locate(saving.path, saving.fileSystem);
  const path = await realPath(located.path, located.store);
  const arranged = await arrange(session, node, saving);
  const { partitions } = await arranged.resolve(session.pool.size);
  await requireApart(node, path);
  const inputs = mode === "error" ? [] : await inputsIn(session, node, path);

  const isFile = singleFile && partitionBy.length === 0;
  const output = new PendingOutput(located.store, { path, isFile }, { mode, partitionBy, inputs }, partitions);
  await output.check();
  // It stays there, since an attempt that is no longer wanted may write for as long as its executor lives.
  session.leftovers.add(output);
  // Ctrl-C must wait for the commit and the clearing up, during which no task runs.
  const release = session.pool.hold();
  try {
    await output.begin();
    try {
      const settings = { codec, isRouted: arranged !== node, isFile };
      const chosen = typeof format === "function" ? await format() : format;
      const writing = transform(arranged, name, writeParts, [chosen, output.committer, settings]);
      const files = (await collect(session, writing, { signal })) as WrittenFile[];
      await requireColumns(session, node, files, saving);
      signal?.throwIfAborted();
      const paths = await output.publish(files);
      reportGuarded(session, path, files);
      return files.map(({ records }, index) => ({ path: paths[index] ?? path, records }));
    } catch (error) {
      throw await output.explain(error);
    }
  } finally {
    // It is tried again when the context closes, and by the next save to this path.
    await output.remove().catch(() => {});
    release();
  }
}

/** Only the files that were published are counted, so no retry counts twice. */
function reportGuarded(session: Session, path: string, files: readonly WrittenFile[]): void {
  const count = files.reduce((sum, { guarded }) => sum + guarded, 0);
  if (count === 0) return;
  session.report.count("guardedValues", count);
  process.stderr.write(
    `heddle: ${count} ${count === 1 ? "value" : "values"} in ${printable(path)} got '' in front, as a guard against ` +
      "being run as a formula. csv() takes it off again. For other programs, save with escapeFormulas: false.\n",
  );
}

/** Brings each file's records together. They are still computed in parallel, and keep their order. */
async function arrange(session: Session, node: PlanNode, { name, singleFile, partitionBy }: Saving): Promise<PlanNode> {
  const { partitions } = await node.resolve(session.pool.size);
  if (partitionBy.length === 0 && (!singleFile || partitions === 1)) return node;
  const routed = transform(node, name, routeToFolders, [partitionBy]);
  if (!singleFile) return groupInPlace(routed, name);
  return byKey([routed], name, "pairs", partitionBy.length === 0 ? { partitions: 1 } : {});
}

/** Refuses an output that would replace the bad records that the job sets aside. */
async function requireApart(node: PlanNode, output: string): Promise<void> {
  for (const { directory } of ledgersOf(node)) {
    if (directory === undefined || !isWithin(await realPath(directory), output)) continue;
    const message = `badRecords.saveTo (${directory}) is inside the output, ${output}. Choose a directory beside it.`;
    throw new HeddleError("INVALID_PATH", message);
  }
}

/** The job's input files that are in the output, relative to it. */
async function inputsIn(session: Session, node: PlanNode, output: string): Promise<string[]> {
  const layouts = await Promise.all(contributorsTo(node).map((input) => input.resolve(session.pool.size)));
  const files = [...new Set(layouts.flatMap((layout) => layout.files?.() ?? []))];
  const paths = [...files, ...(await mapAtOnce(files, (file) => realPath(file)))];
  return paths.filter((path) => isWithin(path, output)).map((path) => path.slice(output.length + 1));
}

/** A missing field counts as null, so a mistyped name would otherwise put every record in the folder for nulls. */
async function requireColumns(session: Session, node: PlanNode, files: readonly WrittenFile[], saving: Saving) {
  for (const column of files.length > 0 ? saving.partitionBy : []) {
    if (files.some(({ folder }) => !folder.split("/").includes(partitionFolder(column, null)))) continue;
    if ((await take(session, transform(node, saving.name, havingField, [column]), 1, saving)).length > 0) continue;
    throw new HeddleError("COLUMN_NOT_FOUND", `No record has the field "${column}". Check partitionBy.`);
  }
}

export interface CheckpointOptions extends ActionOptions {
  /** Every executor must see it. Default: the driver's `TMPDIR`, which serves where all run on one machine. */
  readonly directory?: string;
  /** By default, the one that the directory's scheme names. */
  readonly fileSystem?: Store;
}

/** Writes the dataset to files, and returns a node that reads them and has no lineage. */
export async function checkpoint(session: Session, node: PlanNode, options: CheckpointOptions = {}): Promise<PlanNode> {
  const { store, path: directory } = locate(options.directory ?? tmpdir(), options.fileSystem);
  const path = `${directory}/heddle-checkpoint-${randomUUID()}`;
  session.leftovers.add(checkpointLeftover(store, path));
  const files = await save(session, node, new CheckpointOutput(), {
    name: "checkpoint",
    path,
    fileSystem: store,
    signal: options.signal,
    mode: "error",
    singleFile: false,
    codec: undefined,
    partitionBy: [],
  });
  return source(new CheckpointFormat(store, files), {
    hashed: node.layout.hashed,
    classes: classesOf(lineageOf(node)),
  });
}
