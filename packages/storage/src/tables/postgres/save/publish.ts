// The one transaction in which staged rows become the table's, up to its COMMIT.
import { isDeepStrictEqual } from "node:util";
import { excerpt, oneLine, quote } from "@heddle/base";
import type { Connection } from "../client/connection.js";
import { type Errand, refusal } from "../client/failure.js";
import { identifier, qualified, type TableName } from "../client/sql.js";
import type { Layout } from "./layout.js";
import { filledColumns, merge } from "./merge.js";
import type { Loaded, Staging } from "./staging.js";
import { type Destination, findTarget, type Target } from "./target.js";

/** A job that has begun. Its table's schema is settled. */
export interface Staged {
  readonly destination: Destination & { readonly table: Required<TableName> };
  readonly staging: Staging;
  readonly layout: Layout;
}

export const exists = (errand: Errand) =>
  refusal("OUTPUT_EXISTS", errand, 'it exists. Pass mode: "append" or mode: "overwrite", or upsertOn.');

/** `values` is the SQL for the key's columns. */
async function requireDistinct(connection: Connection, { staging, destination }: Staged, values: readonly string[]) {
  if (values.length === 0) return;
  const [twice] = await connection.all<{ key: unknown[] }>(
    `SELECT to_json(ARRAY[${values.map((value) => `(${value})::text`)}]) AS key
     FROM ${staging.table} s GROUP BY ${values} HAVING count(*) > 1 LIMIT 1`,
  );
  if (!twice) return;
  const key = oneLine(destination.key.map((name, at) => `${name} = ${excerpt(twice.key[at])}`).join(", "));
  throw refusal(
    "DUPLICATE_KEY",
    connection.errand,
    `several records have the key ${key}. Keep one for each, as with reduceByKey().`,
  );
}

/** The staging table becomes the table, so its rows are not written again. */
async function create(connection: Connection, staged: Staged): Promise<void> {
  const { staging, layout, destination } = staged;
  const key = destination.key.map(identifier);
  await requireDistinct(connection, staged, key);
  const changes = [
    "RESET (autovacuum_enabled), REPLICA IDENTITY DEFAULT",
    ...layout.columns.flatMap(({ name, refusesNull }) => (refusesNull ? `ALTER ${identifier(name)} SET NOT NULL` : [])),
    ...(key.length > 0 ? [`ADD PRIMARY KEY (${key})`] : []),
  ];
  await connection.all(`ALTER TABLE ${staging.table} RENAME TO ${identifier(destination.table.name)}`);
  await connection.all(`ALTER TABLE ${qualified(destination.table)} ${changes.join(", ")}`);
}

async function fill(connection: Connection, staged: Staged, loaded: readonly Loaded[]): Promise<void> {
  const { staging, layout, destination } = staged;
  const { table, mode, key } = destination;
  // An overwrite or an upsert keeps other writers out, whose rows it would miss. Neither holds up a reader.
  await connection.all(
    `LOCK TABLE ${qualified(table)} IN ${mode === "overwrite" || key.length > 0 ? "SHARE " : ""}ROW EXCLUSIVE MODE`,
  );
  const target = (await findTarget(connection, table)) as Target;
  const rows = loaded.reduce((sum, each) => sum + each.rows, 0);
  const absences = layout.columns.map((_, at) => loaded.reduce((sum, each) => sum + each.absences[at]!, 0));
  const filled = filledColumns(target, layout, absences, rows);
  const types = new Map(filled.map(({ name, type }) => [name, type]));
  // The values were checked against the types that it had, and others might round them.
  const changed = layout.columns.find(
    ({ name, type }, at) => absences[at]! < rows && !isDeepStrictEqual(types.get(name), type),
  );
  if (changed)
    throw refusal(
      "SCHEMA_CONFLICT",
      connection.errand,
      `its column ${quote(changed.name)} changed while the job ran. Run it again.`,
    );
  await requireDistinct(
    connection,
    staged,
    key.flatMap((name) => filled.find((column) => column.name === name)?.value ?? []),
  );
  await merge(connection, destination, target, staging.table, filled);
  await connection.all(`DROP TABLE ${staging.table}`);
}

export async function publish(connection: Connection, staged: Staged, loaded: readonly Loaded[]): Promise<void> {
  const { staging, layout, destination } = staged;
  await staging.seal(connection, loaded);
  if (layout.isNew) {
    // Of several jobs that have found the table missing, one creates it and the others find it.
    await connection.all("SELECT pg_advisory_xact_lock(hashtext('heddle'), hashtext($1))", [
      qualified(destination.table),
    ]);
    if (!(await findTarget(connection, destination.table))) return create(connection, staged);
    if (destination.mode === "error") throw exists(connection.errand);
  }
  await fill(connection, staged, loaded);
}
