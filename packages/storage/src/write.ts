import { excerpt, invalid } from "@heddle/base";
import { type WrittenFile, writeParts } from "./commit/part-file.js";
import { type InFolder, routeToFolders } from "./commit/partitioning.js";
import { outputFor, savingOf } from "./commit/saving.js";
import type { Batches } from "./formats/input/input-format.js";
import type { WriteOptions } from "./formats/table.js";
import { openOutput } from "./open-output.js";
import { FileReader } from "./read.js";

export interface WriteResult {
  readonly rows: number;
  readonly files: readonly string[];
}

const BATCH_RECORDS = 1024;
/** With `partitionBy`, so many records are sorted into their folders in memory, and each folder then gets a file. */
const SORTED_RECORDS = 2 ** 18;

/** Saves records, all or nothing. Those of a `Reader` are taken in its batches, and its files are not overwritten. */
export async function write<Format extends keyof WriteOptions>(
  format: Format,
  path: string,
  records: Iterable<unknown> | AsyncIterable<unknown>,
  options?: WriteOptions[Format],
): Promise<WriteResult> {
  const saving = savingOf(format, path, options);
  const { survey, format: formatFor } = outputFor(saving);
  if (typeof records !== "object" || !(Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records)))
    throw invalid(`write() needs an array or another iterable of records, not ${excerpt(records)}.`);
  const { partitionBy, singleFile, signal } = saving;
  const reader = records instanceof FileReader ? records : undefined;
  const inputs = async () => (await reader?.files()) ?? [];
  const output = await openOutput(saving, {
    partitions: 1,
    inputs,
    setAside: [reader?.ledger?.directory ?? []].flat(),
  });

  const unseen = new Set(partitionBy);
  async function* pass(): Batches {
    for await (const batch of reader?.batches() ?? batchesOf(records)) {
      signal?.throwIfAborted();
      for (const name of unseen) if (batch.some((record) => Object.hasOwn(Object(record), name))) unseen.delete(name);
      yield batch;
    }
  }
  const stage = async () => {
    // A generator gives its records only once, so they are held for the second pass.
    const held: (readonly unknown[])[] | undefined = survey && !reader && !Array.isArray(records) ? [] : undefined;
    let found = survey?.zero;
    for await (const batch of survey ? pass() : []) {
      held?.push(batch);
      for (const record of batch) found = survey?.add(found, record);
    }
    const [chosen, batches] = [formatFor(found), held ? each(held) : pass()];
    const isRouted = partitionBy.length > 0;
    const parts = isRouted
      ? sorted(routeToFolders(batches, partitionBy), singleFile ? Infinity : SORTED_RECORDS)
      : [batches];
    const files: WrittenFile[] = [];
    let index = 0;
    for await (const part of parts)
      for await (const written of writeParts(part, { index, attempt: index++ }, chosen, output.staging, isRouted))
        files.push(...written);
    return files;
  };
  const { files } = await output.commit(stage, async (name) => !unseen.has(name));
  return { rows: files.reduce((sum, file) => sum + file.records, 0), files: files.map((file) => file.path) };
}

async function* each<T>(items: Iterable<T>): AsyncIterable<T> {
  yield* items;
}

async function* batchesOf(records: Iterable<unknown> | AsyncIterable<unknown>): Batches {
  const batch: unknown[] = [];
  if (Symbol.asyncIterator in records) {
    for await (const record of records) if (batch.push(record) === BATCH_RECORDS) yield batch.splice(0);
  } else {
    for (const record of records) if (batch.push(record) === BATCH_RECORDS) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}

/** Cuts pairs into partitions of about `most`, each in order of folder. */
async function* sorted(batches: Batches<InFolder>, most: number): AsyncIterable<Batches<InFolder>> {
  let [folders, count] = [new Map<string, InFolder[]>(), 0];
  for await (const batch of batches) {
    for (const pair of batch) (folders.get(pair[0]) ?? folders.set(pair[0], []).get(pair[0]))?.push(pair);
    count += batch.length;
    if (count < most) continue;
    yield each(slices(folders));
    [folders, count] = [new Map(), 0];
  }
  yield each(slices(folders));
}

function* slices(folders: ReadonlyMap<string, InFolder[]>): Iterable<InFolder[]> {
  for (const pairs of folders.values())
    for (let at = 0; at < pairs.length; at += BATCH_RECORDS) yield pairs.slice(at, at + BATCH_RECORDS);
}
