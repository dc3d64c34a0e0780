// What the log's statistics prove of a file's columns, in JavaScript's terms.
import type { Bounds } from "../../../formats/input/scan.js";
import type { ValueOptions } from "../../../formats/parquet/leaves.js";
import { NULLS, textLimits, UNKNOWN } from "../../../formats/parquet/scan/bounds.js";
import type { Type } from "../../../schema/types.js";
import { DIGITS_OF_A_NUMBER } from "../../../values/decimal.js";
import { parseJson } from "../../../values/json.js";
import type { Add } from "../log/actions.js";
import { momentIn } from "../log/partition-values.js";
import type { Column } from "../log/schema.js";

/** Any part may be missing. The last three are by the columns' stored names. */
export interface Statistics {
  readonly numRecords?: unknown;
  readonly minValues?: object;
  readonly maxValues?: object;
  readonly nullCount?: object;
}

/** Until 1972 some zones were a fraction of a minute from UTC, and Spark has left those seconds out of an offset. */
const ROUGH_OFFSET = /^(?:0|1[0-8]|19[0-6]|197[0-2]).*T.*[-+]\d\d:\d\d$/;

export function statisticsOf({ stats, stats_parsed: parsed }: Pick<Add, "stats" | "stats_parsed">): Statistics {
  try {
    return Object(stats ? parseJson(stats, "bigint") : parsed);
  } catch {
    return {};
  }
}

/** `side` is -1 for a minimum, and 1 for a maximum. */
function limitOf(logged: unknown, type: Type, side: number): number | bigint | undefined {
  if (type.kind === "date" || type.kind === "timestamp") {
    const text = logged instanceof Date ? logged.toJSON() : logged;
    if (typeof text !== "string") return undefined;
    const time = momentIn(text)?.getTime();
    if (time === undefined || type.kind !== "timestamp") return time;
    // Of an instant, a time without an offset proves nothing; nor does one with an offset, of a clock's reading.
    if (type.isZoneless ? /T.*[-+]/.test(text) : !/T.*[-+Z]/.test(text)) return undefined;
    // Writers cut a maximum down to milliseconds.
    return time + (ROUGH_OFFSET.test(text) ? side * 60_000 : Math.max(side, 0));
  }
  if (type.kind === "int64")
    return typeof logged === "bigint" || Number.isSafeInteger(logged) ? BigInt(logged as number) : undefined;
  const number = typeof logged === "bigint" ? Number(logged) : logged;
  if (typeof number !== "number" || Number.isNaN(number)) return undefined;
  // Writers do not tell one zero from the other.
  return (type.kind === "float" ? Math.fround(number) : number) || side * 0;
}

function kindOf(type: Type, { decimals }: ValueOptions): Bounds["kind"] {
  if (type.kind === "decimal")
    return type.precision <= DIGITS_OF_A_NUMBER && decimals !== "string" ? "number" : "other";
  if (type.kind === "date" || type.kind === "timestamp") return "date";
  if (type.kind === "int32" || type.kind === "float" || type.kind === "double") return "number";
  return type.kind === "int64" ? "bigint" : type.kind === "string" || type.kind === "boolean" ? type.kind : "other";
}

/** It holds for a file with deleted rows too: its bounds are then wider than need be, and its counts include those. */
export function boundsIn(statistics: Statistics, { stored, type }: Column, options: ValueOptions): Bounds {
  const kind = kindOf(type, options);
  if (kind === "other") return UNKNOWN;
  const [least, greatest, nulls] = [statistics.minValues, statistics.maxValues, statistics.nullCount].map((values) =>
    Object.hasOwn(Object(values), stored) ? Object(values)[stored] : undefined,
  );
  const count = (logged: unknown) =>
    typeof logged === "number" || typeof logged === "bigint" ? Number(logged) : Number.NaN;
  if (count(nulls) === count(statistics.numRecords)) return NULLS;
  const mayBeNull = count(nulls) !== 0 || (kind === "date" && options.dateOverflow === "null");
  const known = { kind, mayBeNull, mayBeNaN: type.kind === "float" || type.kind === "double" };
  if (kind === "string") {
    const [min, max] = [least, greatest].map((text) => (typeof text === "string" ? Buffer.from(text) : undefined));
    // A maximum may be only the start of the greatest value.
    return { ...known, ...textLimits({ min, max, isMaxExact: false }) };
  }
  const [min, max] = [limitOf(least, type, -1), limitOf(greatest, type, 1)];
  return min !== undefined && max !== undefined && min <= max ? { ...known, min, max } : known;
}
