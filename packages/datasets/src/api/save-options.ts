// The options of saves, with the names and types in them checked against the records'.
import type {
  ColumnType,
  CsvSaveOptions,
  Decimal,
  DeltaSaveOptions,
  ParquetSaveOptions,
  TableSaveOptions,
} from "@heddle/storage";

type Present<T> = Exclude<T, null | undefined>;

/** The fields that any of the records may have, or any name at all if their type does not say. */
export type FieldOf<T> = unknown extends T
  ? string
  : T extends readonly unknown[]
    ? string
    : [keyof T] extends [never]
      ? string
      : `${Extract<keyof T, string | number>}`;

type ValueAt<T, Name> = T extends unknown ? (Name extends keyof T ? T[Name] : never) : never;

type Words<Pattern> = Extract<ColumnType, Pattern | `${Pattern & string}!`>;
type Integers = Words<`${"int" | "uint"}${8 | 16 | 32 | 64}` | `time${"" | "_utc"}${"" | "(3)" | "(9)"}`>;
type Decimals = `decimal(${number},${number})${"" | "!"}`;
type Times = Words<"date" | `timestamp${"" | "_ntz"}${"" | `(${3 | 6 | 9})`}`>;

type ScalarsFor<V> =
  | ([V] extends [boolean] ? Words<"boolean"> : never)
  | ([V] extends [string] ? Words<"string" | "uuid"> : never)
  | ([V] extends [number] ? Words<"float" | "double"> : never)
  | ([V] extends [number | bigint] ? Integers : never)
  | ([V] extends [number | bigint | string | Decimal | { toFixed(): string }] ? Decimals : never)
  | ([V] extends [Date] ? Times : never)
  | ([V] extends [Uint8Array] ? Words<"bytes"> : never)
  | ([V] extends [{ months: number; days: number; milliseconds: number }] ? Words<"interval"> : never);

type NestedFor<V> = [V] extends [readonly (infer Element)[]]
  ? readonly [TypeFor<Element>]
  : [V] extends [ReadonlyMap<unknown, unknown>]
    ? ReadonlyMap<ColumnType, ColumnType>
    : [V] extends [Date | Uint8Array | Decimal | string | number | bigint | boolean]
      ? never
      : SchemaFor<V> | ReadonlyMap<ColumnType, ColumnType>;

/** The types of a column that can hold values of the type `V`. */
export type TypeFor<V> = unknown extends V
  ? ColumnType
  : [Present<V>] extends [never]
    ? ColumnType
    : Words<"json"> | ScalarsFor<Present<V>> | NestedFor<Present<V>>;

/** Types for some of the fields of records of the type `T`. */
export type SchemaFor<T> =
  string extends FieldOf<T>
    ? { readonly [name: string]: ColumnType }
    : { readonly [Name in FieldOf<T>]?: TypeFor<ValueAt<T, Name>> };

/** A name that is written out must be a field's. One that is only known to be a string is checked as the job runs. */
type Checked<T, Name> = (keyof T & string) | (Name extends FieldOf<T> ? Name : string extends Name ? Name : FieldOf<T>);

type Only<T, S> = SchemaFor<T> & { readonly [Name in Exclude<keyof S, FieldOf<T> | number>]: "a field of the records" };

export interface TableSaveOptionsFor<T, Name = FieldOf<T>> extends Omit<TableSaveOptions, "partitionBy"> {
  /** Fields that become folders such as `day=2024-05-01`, and are left out of the files. */
  readonly partitionBy?: Checked<T, Name> | readonly Checked<T, Name>[];
}

export interface CsvSaveOptionsFor<T, Name = FieldOf<T>, Column = FieldOf<T>>
  extends TableSaveOptionsFor<T, Name>,
    Omit<CsvSaveOptions, "partitionBy" | "columns"> {
  /** The fields to write, or the names of an array's values. By default, every field that any record has. */
  readonly columns?: readonly Checked<T, Column>[];
}

export interface ParquetSaveOptionsFor<T, Name = FieldOf<T>, S = SchemaFor<T>>
  extends Omit<TableSaveOptionsFor<T, Name>, "compression">,
    Pick<ParquetSaveOptions, "compression"> {
  /** The types of some columns, or of all. Any other keeps the type that it was read with, or has one inferred. */
  readonly schema?: string extends keyof S ? S : S extends Only<T, S> ? S : Only<T, S>;
}

export interface DeltaSaveOptionsFor<T, Name = FieldOf<T>, S = SchemaFor<T>>
  extends Omit<DeltaSaveOptions, "partitionBy" | "schema">,
    Pick<ParquetSaveOptionsFor<T, Name, S>, "partitionBy" | "schema"> {}
