import { inspect } from "node:util";
import { columns, oneLine, requireInteger } from "@heddle/base";
import { Decimal } from "@heddle/storage";
import { isStruct } from "@heddle/storage/internal";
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

/** `inspect` shows no more than this. */
const [MOST_DEPTH, MOST_ELEMENTS] = [3, 100];

/** In UTC, with a fraction of a second only if it has one. */
function timeText(date: Date): string {
  return (
    date
      .toJSON()
      ?.replace("T", " ")
      .replace(/(?:\.000)?Z$/, "") ?? "Invalid Date"
  );
}

const dayText = (date: Date) => timeText(date).replace(/ 00:00:00$/, "");

/** A value that `inspect` prints with its dates and bigints as people write them. */
function readable(value: unknown, depth: number): unknown {
  if (value instanceof Date) return { [inspect.custom]: () => dayText(value) };
  if (typeof value === "bigint") return { [inspect.custom]: () => String(value) };
  if (typeof value !== "object" || value === null || depth >= MOST_DEPTH) return value;
  const inner = (part: unknown, at = 0) => (at < MOST_ELEMENTS ? readable(part, depth + 1) : part);
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Set) return new Set(Array.from(value, inner));
  if (value instanceof Map) return new Map(Array.from(value, ([key, entry], at) => [inner(key, at), inner(entry, at)]));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, inner(field)]));
}

export const textOf = (value: unknown): string =>
  typeof value === "string"
    ? value
    : inspect(readable(value, 0), { breakLength: Number.POSITIVE_INFINITY, compact: true });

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

const hasFields = (record: unknown): record is object => isStruct(record) && Object.keys(record).length > 0;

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
  const hasTime = (value: unknown) => value instanceof Date && dayText(value).includes(":");
  const timed = new Set(names.filter((name) => rows.some((row) => hasTime(row.get(name)))));
  const cellOf = (name: string, value: unknown) =>
    value instanceof Date && timed.has(name) ? timeText(value) : textOf(value);
  const texts = rows.map((row) => names.map((name) => (row.has(name) ? cellOf(name, row.get(name)) : "")));
  const isNumber = (value: unknown) =>
    typeof value === "number" || typeof value === "bigint" || value instanceof Decimal;
  const isNumeric = (name: string) => rows.every((row) => isNumber(row.get(name) ?? 0));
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
