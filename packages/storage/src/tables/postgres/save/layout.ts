// The columns of a staging table: those of the table that is there, or those that the records' types call for.
import { surveyed } from "../../../commit/file-output.js";
import type { EngineJob } from "../../../formats/output/protocol.js";
import { inferredFields } from "../../../formats/parquet/saved-columns.js";
import { columnNotFound } from "../../../schema/names.js";
import { isScalar, nameOf, parseType, type Type } from "../../../schema/types.js";
import { typeIn, UNTYPED } from "../../../schema/typing.js";
import { digitsOfNumeric, type Kind, numericModifier, type WireColumn, type WireType } from "../client/column-type.js";
import { type Errand, refusal } from "../client/failure.js";
import { identifier } from "../client/sql.js";
import type { Meaning } from "./fields.js";
import type { Destination, Target } from "./target.js";

/** A column with a bit for each of the others, which is set where the record has no such field. */
export const ABSENCES = "_heddle_absent";

export interface StagedColumn extends WireColumn, Meaning {
  /** Why it takes no null, if it does not. */
  readonly refusesNull?: "key" | "schema";
}

export interface Layout {
  readonly columns: readonly StagedColumn[];
  /** The columns that the server computes, whose fields are passed over. */
  readonly generated: readonly string[];
  /** It has just the columns of the table to be, and becomes that table. Any other has `ABSENCES` too. */
  readonly isNew: boolean;
}

const KINDS: Readonly<Record<string, Kind>> = {
  ...{ boolean: "bool", int8: "int2", int16: "int2", uint8: "int2", int32: "int4", uint16: "int4" },
  ...{ uint32: "int8", int64: "int8", float: "float4", double: "float8", string: "text", bytes: "bytea" },
  ...{ uuid: "uuid", date: "date", interval: "interval", timestamp: "timestamptz", timestamp_ntz: "timestamp" },
  ...{ time: "time", time_utc: "time", json: "jsonb" },
};

/** A decimal that is only inferred gets no limits, which tomorrow's values might break. */
function wireTypeOf(type: Type, isInferred: boolean): WireType {
  const scalar = (kind: Kind, modifier = -1) => ({ kind, modifier, isArray: false });
  if (type.kind === "list") {
    const element = wireTypeOf(type.element, isInferred);
    const isFlat = isScalar(type.element) || (element.kind === "interval" && !element.isArray);
    return isFlat ? { ...element, isArray: true } : scalar("jsonb");
  }
  // An interval that Parquet could not hold is inferred as a struct.
  if (
    type.kind === "struct" &&
    isInferred &&
    String(type.fields.map(({ name }) => name)) === "months,days,milliseconds"
  )
    return scalar("interval");
  if (!isScalar(type)) return scalar("jsonb");
  if (type.kind === "decimal") return scalar("numeric", isInferred ? -1 : numericModifier(type.precision, type.scale));
  if (nameOf(type) === "uint64") return scalar("numeric", numericModifier(20, 0));
  const [word = "", digits] = nameOf(type).split("(");
  return scalar(KINDS[word] as Kind, digits === "3)" ? 3 : -1);
}

/** The SQL for a type. It leaves out the length of a text, to which a cast would cut. */
export function declared(type: WireType): string {
  const { kind, modifier, isArray } = type;
  const digits = kind === "numeric" && digitsOfNumeric(type);
  const limits = digits
    ? `(${digits.precision},${digits.scale})`
    : /^time/.test(kind) && modifier >= 0
      ? `(${modifier})`
      : "";
  return `pg_catalog.${kind}${limits}${isArray ? "[]" : ""}`;
}

export function definitionOf({ columns, isNew }: Layout): string {
  const own = columns.map(({ name, type }) => `${identifier(name)} ${declared(type)}`);
  return String(isNew ? own : [...own, `${ABSENCES} bytea`]);
}

function meaningOf(type: Type | undefined): Meaning {
  if (type?.kind === "list") return meaningOf(type.element);
  const name = type && isScalar(type) ? nameOf(type) : "";
  return { timeDigits: Number(/^time(?:_utc)?\((\d)/.exec(name)?.[1] ?? 6), isJson: name === "json" };
}

export async function layoutOf(
  errand: Errand,
  job: EngineJob,
  { given, key }: Destination,
  target: Target | undefined,
): Promise<Layout> {
  const typing = (await job.typing?.()) ?? UNTYPED;
  const declaredType = (name: string) => given.find((field) => field.name === name)?.type;
  const typingOf = (name: string) => ("fields" in typing && typing.fields.get(name)) || UNTYPED;
  const staged = ({ name, type }: WireColumn, own: Type | undefined): StagedColumn => {
    const refusesNull = key.includes(name) ? "key" : declaredType(name)?.required ? "schema" : undefined;
    return { name, type, refusesNull, ...meaningOf(own) };
  };
  const columns = target
    ? target.columns
        .filter(({ isGenerated }) => !isGenerated)
        .map((column) => staged(column, declaredType(column.name) ?? typeIn(typingOf(column.name), parseType("time"))))
    : (await inferredFields(given, [], typing, (survey) => surveyed(survey, job))).map(({ name, type }) => {
        const isInferred = !declaredType(name) && !typeIn(typingOf(name));
        return staged({ name, type: wireTypeOf(type, isInferred) }, type);
      });
  if (!target && columns.length === 0)
    throw refusal(
      "INVALID_ARGUMENT",
      errand,
      "it does not exist, and no record has a field to make it from. Pass a schema.",
    );
  const names = columns.map(({ name }) => name);
  const stray = key.find((name) => !names.includes(name));
  if (stray !== undefined) throw columnNotFound("For upsertOn, the table", stray, names);
  const generated = target?.columns.flatMap(({ name, isGenerated }) => (isGenerated ? name : [])) ?? [];
  return { columns, generated, isNew: !target };
}
