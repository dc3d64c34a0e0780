import { HeddleError } from "@heddle/base";
import { requireOneOf } from "../../api/arguments.js";
import { type Aggregation, aggregate } from "../../api/summarize.js";
import { itself } from "../../executor/operators/pairings.js";
import { requireSeparator } from "../../formats/csv/csv.js";
import * as output from "../../output/formats.js";
import { fieldsOf } from "../../output/parquet/columns.js";
import { type ParquetSchema, schemaOf } from "../../output/parquet/schema.js";
import type { OutputFormat } from "../../output/part-file.js";
import { classOf } from "../../output/sequence-file.js";
import { isStruct } from "../../output/unwritable.js";
import { WRITABLE_CLASSES, type WritableClass } from "../../output/writables.js";
import { step } from "../../plan/narrow.js";
import type { PlanNode } from "../../plan/node.js";
import { excerpt } from "../../records/keys/key-writer.js";
import type { Session } from "../session.js";
import { save } from "./save.js";
import { type SaveOptions, type Saving, savingOf, type TableSaveOptions } from "./save-options.js";

export interface CsvSaveOptions extends TableSaveOptions {
  /** The fields to write, or the names of an array's values. By default, every field that any record has. */
  readonly columns?: readonly string[];
  /** One ASCII character; a comma by default, or a tab for a single `.tsv` file. A tab makes `.tsv` parts. */
  readonly separator?: string;
  /** Whether each file starts with the columns' names, as it does by default. */
  readonly header?: boolean;
  /** False leaves text such as `=1+1` as it is. By default it gets `''` in front, lest a spreadsheet run it. */
  readonly escapeFormulas?: boolean;
}

export interface ParquetSaveOptions extends Omit<TableSaveOptions, "compression"> {
  /** The type of every column. By default, it is inferred from all the records. */
  readonly schema?: ParquetSchema;
  /** Of the pages inside each file. The default is Snappy. */
  readonly compression?: "snappy" | "gzip" | "zstd" | "none";
}

export interface SequenceFileSaveOptions extends Omit<SaveOptions, "compression"> {
  /** By default, it is inferred from all the keys. */
  readonly keyClass?: WritableClass;
  readonly valueClass?: WritableClass;
  /** What is deflated: nothing, as by default; each value; or blocks of keys and of values. */
  readonly compressionType?: "none" | "record" | "block";
}

/** Saves in a format that depends on all the records. They are cached meanwhile, so that they are computed only once. */
async function saveSurveyed<Found>(
  session: Session,
  node: PlanNode,
  saving: Saving,
  survey: Omit<Aggregation<unknown, Found>, "name">,
  formatFor: (found: Found) => OutputFormat<unknown>,
): Promise<void> {
  const { name, signal } = saving;
  const kept = node.cache ? node : step(node, "map", itself, name);
  kept.cache ??= new Map();
  try {
    const format = async () => formatFor(await aggregate(session, kept, { ...survey, name }, { signal }));
    await save(session, kept, format, saving);
  } finally {
    if (kept !== node) session.scheduler.holdings.release({ kind: "cache", id: kept.id });
  }
}

/** The columns that are written in the files, rather than in the names of folders. */
function storedColumns(columns: readonly string[], { partitionBy }: Saving): string[] {
  const stored = columns.filter((column) => !partitionBy.includes(column));
  if (stored.length > 0 || columns.length === 0) return stored;
  throw new HeddleError("INVALID_ARGUMENT", "partitionBy names every column, which leaves none for the files.");
}

export async function saveAsTextFile(session: Session, node: PlanNode, path: string, options: SaveOptions = {}) {
  await save(session, node, new output.TextOutput(), savingOf("saveAsTextFile", path, options, ["compression"]));
}

export async function saveAsJsonLines(session: Session, node: PlanNode, path: string, options: TableSaveOptions = {}) {
  const saving = savingOf("saveAsJsonLines", path, options, ["partitionBy", "compression"]);
  await save(session, node, new output.JsonLinesOutput(), saving);
}

export async function saveAsCsv(session: Session, node: PlanNode, path: string, options: CsvSaveOptions = {}) {
  const own = ["columns", "separator", "header", "escapeFormulas", "partitionBy", "compression"];
  const saving = savingOf("saveAsCsv", path, options, own);
  const isTsv = saving.singleFile && /\.tsv(\.gz|\.zstd?)?$/i.test(path);
  const { columns, separator = isTsv ? "\t" : ",", header = true, escapeFormulas = true } = options;
  requireSeparator(separator);
  const formatFor = (names: Iterable<string>) => {
    const columns = storedColumns([...names], saving);
    return new output.CsvOutput({
      columns: columns.length > 0 ? columns : undefined,
      separator,
      header,
      escapeFormulas,
    });
  };
  if (columns === undefined) {
    const survey = { zero: new Set<string>(), add: output.addColumns, merge: output.joinColumns };
    return saveSurveyed(session, node, saving, survey, formatFor);
  }
  if (!Array.isArray(columns) || columns.length === 0 || columns.some((column) => typeof column !== "string")) {
    throw new HeddleError(
      "INVALID_ARGUMENT",
      `columns must be an array of one or more names, not ${excerpt(columns)}.`,
    );
  }
  await save(session, node, formatFor(columns), saving);
}

export async function saveAsParquet(session: Session, node: PlanNode, path: string, options: ParquetSaveOptions = {}) {
  const name = "saveAsParquet";
  const saving = savingOf(name, path, options, ["schema", "partitionBy", "compression"], "inside");
  const { schema, compression = "snappy" } = options;
  requireOneOf("compression", compression, ["snappy", "gzip", "zstd", "none"]);
  const formatFor = (whole: ParquetSchema) => {
    const stored = new Set(storedColumns(Object.keys(whole), saving));
    const schema = Object.fromEntries(Object.entries(whole).filter(([name]) => stored.has(name)));
    // Refuses a wrong type here, rather than in every task.
    fieldsOf(schema, []);
    return new output.ParquetOutput({ schema, compression });
  };
  if (schema === undefined) {
    const survey = { zero: {}, add: output.absorbRow, merge: output.absorbRow };
    return saveSurveyed<object>(session, node, saving, survey, (specimen) => formatFor(schemaOf(specimen)));
  }
  if (!isStruct(schema)) {
    throw new HeddleError("INVALID_ARGUMENT", `schema must be such as { id: "int64" }, not ${excerpt(schema)}.`);
  }
  await save(session, node, formatFor(schema), saving);
}

export async function saveAsSequenceFile(
  session: Session,
  node: PlanNode,
  path: string,
  options: SequenceFileSaveOptions = {},
) {
  const saving = savingOf("saveAsSequenceFile", path, options, ["keyClass", "valueClass", "compressionType"], "inside");
  const { keyClass, valueClass, compressionType = "none" } = options;
  requireOneOf("keyClass", keyClass, WRITABLE_CLASSES);
  requireOneOf("valueClass", valueClass, WRITABLE_CLASSES);
  requireOneOf("compressionType", compressionType, ["none", "record", "block"]);
  const formatFor = ([key, value]: readonly unknown[]) =>
    new output.SequenceFileOutput({
      keyClass: keyClass ?? classOf("A key", key),
      valueClass: valueClass ?? classOf("A value", value),
      compressionType,
    });
  if (keyClass && valueClass) return void (await save(session, node, formatFor([]), saving));
  const survey = { zero: [null, null], add: output.absorbPair, merge: output.absorbPair };
  return saveSurveyed<unknown[]>(session, node, saving, survey, formatFor);
}
