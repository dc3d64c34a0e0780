import { inspect } from "node:util";
import { columns, oneLine, requireInteger } from "@heddle/base";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import type { Session } from "../driver/session.js";
import type { Plan } from "../plan/plan.js";

export interface ShowOptions extends ActionOptions {
  /** The most terminal columns that a cell may take. Default: 40. */
  readonly width?: number;
}

type Measure = (text: string) => number;

/** Bounds the work on a huge cell. Few characters that take one column are longer. */
const UNITS_PER_COLUMN = 16;

export const textOf = (value: unknown): string =>
  typeof value === "string" ? value : inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true });

function fit(whole: string, width: number, measure: Measure): string {
  const units = UNITS_PER_COLUMN * width;
  const text = oneLine(whole.slice(0, units));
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
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const texts = rows.map((row) => names.map((name) => (row.has(name) ? textOf(row.get(name)) : "")));
  const isNumeric = (name: string) => rows.every((row) => ["number", "bigint"].includes(typeof (row.get(name) ?? 0)));
  const right = new Set(names.flatMap((name, at) => (isNumeric(name) ? at : [])));
  const cells = [names, ...texts].map((row) => row.map((text) => fit(text, width, measure)));
  return columns(cells, { right, rule: true, measure, widest: width });
}

export async function linesOf(records: readonly unknown[], width: number): Promise<string[]> {
  return tableOf(records, width, (await import("string-width")).default);
}

export async function show(session: Session, plan: Plan, count: number, options: ShowOptions = {}): Promise<void> {
  const width = requireInteger("width", options.width ?? 40, 2);
  const records = await collect(session, plan, {
    count: requireInteger("count", count, 1) + 1,
    signal: options.signal,
  });
  const lines = records.length > 0 ? await linesOf(records.slice(0, count), width) : ["(no records)"];
  if (records.length > count) lines.push(`(only the first ${count === 1 ? "record" : `${count} records`})`);
  console.log(lines.join("\n"));
}
