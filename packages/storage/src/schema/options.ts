import { choices, excerpt, invalid, quote, requireInteger, requireOneOf } from "@heddle/base";
import { TimeZone } from "../values/calendar.js";
import { isStruct } from "../values/struct.js";
import type { Schema } from "./schema.js";
import type { DateOrder } from "./spelling/dates.js";
import type { DecimalMark } from "./spelling/numbers.js";
import type { Spelling } from "./text-reader.js";
import { type Field, parseSchema } from "./types.js";

/** One setting for all columns, or one for each of some. */
type ByColumn<S, T> = T | { readonly [Name in keyof S]?: T };

export interface SchemaOptions<S extends Schema = Schema> {
  /** The columns to read, and their types. A value that does not fit is a bad record. */
  readonly schema: S;
  /** What stands before a number's fraction. By default, each column of each file must show it, where it matters. */
  readonly decimalMark?: ByColumn<NoInfer<S>, DecimalMark>;
  /** The order in a date such as 03/04/2024. By default, each column of each file must show it, where it matters. */
  readonly dateOrder?: ByColumn<NoInfer<S>, DateOrder>;
  /** The first of the hundred years that two digits may stand for, such as 1950. By default they are an error. */
  readonly twoDigitYearsFrom?: ByColumn<NoInfer<S>, number>;
  /** Of the timestamps that name none, such as "Europe/Berlin". The default is UTC. */
  readonly timeZone?: ByColumn<NoInfer<S>, string>;
  /** More texts that stand for null, such as "NA". */
  readonly nulls?: ByColumn<NoInfer<S>, readonly string[]>;
}

/** A field of a schema, with what has been said of how it is written. */
export interface SpeltField extends Field {
  readonly spelling: Spelling;
}

function requireZone(name: unknown): void {
  try {
    if (typeof name === "string" && TimeZone.named(name)) return;
  } catch {}
  throw invalid(`timeZone must be a name such as "Europe/Berlin", not ${excerpt(name)}.`);
}

const CHECKS: Record<keyof Spelling, (value: unknown) => void> = {
  decimalMark(value) {
    if (value !== "." && value !== ",") throw invalid(`decimalMark must be "." or ",", not ${excerpt(value)}.`);
  },
  dateOrder: (value) => requireOneOf("dateOrder", value, ["dmy", "mdy", "ymd"]),
  twoDigitYearsFrom: (value) => requireInteger("twoDigitYearsFrom", value, 1000, 9900),
  timeZone: requireZone,
  nulls(value) {
    if (Array.isArray(value) && value.every((word) => typeof word === "string")) return;
    throw invalid(`nulls must be an array of texts, such as ["NA"], not ${excerpt(value)}.`);
  },
};

export const SCHEMA_OPTIONS = ["schema", ...Object.keys(CHECKS)];

function settingsOf(option: keyof Spelling, given: unknown, names: readonly string[]): Map<string, unknown> {
  const isByColumn = isStruct(given);
  const settings = new Map(isByColumn ? Object.entries(given as object) : names.map((name) => [name, given]));
  for (const [name, value] of settings) {
    if (!names.includes(name))
      throw invalid(`${option} names ${quote(name)}, which the schema lacks. ${choices(name, names)}`);
    if (value !== undefined) CHECKS[option](value);
  }
  return settings;
}

/** Undefined without a schema. */
export function fieldsOf(options: Partial<SchemaOptions>): SpeltField[] | undefined {
  const given = (Object.keys(CHECKS) as (keyof Spelling)[]).filter((option) => options[option] !== undefined);
  if (options.schema === undefined) {
    if (given.length === 0) return undefined;
    throw invalid(`${given[0]} says how to read the columns of a schema, so it needs the schema option.`);
  }
  const fields = parseSchema(options.schema);
  const names = fields.map(({ name }) => name);
  const settings = given.map((option) => [option, settingsOf(option, options[option], names)] as const);
  return fields.map((field) => ({
    ...field,
    spelling: Object.fromEntries(settings.map(([option, values]) => [option, structuredClone(values.get(field.name))])),
  }));
}
