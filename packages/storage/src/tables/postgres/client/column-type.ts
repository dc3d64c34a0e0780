// PostgreSQL's types, as they travel in its binary format.
import type { Connection } from "./connection.js";

/** The types that Heddle has values for, by their names and numbers in the catalog. */
export const OIDS = {
  ...{ bool: 16, int2: 21, int4: 23, int8: 20, float4: 700, float8: 701, numeric: 1700 },
  ...{ text: 25, varchar: 1043, bpchar: 1042, bytea: 17, uuid: 2950, json: 114, jsonb: 3802 },
  ...{ date: 1082, timestamp: 1114, timestamptz: 1184, time: 1083, interval: 1186 },
};
export type Kind = keyof typeof OIDS;

const KINDS = new Map(Object.entries(OIDS).map(([kind, oid]) => [oid, kind as Kind]));

/** PostgreSQL counts time from the start of the year 2000. */
export const EPOCH_MS = Date.UTC(2000, 0, 1);
/** What a modifier of a length or of digits starts from. */
export const MODIFIER_BASE = 4;

/** The signs of a `numeric`, three of which are whole values. */
export const SIGNS = { plus: 0, minus: 0x4000, nan: 0xc000, infinity: 0xd000, minusInfinity: 0xf000 };

export interface WireType {
  /** Of the elements, in an array. A domain has that of the type beneath it. */
  readonly kind: Kind;
  readonly isArray: boolean;
  /** What the server keeps of `(10,2)` and the like, or -1. */
  readonly modifier: number;
  /** The SQL for a type that travels as its text, such as an enum. It has no modifier, with which a cast would cut. */
  readonly spelt?: string;
}

export interface WireColumn {
  readonly name: string;
  readonly type: WireType;
}

/** Those of a `numeric` that has them. The scale may be negative, or exceed the precision. */
export function digitsOfNumeric({ modifier }: WireType): { precision: number; scale: number } | undefined {
  const packed = modifier - MODIFIER_BASE;
  return packed < 0 ? undefined : { precision: packed >> 16, scale: ((packed & 0x7ff) ^ 0x400) - 0x400 };
}

export const numericModifier = (precision: number, scale: number): number => (precision << 16) + scale + MODIFIER_BASE;

interface Entry {
  readonly oid: number;
  readonly name: string;
  /** What a domain is of, with its modifier, and what an array is of. 0 is none. */
  readonly base: number;
  readonly modifier: number;
  readonly element: number;
}

const ENTRIES = `
  WITH RECURSIVE reached (oid) AS (
    SELECT unnest($1::oid[])
    UNION SELECT unnest(ARRAY[typbasetype, typelem]) FROM pg_type JOIN reached USING (oid))
  SELECT t.oid, format_type(t.oid, -1) AS name, t.typbasetype AS base, t.typtypmod AS modifier, coalesce(e.oid, 0) AS element
  FROM reached JOIN pg_type t USING (oid) LEFT JOIN pg_type e ON e.oid = t.typelem AND e.typarray = t.oid`;

/** Gives the function that tells how each of these types travels. */
export async function wireTypes(connection: Connection, oids: readonly number[]) {
  const entries = new Map((await connection.all<Entry>(ENTRIES, [oids])).map((entry) => [entry.oid, entry]));
  return function typeOf(oid: number, modifier: number): WireType {
    const { name, base, element, modifier: own } = entries.get(oid) as Entry;
    if (base) return typeOf(base, own);
    const inner = element ? typeOf(element, modifier) : undefined;
    if (inner && !inner.isArray) return { ...inner, isArray: true, ...(inner.spelt && { spelt: `${inner.spelt}[]` }) };
    const kind = KINDS.get(oid);
    return kind ? { kind, isArray: false, modifier } : { kind: "text", isArray: false, modifier: -1, spelt: name };
  };
}
