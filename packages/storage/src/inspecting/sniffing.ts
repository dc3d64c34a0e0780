// What a file holds, by its name and its first bytes.
import { hasCode } from "@heddle/base";
import { codecFor } from "../formats/codecs/compression.js";
import { readLayout } from "../formats/csv/layout.js";
import type { CsvOptions } from "../formats/csv/reader.js";
import { withWindow } from "../formats/input/byte-window.js";
import type { InputFile } from "../formats/input/input-file.js";
import { nameOf } from "../stores/paths.js";

export type TableFormat = "csv" | "jsonLines" | "parquet";

export type Dialect = Pick<CsvOptions, "separator" | "header" | "skipLines" | "quoting" | "escape" | "encoding">;

export interface Sniffed {
  readonly path: string;
  readonly size: number;
  readonly format: TableFormat;
  /** Those that the file itself names: for JSON Lines, in its first line. None if it is empty or cannot be read. */
  readonly columns: readonly string[];
  readonly separator?: string;
}

const SUFFIXES: readonly (readonly [TableFormat, RegExp])[] = [
  ["csv", /\.(?:[ctp]sv|tab)$/i],
  ["jsonLines", /\.(?:jsonl?|ndjson)$/i],
  ["parquet", /\.(?:parquet|parq|pq)$/i],
];
/** The names that say nothing of what a file holds. */
const SILENT = /^(?!readme|licen[cs]e|notes?\b|changelog)(?:[^.]*|.*\.(?:txt|dat|tbl|data|\d+))$/i;
const SNIFFED_BYTES = 2 ** 16;

function plainNameOf(path: string): string {
  return codecFor(path) ? nameOf(path).replace(/\.\w+$/, "") : nameOf(path);
}

/** As stored, if it is Parquet, and otherwise as text. Undefined if it is neither. */
async function startOf(file: InputFile): Promise<string | undefined> {
  try {
    return await withWindow(file, 0, async (window) => {
      await window.skipByteOrderMark();
      await window.need(SNIFFED_BYTES);
      return window.bytes.toString("utf8", 0, SNIFFED_BYTES);
    });
  } catch (error) {
    if (hasCode(error, "STORE_FAILED", "ACCESS_DENIED", "HADOOP_UNSUPPORTED")) throw error;
    return undefined;
  }
}

function firstKeysIn(start: string): string[] | undefined {
  try {
    const value: unknown = JSON.parse(start.trimStart().split(/[\r\n]/, 1)[0] as string);
    return typeof value === "object" && value && !Array.isArray(value) ? Object.keys(value) : undefined;
  } catch {
    return undefined;
  }
}

async function headerOf(
  file: InputFile,
  { separator, header = true, skipLines, quoting = true, escape: mark }: Dialect,
) {
  const layout = await readLayout(file, { separator, header, skipLines, quoting, backslash: mark === "\\" });
  return { columns: layout?.columns ?? [], separator: layout && String.fromCharCode(layout.separator) };
}

async function columnsOf(file: InputFile, format: TableFormat, start: string, dialect: Dialect) {
  if (format === "jsonLines") return { columns: firstKeysIn(start) ?? [] };
  if (format === "csv") return headerOf(file, dialect);
  const { footerOf } = await import("../formats/parquet/footer.js");
  return { columns: [...(await footerOf(file, {})).stored.keys()] };
}

/**
 * Undefined for a file that is no table. One that `isNamed` by the user is taken for one if at all possible. If it cannot
 * be read, that is left for its reader to explain.
 */
export async function sniff(
  file: InputFile,
  dialect: Dialect,
  isNamed: boolean,
  given?: TableFormat,
): Promise<Sniffed | undefined> {
  const name = plainNameOf(file.path);
  const named = given ?? SUFFIXES.find(([, suffix]) => suffix.test(name))?.[0];
  const start = await startOf(file);
  const isParquet = start?.startsWith("PAR1\x15") === true;
  if (!named && !isParquet && (!start || start.includes("\0") || !(isNamed || SILENT.test(name)))) return undefined;
  const format = given ?? (isParquet ? "parquet" : (named ?? (firstKeysIn(start ?? "") ? "jsonLines" : "csv")));
  const found = await columnsOf(file, format, start ?? "", dialect).catch(() => ({
    columns: [],
    separator: undefined,
  }));
  const sniffed: Sniffed = { path: file.path, size: file.size, format, ...found };
  if (isNamed || given || isParquet) return sniffed;
  // Settings and manifests are called .json too, and prose has commas.
  if (/\.json$/i.test(name)) return found.columns.length > 0 ? sniffed : undefined;
  if (named || format !== "csv") return sniffed;
  const lines = (start ?? "").trim().split(/\r\n?|\n/, 5);
  const isTable =
    found.columns.length > 1 && lines.length > 1 && lines.every((line) => line.includes(sniffed.separator ?? ","));
  return isTable ? sniffed : undefined;
}
