// What is read, and how the server sees it at one moment.
import type { ValueOptions } from "../../../formats/parquet/leaves.js";
import type { Connection } from "../client/connection.js";
import { identifier, type Parameter, qualified, type TableName } from "../client/sql.js";

export interface Source extends ValueOptions {
  readonly from: { readonly table: TableName } | { readonly query: string };
  readonly values: readonly Parameter[];
  readonly columns: readonly string[] | undefined;
  readonly partitionColumn: string | undefined;
  readonly partitions: number | undefined;
}

/** What follows FROM. The line ends keep a comment at the end of a query from swallowing the rest. */
export const fromOf = ({ from }: Source): string =>
  `${"table" in from ? qualified(from.table) : `(\n${from.query}\n)`} AS q`;

export const columnIn = (name: string): string => `q.${identifier(name)}`;

/** One step of the server's plan, as EXPLAIN gives it in JSON. */
export interface PlanNode {
  readonly "Node Type": string;
  readonly "Plan Rows": number;
  readonly "Plan Width": number;
  readonly Plans?: readonly PlanNode[];
}

/** A table or a view that a statement has locked. */
export interface Relation {
  readonly oid: number;
  readonly name: string;
  readonly kind: string;
  /** It changes if the table is truncated or rewritten, or the view replaced, none of which a snapshot hides. */
  readonly version: string;
  /** Whether it has been rewritten since the snapshot of this transaction. */
  readonly isRewritten: boolean;
}

/** One that is newer than the snapshot, such as next month's partition, has no rows in it and is left out. */
const LOCKED = `
  SELECT c.oid, c.relname AS name, c.relkind AS kind,
    concat_ws(':', c.oid, pg_relation_filenode(c.oid), (SELECT max(xmax::text) FROM pg_rewrite WHERE ev_class = c.oid)) AS version,
    c.relfilenode <> coalesce(pg_relation_filenode(c.oid), 0) AS "isRewritten"
  FROM pg_class c
  WHERE c.oid IN (SELECT relation FROM pg_locks WHERE pid = pg_backend_pid())
    AND c.oid >= 16384 AND c.relkind IN ('r', 'm', 'p', 'v', 'f')
  ORDER BY c.oid`;

export const lockedBy = (connection: Connection): Promise<Relation[]> => connection.all(LOCKED);

/** Makes a statement give its rows in the same order every time. */
export const IN_ORDER = "SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0";

/** Plans the whole source, which locks all that it reads until the transaction ends. It must come first. */
export async function probe(connection: Connection, source: Source) {
  const statement = `SELECT ${source.columns?.map(columnIn) ?? "*"} FROM ${fromOf(source)}`;
  const explained = await connection.one<{ "QUERY PLAN": [{ Plan: PlanNode }] }>(
    `EXPLAIN (VERBOSE, FORMAT JSON) ${statement}`,
    source.values,
  );
  const fields = await connection.fieldsOf(`${statement} LIMIT 0`, source.values);
  const relations = await lockedBy(connection);
  const columns = fields.map((field) => [
    field.name,
    field.tableID,
    field.columnID,
    field.dataTypeID,
    field.dataTypeModifier,
  ]);
  return { plan: explained["QUERY PLAN"][0].Plan, fields, relations, columns: columns.map(String) };
}

export type Probe = Awaited<ReturnType<typeof probe>>;
