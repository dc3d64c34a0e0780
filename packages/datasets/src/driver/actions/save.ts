import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import type { Store } from "@heddle/storage";
import type { Destination, OutputFormat, WrittenFile } from "@heddle/storage/internal";
import { locate, openOutput, outputFor, savingOf, writeParts } from "@heddle/storage/internal";
import { aggregate } from "../../api/summarize.js";
import { CheckpointFormat, CheckpointOutput } from "../../executor/checkpoint-file.js";
import { itself } from "../../executor/operators/pairings.js";
import { havingField, inFolders } from "../../executor/operators/transforms.js";
import { step, transform } from "../../plan/narrow.js";
import { classesOf, contributorsTo, lineageOf, type PlanNode } from "../../plan/node.js";
import { source } from "../../plan/sources.js";
import { byKey, groupInPlace } from "../../plan/wide.js";
import { ledgersOf } from "../bad-records.js";
import type { Session } from "../session.js";
import { type ActionOptions, collect, take } from "./collect.js";

/** A call of a save method. A format that depends on all the records has them cached, so that they are computed once. */
export async function saveAs(session: Session, node: PlanNode, ...call: Parameters<typeof savingOf>): Promise<void> {
  const saving = savingOf(...call);
  const { name, signal } = saving;
  const { survey, format } = outputFor(saving);
  if (!survey) return void (await save(session, node, async () => format(), saving));
  const kept = node.cache ? node : step(node, "map", itself, name);
  kept.cache ??= new Map();
  try {
    await save(
      session,
      kept,
      async () => format(await aggregate(session, kept, { ...survey, name }, { signal })),
      saving,
    );
  } finally {
    if (kept !== node) session.scheduler.holdings.release({ kind: "cache", id: kept.id });
  }
}

type Named = Destination & { readonly name: string };

/** Saves all or nothing, and gives each file's path and number of records. `format` is asked once the path is known to be free. */
async function save(session: Session, node: PlanNode, format: () => Promise<OutputFormat>, saving: Named) {
  const { name, signal } = saving;
  const arranged = await arrange(session, node, saving);
  const output = await openOutput(saving, {
    partitions: (await arranged.resolve(session.pool.size)).partitions,
    inputs: () => inputsOf(session, node),
    setAside: ledgersOf(node).flatMap(({ directory }) => directory ?? []),
  });
  // It stays there, since an attempt that is no longer wanted may write for as long as its executor lives.
  session.leftovers.add(output);
  const write = async () => {
    const writing = transform(arranged, name, writeParts, [await format(), output.staging, arranged !== node]);
    return (await collect(session, writing, { signal })) as WrittenFile[];
  };
  const hasField = async (field: string) =>
    (await take(session, transform(node, name, havingField, [field]), 1, saving)).length > 0;
  // Ctrl-C must wait for the commit and the clearing up, during which no task runs.
  const release = session.pool.hold();
  const { files, guarded } = await output.commit(write, hasField).finally(release);
  if (guarded > 0) session.report.count("guardedValues", guarded);
  return files;
}

/** Brings each file's records together. They are still computed in parallel, and keep their order. */
async function arrange(session: Session, node: PlanNode, { name, singleFile, partitionBy }: Named): Promise<PlanNode> {
  const { partitions } = await node.resolve(session.pool.size);
  if (partitionBy.length === 0 && (!singleFile || partitions === 1)) return node;
  const routed = transform(node, name, inFolders, [partitionBy]);
  if (!singleFile) return groupInPlace(routed, name);
  return byKey([routed], name, "pairs", partitionBy.length === 0 ? { partitions: 1 } : {});
}

async function inputsOf(session: Session, node: PlanNode): Promise<string[]> {
  const layouts = await Promise.all(contributorsTo(node).map((input) => input.resolve(session.pool.size)));
  return [...new Set(layouts.flatMap((layout) => layout.files?.() ?? []))];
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
  session.leftovers.add({ remove: () => store.remove(path), removeNow: () => store.removeNow?.(path) });
  const files = await save(session, node, async () => new CheckpointOutput(), {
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
