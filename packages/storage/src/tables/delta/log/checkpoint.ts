// Reads a checkpoint of any kind: one Parquet file, several, or a file of JSON or Parquet that names sidecars.
import type { InputFile } from "../../../formats/input/input-file.js";
import type { View } from "../../../formats/parquet/fields.js";
import { contentsOf, unreadable } from "../../../formats/parquet/footer.js";
import { fetchFooter } from "../../../formats/parquet/metadata.js";
import { rowsOf } from "../../../formats/parquet/rows.js";
import { reasonOf } from "../../../messages.js";
import type { ColumnType, Schema } from "../../../schema/schema.js";
import { isStruct } from "../../../values/struct.js";
import { type Action, checkedAction, damaged } from "./actions.js";
import { type Checkpoint, inputFile, type LogFolder, pathOf } from "./folder.js";

const TEXTS: ColumnType = new Map([["string", "string"]]);
const FILE: Schema = {
  path: "string",
  partitionValues: TEXTS,
  size: "int64",
  dataChange: "boolean",
  deletionVector: {
    storageType: "string",
    pathOrInlineDv: "string",
    offset: "int32",
    sizeInBytes: "int32",
    cardinality: "int64",
  },
};
/** The columns of a classic checkpoint. */
export const CHECKPOINT: Schema = {
  txn: { appId: "string", version: "int64", lastUpdated: "int64" },
  add: { ...FILE, modificationTime: "int64", stats: "string", tags: TEXTS },
  remove: { ...FILE, deletionTimestamp: "int64", extendedFileMetadata: "boolean" },
  metaData: {
    id: "string",
    name: "string",
    description: "string",
    format: { provider: "string", options: TEXTS },
    schemaString: "string",
    partitionColumns: ["string"],
    configuration: TEXTS,
    createdTime: "int64",
  },
  protocol: {
    minReaderVersion: "int32",
    minWriterVersion: "int32",
    readerFeatures: ["string"],
    writerFeatures: ["string"],
  },
  domainMetadata: { domain: "string", configuration: "string", removed: "boolean" },
};

const READ: Schema = { ...CHECKPOINT, sidecar: { path: "string", sizeInBytes: "int64" } };
/** The statistics as a struct. It has three fields for each of the table's columns, and so is read only if it must be. */
const PARSED = "stats_parsed";

function viewOf(schema: Schema): View {
  const seen = (name: string, type = schema[name]) => ({
    name,
    view: isStruct(type) ? viewOf(type as Schema) : undefined,
  });
  return { fields: (stored) => stored.map(({ name }) => (Object.hasOwn(schema, name) ? seen(name) : undefined)) };
}

async function partOf(file: InputFile) {
  const footer = await fetchFooter(file);
  const look = (schema: Schema) => contentsOf(file.path, footer, { dateOverflow: "null" }, viewOf(schema));
  let { groups, stored } = look(READ);
  const nullsIn = (field: string) => {
    const leaf = stored.get("add")?.leaves.find(({ ancestry }) => ancestry[2]?.element.name === field);
    return groups.reduce((sum, group) => sum + (group.chunk(leaf?.index ?? -1)?.nulls ?? Number.NaN), 0);
  };
  if (nullsIn("stats") !== nullsIn("path"))
    ({ groups, stored } = look({ ...READ, add: { ...(READ.add as Schema), [PARSED]: "json" } }));
  const types = new Map(Array.from(stored, ([name, { field }]) => [name, field.type]));
  return { groups, stored, types, constantOf: () => null };
}

/** A value as a commit's JSON would have it, less its nulls. */
function asLogged(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value !== "object" || Array.isArray(value)) return value;
  if (value instanceof Map) return Object.fromEntries(value);
  const [struct, logged] = [value as Record<string, unknown>, {} as Record<string, unknown>];
  for (const name in struct)
    if (struct[name] !== null) logged[name] = name === PARSED ? struct[name] : asLogged(struct[name]);
  return logged;
}

async function* batchesIn(log: LogFolder, path: string, size: number): AsyncIterable<readonly Action[]> {
  if (path.endsWith(".json")) return yield await log.actionsIn(path);
  const file = inputFile(log.fileSystem, path, size);
  const part = await partOf(file).catch((cause) => Promise.reject(unreadable(file, cause)));
  for await (const rows of rowsOf(file, part)) {
    let actions: Action[];
    try {
      actions = rows.map((row) => checkedAction(asLogged(row)));
    } catch (cause) {
      throw damaged(path, `a row cannot be read (${reasonOf(cause)})`, cause);
    }
    yield actions;
  }
}

export async function* checkpointActions(log: LogFolder, { parts }: Checkpoint): AsyncIterable<readonly Action[]> {
  const sidecars: NonNullable<Action["sidecar"]>[] = [];
  for (const { path, size } of parts) {
    for await (const actions of batchesIn(log, path, size)) {
      for (const { sidecar } of actions) if (sidecar) sidecars.push(sidecar);
      yield actions;
    }
  }
  for (const { path, sizeInBytes } of sidecars)
    yield* batchesIn(log, pathOf(path, `${log.path}/_sidecars`), sizeInBytes);
}
