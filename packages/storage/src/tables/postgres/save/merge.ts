// The statements that bring staged rows into a table that exists. `s` is the staging table, and `t` the target.
import { oneLine } from "@heddle/base";
import type { Connection } from "../client/connection.js";
import { refusal } from "../client/failure.js";
import { identifier, qualified } from "../client/sql.js";
import { ABSENCES, declared, type Layout } from "./layout.js";
import type { Destination, Target, TargetColumn } from "./target.js";

/** A column that some record has a field for. */
export interface Filled extends TargetColumn {
  /** The SQL for its staged value, and for whether a record lacked it, if any did. */
  readonly value: string;
  readonly isAbsent: string | undefined;
}

/** The foreign keys that point at the table, or at one of its partitions or children. */
const REFERENCES = `
  WITH RECURSIVE family (oid) AS (SELECT $1::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = oid)
  SELECT conname AS name, conrelid::regclass::text AS owner, conrelid IN (TABLE family) AS "isOwn", confdeltype NOT IN ('a', 'r') AS acts
  FROM pg_constraint WHERE contype = 'f' AND confrelid IN (TABLE family)`;

/** `absences` counts, for each column of the layout, how many of the `rows` lack it. */
export function filledColumns(target: Target, layout: Layout, absences: readonly number[], rows: number): Filled[] {
  const byName = new Map(target.columns.map((column) => [column.name, column]));
  return layout.columns.flatMap(({ name }, at) => {
    const column = byName.get(name);
    if (!column || column.isGenerated || absences[at] === rows) return [];
    const { type, collation } = column;
    const value = `s.${identifier(name)}${type.spelt ? `::${type.spelt}` : ""}${collation ? ` COLLATE ${collation}` : ""}`;
    // A new table's staging has no bits, so if another job has created it meanwhile, its nulls stay nulls.
    const isAbsent = absences[at] && !layout.isNew ? `get_bit(s.${ABSENCES}, ${at}) = 1` : undefined;
    return { ...column, value, isAbsent };
  });
}

const orElse = ({ value, isAbsent, type }: Filled, other: string | null) =>
  isAbsent && other
    ? `CASE WHEN ${isAbsent} THEN (${other})::${type.spelt ?? declared(type)} ELSE ${value} END`
    : value;

/**
 * Whether other tables refer to the target's rows. A key that would act on their deletion refuses the overwrite, since it
 * would empty or change those tables. A plain one holds, if the rows that it needs come back in the same statement.
 */
export async function isReferredTo(connection: Connection, { oid }: Target): Promise<boolean> {
  const keys = await connection.all<{ name: string; owner: string; isOwn: boolean; acts: boolean }>(REFERENCES, [oid]);
  if (keys.every(({ isOwn }) => isOwn)) return false;
  const acting = keys.find(({ acts }) => acts);
  if (!acting) return true;
  const key = oneLine(`the foreign key ${acting.name} of ${acting.owner}`);
  throw refusal(
    "OVERWRITE_REFUSED",
    connection.errand,
    `${key} would delete or change its rows too. Use upsertOn, which deletes nothing.`,
  );
}

/** Moves a serial or identity column's sequence past the values that records bring, or later rows would collide with them. */
async function advance(connection: Connection, staging: string, { sequence, value }: Filled): Promise<void> {
  await connection.all(
    `SELECT setval(seqrelid, most) FROM pg_sequence, (SELECT max(${value}) FROM ${staging} s) AS staged (most)
     WHERE seqrelid = $1::regclass AND seqincrement > 0 AND most <= seqmax AND CASE
       WHEN has_sequence_privilege(seqrelid, 'UPDATE') AND has_sequence_privilege(seqrelid, 'SELECT, USAGE')
       THEN most > coalesce(pg_sequence_last_value(seqrelid), seqstart - 1) END`,
    [sequence],
  );
}

/**
 * An overwrite deletes, since TRUNCATE would show an empty table to older snapshots and wait for every reader. An upsert
 * does without ON CONFLICT, which needs a unique index, and every NOT NULL column even in a row that it updates.
 */
export async function merge(
  connection: Connection,
  { mode, key }: Destination,
  target: Target,
  staging: string,
  filled: readonly Filled[],
): Promise<void> {
  const table = qualified(target.table);
  for (const column of filled)
    if (column.sequence && column.type.kind.startsWith("int")) await advance(connection, staging, column);
  const names = filled.length > 0 ? `(${filled.map(({ name }) => identifier(name))})` : "";
  const values = filled.map((column) => orElse(column, column.fallback));
  const insert = `INSERT INTO ${table} ${names} OVERRIDING SYSTEM VALUE SELECT ${values} FROM ${staging} s`;
  const statements: string[] = [];
  if (mode === "overwrite" && (await isReferredTo(connection, target)))
    statements.push(`WITH gone AS (DELETE FROM ${table} RETURNING 1) ${insert} WHERE (SELECT count(*) FROM gone) >= 0`);
  else if (mode === "overwrite") statements.push(`DELETE FROM ${table}`, insert);
  else if (key.length === 0 || filled.length === 0) statements.push(insert);
  else {
    const keys = filled.filter(({ name }) => key.includes(name));
    const matches = keys.map(({ name, value }) => `t.${identifier(name)} = ${value}`).join(" AND ");
    const changes = filled
      .filter((column) => !keys.includes(column) && !column.isAlwaysIdentity)
      .map((column) => `${identifier(column.name)} = ${orElse(column, `t.${identifier(column.name)}`)}`);
    if (changes.length > 0) statements.push(`UPDATE ${table} t SET ${changes} FROM ${staging} s WHERE ${matches}`);
    // An INSERT that looked for its keys itself would, in a table known to be empty, scan its own new rows for each.
    statements.push(`DELETE FROM ${staging} s USING ${table} t WHERE ${matches}`, insert);
  }
  for (const statement of statements) await connection.all(statement);
}
