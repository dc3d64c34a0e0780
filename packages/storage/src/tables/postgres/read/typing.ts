// The types of a source's records, as a save would keep them.
import type { ValueOptions } from "../../../formats/parquet/leaves.js";
import type { ColumnType } from "../../../schema/schema.js";
import { doubted, listOf, structOf, type Typing, typed, UNTYPED } from "../../../schema/typing.js";
import { digitsOfNumeric, type Kind, type WireColumn, type WireType } from "../client/column-type.js";

const MOST_DIGITS = 76;

const WORDS: Record<Exclude<Kind, "numeric">, string> = {
  ...{ bool: "boolean", int2: "int16", int4: "int32", int8: "int64", float4: "float", float8: "double" },
  ...{ text: "string", varchar: "string", bpchar: "string", bytea: "bytes", uuid: "uuid", json: "json", jsonb: "json" },
  ...{ date: "date", timestamp: "timestamp_ntz", timestamptz: "timestamp", time: "time", interval: "interval" },
};

function scalarTyping(type: WireType, { dateOverflow }: ValueOptions): Typing {
  const { kind, modifier } = type;
  if (kind === "numeric") {
    const { precision = Infinity, scale = 0 } = digitsOfNumeric(type) ?? {};
    return precision <= MOST_DIGITS && scale >= 0 && scale <= precision
      ? typed(`decimal(${precision},${scale})`)
      : UNTYPED;
  }
  const isCoarse = kind.startsWith("timestamp") && modifier >= 0 && modifier <= 3;
  const typing = typed(`${WORDS[kind]}${isCoarse ? "(3)" : ""}` as ColumnType);
  // Parquet's intervals are never negative or finer than a millisecond, and not every type reaches the last Date.
  return kind === "interval" || (dateOverflow === "nearest" && /date|stamp/.test(kind)) ? doubted(typing) : typing;
}

export const typingOfColumns = (columns: readonly WireColumn[], options: ValueOptions): Typing =>
  structOf(
    columns.map(({ name, type }) => {
      const typing = scalarTyping(type, options);
      return [name, type.isArray ? listOf(typing) : typing];
    }),
  );
