import { inspect } from "node:util";
import { requireInteger } from "../error.js";
import type { PlanNode } from "../plan/node.js";
import type { Session } from "../session.js";
import { type ActionOptions, take } from "./collect.js";

export interface ShowOptions extends ActionOptions {
  /** The most terminal columns that a cell may take. Default: 40. */
  readonly width?: number;
}

type Measure = (text: string) => number;

/** What could move the cursor, break the line or reverse the text after it. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
/** Bounds the work on a huge cell. Few characters that take one column are longer. */
const UNITS_PER_COLUMN = 16;

const harmless = (text: string): string =>
  text.replace(UNSAFE, (unit) => ESCAPES[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const textOf = (value: unknown): string =>
  typeof value === "string" ? value : inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true });

function fit(whole: string, width: number, measure: Measure): string {
  const units = UNITS_PER_COLUMN * width;
  const text = harmless(whole.slice(0, units));
  if (whole.length <= units && measure(text) <= width) return text;
  let [kept, used] = ["", 1];
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += measure(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

const hasFields = (record: unknown): record is object =>
  Object.prototype.toString.call(record) === "[object Object]" && Object.keys(record as object).length > 0;

/** A column for each field of objects, or each element of tuples; otherwise just one. */
function cellsOf(records: readonly unknown[]): Map<string, unknown>[] {
  const [first] = records;
  const length = Array.isArray(first) && first.length <= 16 ? first.length : 0;
  const areTuples = length > 0 && records.every((record) => Array.isArray(record) && record.length === length);
  const spread = areTuples || records.every(hasFields);
  return records.map((record) => new Map(spread ? Object.entries(record as object) : [["value", record]]));
}

function tableOf(records: readonly unknown[], width: number, measure: Measure): string[] {
  const rows = cellsOf(records);
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))].map((name) => {
    const texts = [name, ...rows.map((row) => (row.has(name) ? textOf(row.get(name)) : ""))];
    const cells = texts.map((text) => fit(text, width, measure));
    const widest = cells.reduce((most, cell) => Math.max(most, measure(cell)), 1);
    const numeric = rows.every((row) => ["number", "bigint"].includes(typeof (row.get(name) ?? 0)));
    const padding = (cell: string) => " ".repeat(widest - measure(cell));
    return cells
      .map((cell) => (numeric ? padding(cell) + cell : cell + padding(cell)))
      .toSpliced(1, 0, "-".repeat(widest));
  });
  return (columns[0] ?? []).map((_, line) =>
    columns
      .map((cells) => cells[line])
      .join("  ")
      .trimEnd(),
  );
}

export async function show(session: Session, node: PlanNode, count: number, options: ShowOptions = {}): Promise<void> {
  const width = requireInteger("width", options.width ?? 40, 2);
  const records = await take(session, node, requireInteger("count", count, 1) + 1, options);
  const { default: measure } = await import("string-width");
  const lines = records.length > 0 ? tableOf(records.slice(0, count), width, measure) : ["(no records)"];
  if (records.length > count) lines.push(`(only the first ${count === 1 ? "record" : `${count} records`})`);
  console.log(lines.join("\n"));
}
