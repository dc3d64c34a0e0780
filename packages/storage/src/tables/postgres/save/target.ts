// The table that a save goes to, as the catalog has it.
import type { Field } from "../../../schema/types.js";
import { type WireColumn, wireTypes } from "../client/column-type.js";
import type { Connection } from "../client/connection.js";
import { refusal } from "../client/failure.js";
import { qualified, type TableName } from "../client/sql.js";

/** A save's options, checked. */
export interface Destination {
  readonly table: TableName;
  readonly mode: "error" | "append" | "overwrite";
  /** The columns of `upsertOn`. */
  readonly key: readonly string[];
  readonly given: readonly Field[];
}

export interface TargetColumn extends WireColumn {
  /** The SQL for its default, and for its collation if that is not its type's. */
  readonly fallback: string | null;
  readonly collation: string | null;
  /** That of a serial or an identity column. */
  readonly sequence: string | null;
  readonly isGenerated: boolean;
  /** No UPDATE may set it. */
  readonly isAlwaysIdentity: boolean;
}

export interface Target {
  readonly oid: number;
  readonly table: Required<TableName>;
  readonly columns: readonly TargetColumn[];
}

const RELATION = `
  SELECT c.oid, nspname AS schema, relname AS name, relkind IN ('r', 'p', 'v') AS "takesRows"
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = to_regclass($1)`;

const COLUMNS = `
  SELECT attname AS name, atttypid AS oid, atttypmod AS modifier, sequence,
    attgenerated <> '' AS "isGenerated", attidentity = 'a' AS "isAlwaysIdentity",
    CASE WHEN attidentity <> '' THEN format('nextval(%L)', sequence)
      ELSE coalesce(pg_get_expr(adbin, adrelid), pg_get_expr(typdefaultbin, 0)) END AS fallback,
    nullif(attcollation, typcollation)::regcollation::text AS collation
  FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum),
    pg_get_serial_sequence(attrelid::regclass::text, attname) AS sequence
  WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`;

export async function findTarget(connection: Connection, named: TableName): Promise<Target | undefined> {
  type Found = Required<TableName> & { oid: number; takesRows: boolean };
  const [found] = await connection.all<Found>(RELATION, [qualified(named)]);
  if (!found) return undefined;
  const { oid, takesRows, ...table } = found;
  if (!takesRows) throw refusal("QUERY_REFUSED", connection.errand, "that name is not of an ordinary table or a view.");
  const rows = await connection.all<Omit<TargetColumn, "type"> & { oid: number; modifier: number }>(COLUMNS, [oid]);
  const typeOf = await wireTypes(
    connection,
    rows.map(({ oid }) => oid),
  );
  return {
    oid,
    table,
    columns: rows.map(({ oid, modifier, ...column }) => ({ ...column, type: typeOf(oid, modifier) })),
  };
}

/** The schema in which CREATE TABLE would put a table of this name. */
export async function homeOf(connection: Connection, { schema }: TableName): Promise<string> {
  const home = schema ?? (await connection.one<{ home: string | null }>("SELECT current_schema() AS home")).home;
  if (home !== null) return home;
  throw refusal("TABLE_NOT_FOUND", connection.errand, "the search path has no schema to create it in. Name one.");
}
