// The words of a schema, and the TypeScript types of the values that they stand for.
import type { Decimal } from "../values/decimal.js";

type Word =
  | "boolean"
  | "int32"
  | "int64"
  | "float"
  | "double"
  | `decimal(${number},${number})`
  | "string"
  | "json"
  | "bytes"
  | "date"
  | "timestamp"
  | `timestamp(${3 | 6 | 9})`
  | `timestamp_ntz${"" | `(${3 | 6 | 9})`}`
  | keyof Refined;

/**
 * A column's type has the shape of its values: `["string"]` is a list, and `new Map([["string", "int32"]])` a map. A value
 * may be null, unless its word ends in `!`.
 */
export type ColumnType = Word | `${Word}!` | readonly [ColumnType] | ReadonlyMap<ColumnType, ColumnType> | Schema;

/** The type of each column, or of each field of a struct. */
export interface Schema {
  readonly [name: string]: ColumnType;
}

/** The values of the words that say more of them than the plain ones do. A time is its count since midnight. */
export interface Refined {
  int8: number;
  int16: number;
  uint8: number;
  uint16: number;
  uint32: number;
  uint64: bigint;
  uuid: string;
  time: bigint;
  "time(3)": number;
  "time(9)": bigint;
  time_utc: bigint;
  "time_utc(3)": number;
  "time_utc(9)": bigint;
  interval: { months: number; days: number; milliseconds: number };
}

interface Scalars extends Refined {
  boolean: boolean;
  int32: number;
  int64: bigint;
  float: number;
  double: number;
  string: string;
  json: unknown;
  bytes: Uint8Array;
}

type FewDigits = `${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15}`;

type DecimalOf<Digits> = `${number}` extends Digits ? number | Decimal : Digits extends FewDigits ? number : Decimal;

type ScalarOf<W> = W extends keyof Scalars
  ? Scalars[W]
  : W extends `decimal(${infer Digits},${string})`
    ? DecimalOf<Digits>
    : Date;

/** The values of a column of this type. */
export type ValueOf<T> = ColumnType extends T
  ? unknown
  : T extends `${infer W}!`
    ? ScalarOf<W>
    : T extends string
      ? ScalarOf<T> | null
      : T extends readonly [infer Element]
        ? ValueOf<Element>[] | null
        : T extends ReadonlyMap<infer Key, infer Value>
          ? Map<NonNullable<ValueOf<Key>>, ValueOf<Value>> | null
          : RecordOf<T> | null;

/** The records of a schema. The intersection makes editors show the fields, rather than this name. */
export type RecordOf<S> = { -readonly [Name in keyof S]: ValueOf<S[Name]> } & {};
