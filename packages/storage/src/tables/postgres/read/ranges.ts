// Cuts a source into ranges that tasks can read side by side. The first and the last are open, so none can miss a row.
import { warn } from "../../../messages.js";
import { columnNotFound } from "../../../schema/names.js";
import { OIDS } from "../client/column-type.js";
import type { Connection } from "../client/connection.js";
import { qualified } from "../client/sql.js";
import { columnIn, fromOf, type Probe, type Source } from "./source.js";
import { doubtAbout, isPlain } from "./steadiness.js";

const LEAST_BYTES = 2 ** 16;
const MOST_BYTES = 2 ** 26;
/** What a row takes beside its fields. */
const ROW_BYTES = 28;
const INTEGERS = [OIDS.int2, OIDS.int4, OIDS.int8];

export interface Cut {
  /** `ctid` is a row's place in its table. Without a column, there is one range. */
  readonly by?: string;
  /** Where each range but the first begins, as text. */
  readonly bounds: readonly string[];
  /** The server must run the query as it is written, since with fewer columns it might choose other rows. */
  readonly isFenced?: boolean;
}

/** A user who has been granted only some columns may not look at `ctid`. */
const SIZES = `
  SELECT coalesce(sum(bytes), 0)::float8 AS bytes, coalesce(max(bytes) / current_setting('block_size')::int, 0)::float8 AS pages,
    coalesce(bool_and(relkind = 'p' OR relkind IN ('r', 'm') AND amname = 'heap'), false)
      AND has_table_privilege($2, 'SELECT') AS "isPaged"
  FROM pg_class c LEFT JOIN pg_am a ON a.oid = relam, pg_relation_size(c.oid) AS bytes WHERE c.oid = ANY ($1)`;

/** Which of some columns are each the whole of a unique index. */
const KEYS = `
  SELECT name FROM unnest($1::text[], $2::oid[], $3::int2[]) AS field (name, owner, number)
  WHERE EXISTS (SELECT FROM pg_index WHERE indrelid = owner AND indisunique AND indnkeyatts = 1 AND indkey[0] = number)`;

/** Where `count` even shares of the integers from `least` up to `end` begin, but for the first. */
function evenly(least: bigint, end: bigint, count: number): bigint[] {
  const starts = Array.from({ length: count }, (_, at) => least + ((end - least) * BigInt(at)) / BigInt(count));
  return [...new Set(starts)].slice(1);
}

async function keyOf(connection: Connection, { from }: Source, { plan, fields }: Probe): Promise<string | undefined> {
  // Ranges would lose an order that the query asks for. The plan need not show one, as an index may give it.
  if (!isPlain(plan) || ("query" in from && /\border\b/i.test(from.query))) return undefined;
  const integers = fields.filter(({ dataTypeID }) => INTEGERS.includes(dataTypeID));
  const lists = (["name", "tableID", "columnID"] as const).map((key) => integers.map((field) => field[key]));
  return (await connection.all<{ name: string }>(KEYS, lists))[0]?.name;
}

async function boundsOf(connection: Connection, source: Source, by: string, isInteger: boolean, count: number) {
  const [column, from, { values }] = [columnIn(by), fromOf(source), source];
  if (isInteger) {
    const statement = `SELECT min(${column})::text AS least, max(${column})::text AS most FROM ${from}`;
    const { least, most } = await connection.one<Record<string, string | null>>(statement, values);
    return least && most ? evenly(BigInt(least), BigInt(most) + 1n, count).map(String) : [];
  }
  const shares = Array.from({ length: count - 1 }, (_, at) => (at + 1) / count);
  const quantiles = `percentile_disc($${values.length + 1}::float8[]) WITHIN GROUP (ORDER BY ${column})`;
  const statement = `SELECT to_json((${quantiles})::text[]) AS bounds FROM ${from}`;
  const { bounds } = await connection.one<{ bounds: string[] | null }>(statement, [...values, shares]);
  return [...new Set(bounds)];
}

/** `tasks` is how many can run at once. */
export async function cut(connection: Connection, source: Source, found: Probe, tasks: number): Promise<Cut> {
  const { plan, fields, relations } = found;
  const { from, partitionColumn, partitions } = source;
  const countFor = (bytes: number) =>
    partitions ?? Math.max(1, Math.min(tasks, Math.floor(bytes / LEAST_BYTES)), Math.ceil(bytes / MOST_BYTES));
  if ("table" in from && partitionColumn === undefined) {
    const oids = relations.map(({ oid }) => oid);
    const { bytes, pages, isPaged } = await connection.one<{ bytes: number; pages: number; isPaged: boolean }>(SIZES, [
      oids,
      qualified(from.table),
    ]);
    // Through a parent, a range of pages is that range of each of its partitions.
    if (isPaged) return { by: "ctid", bounds: evenly(0n, BigInt(pages), countFor(bytes)).map((page) => `(${page},0)`) };
  }
  const names = fields.map(({ name }) => name);
  if (partitionColumn !== undefined && !names.includes(partitionColumn))
    throw columnNotFound("What partitionColumn is to divide", partitionColumn, names);
  const doubt = await doubtAbout(connection, source, plan);
  if (doubt && partitionColumn !== undefined)
    warn(
      `One task will ${connection.errand.purpose}, despite partitionColumn: ${doubt}, so its rows could differ between runs.`,
    );
  if (doubt) return { bounds: [], isFenced: true };
  const count = countFor(plan["Plan Rows"] * (plan["Plan Width"] + ROW_BYTES));
  const by = count > 1 ? (partitionColumn ?? (await keyOf(connection, source, found))) : undefined;
  if (by === undefined) return { bounds: [] };
  const isInteger = fields.some(({ name, dataTypeID }) => name === by && INTEGERS.includes(dataTypeID));
  return { by, bounds: await boundsOf(connection, source, by, isInteger, count) };
}
