import { excerpt, invalid, requireKnownOptions } from "@heddle/base";
import { resultOf, type WriteResult } from "./commit/file-output.js";
import { type InFolder, routeToFolders } from "./commit/partitioning.js";
import { fileTypeOf, savingOf } from "./commit/saving.js";
import type { Batches } from "./formats/input/input-format.js";
import type { OutputFormat, TaskWriter } from "./formats/output/output-format.js";
import {
  type EngineFormat,
  type EngineJob,
  newJobId,
  requireFormat,
  runJob,
  runTask,
} from "./formats/output/protocol.js";
import type { WriteOptions } from "./formats/table.js";
import { fileOutput } from "./open-output.js";
import { FormatReader } from "./read.js";
import type { DeltaSaveOptions, DeltaSaveResult } from "./tables/delta/saving/options.js";
import type { PostgresSaveOptions, PostgresSaveResult } from "./tables/postgres/table.js";
import { isTable, TABLES } from "./tables/table.js";

type Records<T = unknown> = Iterable<T> | AsyncIterable<T>;

const BATCH_RECORDS = 1024;
/** With `partitionBy`, so many records are sorted into their folders in memory, and make a partition. */
const SORTED_RECORDS = 2 ** 18;

/** Saves records through an output format, as a job of one partition, and gives what its `commit` does. */
export function write<T, Written, Result>(
  format: OutputFormat<T, Written, Result>,
  records: Iterable<NoInfer<T>> | AsyncIterable<NoInfer<T>>,
  options?: { readonly signal?: AbortSignal },
): Promise<Result>;
/** Saves records, all or nothing. Those of a `Reader` are taken in its batches, and its files are not overwritten. */
export function write<Format extends keyof WriteOptions>(
  format: Format,
  path: string,
  records: Iterable<unknown> | AsyncIterable<unknown>,
  options?: WriteOptions[Format],
): Promise<WriteResult>;
/** Saves records to a Delta Lake table, as one commit. */
export function write(
  format: "delta",
  path: string,
  records: Iterable<unknown> | AsyncIterable<unknown>,
  options?: DeltaSaveOptions,
): Promise<DeltaSaveResult>;
/** Loads records into a PostgreSQL table, in one transaction. */
export function write(
  format: "postgres",
  url: string,
  records: Iterable<unknown> | AsyncIterable<unknown>,
  options: PostgresSaveOptions,
): Promise<PostgresSaveResult>;
export async function write(format: unknown, ...rest: unknown[]): Promise<unknown> {
  if (typeof format === "object") {
    const [records, options = {}] = rest as [Records, { signal?: AbortSignal }?];
    requireFormat("write", format);
    requireKnownOptions("write", options, ["signal"]);
    return writeThrough(format as EngineFormat, records, options.signal);
  }
  const [path, records, options] = rest as [string, Records, { signal?: AbortSignal }?];
  if (isTable(format))
    return writeThrough<unknown, unknown>(
      await TABLES[format].output(path, options as never, "write"),
      records,
      options?.signal,
    );
  const saving = savingOf(format as keyof WriteOptions, path, options);
  return resultOf(await writeThrough(fileOutput(saving, fileTypeOf(saving)), records, saving.signal));
}

async function writeThrough<Written, Result>(
  format: EngineFormat<Written, Result>,
  records: Records,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (typeof records !== "object" || !(Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records)))
    throw invalid(`write() needs an array or another iterable of records, not ${excerpt(records)}.`);
  if (format.earlierResult) return format.earlierResult;
  const { partitionBy = [], singleFile } = format.arrangement ?? {};
  const reader = records instanceof FormatReader ? records : undefined;
  const unseen = new Set(partitionBy);
  let held: Records<readonly unknown[]> | undefined;
  async function* pass(): Batches {
    for await (const batch of held ?? reader?.batches() ?? batchesOf(records)) {
      signal?.throwIfAborted();
      for (const name of unseen) if (batch.some((record) => Object.hasOwn(Object(record), name))) unseen.delete(name);
      yield batch;
    }
  }
  let attempts = 0;
  async function inTasks<T, Each>(parts: Records<Batches<T>>, writer: TaskWriter<T, Each>): Promise<Each[]> {
    const written: Each[] = [];
    for await (const part of parts)
      written.push(await runTask(writer, part, { partition: written.length, attempt: attempts++, signal }));
    return written;
  }
  const job: EngineJob = {
    id: newJobId(),
    partitions: 1,
    signal,
    setAside: [reader?.ledger?.directory ?? []].flat(),
    inputs: async () => (await reader?.files()) ?? [],
    typing: async () => reader?.typing(),
    async glance() {
      if (reader || Array.isArray(records)) return undefined;
      // A survey would hold all of a generator's records in memory.
      const rest = batchesOf(records)[Symbol.asyncIterator]();
      const { value: first = [] } = await rest.next();
      held = chained(first, rest);
      return first;
    },
    hasField: async (name) => !unseen.has(name),
    run: (items, writer) => inTasks([each([items])], writer),
    async survey(survey) {
      // A generator gives its records only once, so they are held for the next pass.
      const seen: (readonly unknown[])[] | undefined = reader || Array.isArray(records) ? undefined : [];
      let found = structuredClone(survey.zero);
      for await (const batch of pass()) {
        seen?.push(batch);
        for (const record of batch) found = survey.add(found, record);
      }
      held = seen;
      return found;
    },
  };
  const routed = () =>
    sorted(routeToFolders(pass(), partitionBy, format.arrangement?.types), singleFile ? Infinity : SORTED_RECORDS);
  // A survey and the writing must see the same records.
  const release = reader?.hold();
  return runJob(format, job, (writer) => inTasks(partitionBy.length > 0 ? routed() : [pass()], writer)).finally(
    release,
  );
}

async function* each<T>(items: Iterable<T>): AsyncIterable<T> {
  yield* items;
}

async function* chained<T>(first: T, rest: AsyncIterator<T>): AsyncIterable<T> {
  try {
    yield first;
    yield* { [Symbol.asyncIterator]: () => rest };
  } finally {
    await rest.return?.();
  }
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
