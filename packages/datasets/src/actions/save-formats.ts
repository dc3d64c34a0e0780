import { DatasetError } from "../error.js";
import { requireSeparator } from "../formats/csv/csv.js";
import { excerpt } from "../keys/key-writer.js";
import { step } from "../operators/narrow.js";
import { itself } from "../operators/pairings.js";
import * as output from "../output/formats.js";
import { fieldsOf } from "../output/parquet/columns.js";
import { type ParquetSchema, schemaOf } from "../output/parquet/schema.js";
import type { OutputFormat } from "../output/part-file.js";
import { classOf } from "../output/sequence-file.js";
import { isStruct } from "../output/unwritable.js";
import { WRITABLE_CLASSES, type WritableClass } from "../output/writables.js";
import type { PlanNode } from "../plan/node.js";
import type { Session } from "../session.js";
import { type SaveOptions, save } from "./save.js";
import { type Aggregation, aggregate } from "./summarize.js";

export interface CsvSaveOptions extends SaveOptions {
  /** The fields to write, or the names of an array's values. By default, every field that any record has. */
  readonly columns?: readonly string[];
  /** One ASCII character; a comma by default. A tab makes `.tsv` files. */
  readonly separator?: string;
  /** Whether each file starts with the columns' names, as it does by default. */
  readonly header?: boolean;
  /** False leaves text such as `=1+1` as it is. By default it gets a `'` in front, lest a spreadsheet run it. */
  readonly escapeFormulas?: boolean;
}

export interface ParquetSaveOptions extends Omit<SaveOptions, "compression"> {
  /** The type of every column. By default, it is inferred from all the records. */
  readonly schema?: ParquetSchema;
  /** Of the pages inside each file. The default is Snappy. */
  readonly compression?: "snappy" | "gzip" | "none";
}

export interface SequenceFileSaveOptions extends Omit<SaveOptions, "compression"> {
  /** By default, it is inferred from all the keys. */
  readonly keyClass?: WritableClass;
  readonly valueClass?: WritableClass;
  /** What is deflated: nothing, as by default; each value; or blocks of keys and of values. */
  readonly compressionType?: "none" | "record" | "block";
}

function requireOneOf(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new DatasetError("INVALID_ARGUMENT", `${name} must be one of ${choices.join(", ")}, not ${excerpt(value)}.`);
}

/** Saves in a format that depends on all the records. They are cached meanwhile, so that they are computed only once. */
async function saveSurveyed<Found>(
  session: Session,
  node: PlanNode,
  path: string,
  options: SaveOptions,
  survey: Aggregation<unknown, Found>,
  formatFor: (found: Found) => OutputFormat<unknown>,
): Promise<void> {
  const kept = node.cache ? node : step(node, "map", itself, survey.name);
  kept.cache ??= new Map();
  try {
    const format = async () => formatFor(await aggregate(session, kept, survey, { signal: options.signal }));
    await save(session, kept, survey.name, format, path, options);
  } finally {
    if (kept !== node) session.scheduler.holdings.release({ kind: "cache", id: kept.id });
  }
}

export function saveAsJsonLines(session: Session, node: PlanNode, path: string, options: SaveOptions = {}) {
  return save(session, node, "saveAsJsonLines", new output.JsonLinesOutput(), path, options);
}

export async function saveAsCsv(session: Session, node: PlanNode, path: string, options: CsvSaveOptions = {}) {
  const { columns, separator = ",", header = true, escapeFormulas = true } = options;
  requireSeparator(separator);
  const name = "saveAsCsv";
  const formatFor = (names: Iterable<string>) => {
    const columns = [...names];
    return new output.CsvOutput({
      columns: columns.length > 0 ? columns : undefined,
      separator,
      header,
      escapeFormulas,
    });
  };
  if (columns === undefined) {
    const survey = { name, zero: new Set<string>(), add: output.addColumns, merge: output.joinColumns };
    return saveSurveyed(session, node, path, options, survey, formatFor);
  }
  if (!Array.isArray(columns) || columns.length === 0 || columns.some((column) => typeof column !== "string")) {
    throw new DatasetError(
      "INVALID_ARGUMENT",
      `columns must be an array of one or more names, not ${excerpt(columns)}.`,
    );
  }
  return save(session, node, name, formatFor(columns), path, options);
}

export async function saveAsParquet(session: Session, node: PlanNode, path: string, options: ParquetSaveOptions = {}) {
  const { schema, compression = "snappy", ...rest } = options;
  requireOneOf("compression", compression, ["snappy", "gzip", "none"]);
  const name = "saveAsParquet";
  const formatFor = (schema: ParquetSchema) => {
    // Refuses a wrong type here, rather than in every task.
    fieldsOf(schema, []);
    return new output.ParquetOutput({ schema, compression });
  };
  if (schema === undefined) {
    const survey = { name, zero: {}, add: output.absorbRow, merge: output.absorbRow };
    return saveSurveyed<object>(session, node, path, rest, survey, (specimen) => formatFor(schemaOf(specimen)));
  }
  if (!isStruct(schema)) {
    throw new DatasetError("INVALID_ARGUMENT", `schema must be such as { id: "int64" }, not ${excerpt(schema)}.`);
  }
  return save(session, node, name, formatFor(schema), path, rest);
}

export async function saveAsSequenceFile(
  session: Session,
  node: PlanNode,
  path: string,
  options: SequenceFileSaveOptions = {},
) {
  const { keyClass, valueClass, compressionType = "none" } = options;
  requireOneOf("keyClass", keyClass, WRITABLE_CLASSES);
  requireOneOf("valueClass", valueClass, WRITABLE_CLASSES);
  requireOneOf("compressionType", compressionType, ["none", "record", "block"]);
  if ("compression" in options && options.compression !== undefined) {
    throw new DatasetError("INVALID_ARGUMENT", 'A SequenceFile is compressed inside. Pass compressionType: "block".');
  }
  const name = "saveAsSequenceFile";
  const formatFor = ([key, value]: readonly unknown[]) =>
    new output.SequenceFileOutput({
      keyClass: keyClass ?? classOf("A key", key),
      valueClass: valueClass ?? classOf("A value", value),
      compressionType,
    });
  if (keyClass && valueClass) return save(session, node, name, formatFor([]), path, options);
  const survey = { name, zero: [null, null], add: output.absorbPair, merge: output.absorbPair };
  return saveSurveyed<unknown[]>(session, node, path, options, survey, formatFor);
}
