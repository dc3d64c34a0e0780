// The columns that a save writes, and what it therefore changes about the table.
import { randomUUID } from "node:crypto";
import { HeddleError, oneLine, quote } from "@heddle/base";
import { storedColumns } from "../../../formats/output/file-type.js";
import type { EngineJob } from "../../../formats/output/protocol.js";
import { inferredFields } from "../../../formats/parquet/saved-columns.js";
import { type Field, isScalar, nameOf } from "../../../schema/types.js";
import { isNothing, mapFields, type Typing, typeIn, UNTYPED } from "../../../schema/typing.js";
import type { Metadata, Protocol } from "../log/actions.js";
import { NO_ZONE, requireWritable, unsupported } from "../log/features.js";
import { type DeltaStruct, fieldsIn, type Layout, layoutOf, typesIn } from "../log/schema.js";
import type { Snapshot } from "../log/snapshot.js";
import { type Admit, conflict, grown, mapColumns, writtenAs } from "./delta-types.js";
import type { DeltaSaving, FileSettings } from "./options.js";

const HIGHEST_ID = "delta.columnMapping.maxColumnId";
const INDEXED_COLUMNS = 32;

export interface Design {
  /** The table's, once the save is made. */
  readonly layout: Layout;
  /** The actions that make it so. */
  readonly changes: { readonly protocol?: Protocol; readonly metaData?: Metadata };
  readonly files: FileSettings;
}

/** Refuses a table whose rules Heddle would not keep. */
export function requireKeepable({ log, layout, protocol, metadata }: Snapshot): Layout {
  const schema: DeltaStruct = JSON.parse(metadata.schemaString);
  const marks = [metadata.configuration, ...fieldsIn(schema).map((field) => field.metadata)];
  requireWritable(
    log.table,
    protocol,
    marks.flatMap((each) => Object.keys(each ?? {})),
  );
  if (typesIn(schema).includes("void")) throw unsupported(log.table, 'has a column of the type "void"', "write to");
  return layout;
}

/** A string that only may be JSON would be written in quotes, and read back so. */
function withoutDoubtedJson(typing: Typing): Typing {
  if (!("fields" in typing)) return typing;
  const isDoubted = (field: Typing) => field.kind === "typed" && !field.isSure && nameOf(field.type) === "json";
  return { ...typing, fields: mapFields(typing.fields, (field) => (isDoubted(field) ? UNTYPED : field)) };
}

/** The fields that are certain without a pass. Any other that the table lacks is found as it is written. */
function known({ given }: DeltaSaving, typing: Typing): Field[] {
  const fields = typing.kind === "struct" && typing.isWhole ? [...typing.fields] : [];
  const typed = fields.flatMap(([name, field]) => {
    const type = isNothing(field) || given.some((each) => each.name === name) ? undefined : typeIn(field);
    return type ? { name, type } : [];
  });
  return [...typed, ...given];
}

function requirePartitionable({ partitionBy, ...saving }: DeltaSaving, fields: readonly Field[]): void {
  if (fields.length === 0)
    throw new HeddleError(
      "SCHEMA_CONFLICT",
      `There are no records to give ${saving.path} its columns. Pass them as schema.`,
    );
  storedColumns(
    fields.map(({ name }) => name),
    { ...saving, partitionBy },
  );
  for (const name of partitionBy) {
    const type = fields.find((field) => field.name === name)?.type;
    if (!type) throw new HeddleError("COLUMN_NOT_FOUND", `No record has the field ${quote(name)}. Check partitionBy.`);
    if (!isScalar(type) || type.kind === "json" || type.kind === "bytes")
      throw conflict([name], `is ${nameOf(type)}, by which no table can be partitioned. Convert it with map().`);
  }
}

function protocolFor(schema: DeltaStruct, table: Snapshot): Protocol {
  const needsFeature = typesIn(schema).includes("timestamp_ntz");
  if (table.version < 0) {
    const features = { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: [NO_ZONE], writerFeatures: [NO_ZONE] };
    return needsFeature ? features : { minReaderVersion: 1, minWriterVersion: 2 };
  }
  const hasIt = table.protocol.readerFeatures?.some((name) => name.startsWith("timestamp"));
  if (!needsFeature || hasIt || typesIn(JSON.parse(table.metadata.schemaString)).includes("timestamp_ntz"))
    return table.protocol;
  const message = `A timestamp_ntz column needs the feature "${NO_ZONE}", which ${table.log.table} lacks, and its older readers may too.`;
  throw new HeddleError("UNSUPPORTED_FEATURE", `${message} Pass the column's type in schema as "timestamp".`);
}

function metadataFor(schema: DeltaStruct, partitionColumns: readonly string[], table: Snapshot): Metadata {
  const schemaString = JSON.stringify(schema);
  if (table.version < 0) {
    const format = { provider: "parquet", options: {} };
    return { id: randomUUID(), format, schemaString, partitionColumns, configuration: {}, createdTime: Date.now() };
  }
  const { metadata, layout } = table;
  if (layout.mapping === "none") return { ...metadata, schemaString, partitionColumns };
  const { schema: mapped, highest } = mapColumns(schema, Number(table.property(HIGHEST_ID) ?? 0));
  const configuration = { ...metadata.configuration, [HIGHEST_ID]: String(highest) };
  return { ...metadata, schemaString: JSON.stringify(mapped), partitionColumns, configuration };
}

export async function designOf(saving: DeltaSaving, table: Snapshot, job: EngineJob): Promise<Design> {
  const { mergeSchema, partitionBy, compression, given } = saving;
  const [path, isFresh] = [table.log.table, table.version < 0 || saving.overwriteSchema];
  const typing = withoutDoubtedJson((await job.typing?.()) ?? UNTYPED);
  const fields =
    isFresh || mergeSchema
      ? await inferredFields(given, partitionBy, typing, (survey) => job.survey(survey))
      : known(saving, typing);
  if (isFresh) requirePartitionable(saving, fields);

  let isChanged = isFresh;
  const admit: Admit = (field, place) => {
    if (isFresh) return field;
    if (!mergeSchema)
      throw conflict(place, `is not in ${oneLine(path)}. Pass mergeSchema: true to add it, or drop it with map().`);
    isChanged = true;
    // The rows that are there have no value for it.
    return { ...field, nullable: true };
  };
  const schema = grown(
    isFresh ? { type: "struct", fields: [] } : JSON.parse(table.metadata.schemaString),
    fields,
    [],
    admit,
  );
  const protocol = protocolFor(schema, table);
  const metadata = isChanged ? metadataFor(schema, partitionBy, table) : table.metadata;
  const layout = layoutOf(path, protocol, metadata);

  const types = new Map(fields.map(({ name, type }) => [name, type]));
  const isGiven = (name: string) => given.some((each) => each.name === name);
  const columns = layout.columns
    .map((column) => ({
      ...column,
      type: writtenAs(column.type, types.get(column.name), [column.name], isGiven(column.name)),
    }))
    .filter(({ name }) => !partitionBy.includes(name));
  const most = Number(metadata.configuration?.["delta.dataSkippingNumIndexedCols"] ?? INDEXED_COLUMNS);
  const indexed = columns.slice(0, most < 0 ? undefined : most).map(({ stored }) => stored);
  return {
    layout,
    changes: { protocol: table.version < 0 ? protocol : undefined, metaData: isChanged ? metadata : undefined },
    files: { columns, compression, indexed, table: isFresh ? undefined : path },
  };
}
