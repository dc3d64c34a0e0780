import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";

async function withDuckDb<T>(use: (db: DuckDBConnection) => Promise<T>): Promise<T> {
  // Loaded here, since most suites never need its native library.
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create();
  const db = await instance.connect();
  try {
    return await use(db);
  } finally {
    db.closeSync();
    instance.closeSync();
  }
}

/** Writers may choose different types for the same values, so each value is hashed in its kind's widest. */
function widened(name: string, type: string): string {
  if (type === "VARCHAR") return `"${name}"`;
  return /^(DATE|TIMESTAMP)/.test(type) ? `epoch_ms("${name}")` : `"${name}"::DOUBLE`;
}

/** Identifies the rows of a folder's Parquet files, in any order. */
export function hashRows(folder: string): Promise<unknown> {
  return withDuckDb(async (db) => {
    const read = async (sql: string) => (await db.runAndReadAll(sql, [join(folder, "*.parquet")])).getRowsJson();
    const columns = await read("DESCRIBE FROM read_parquet($1)");
    const values = columns.map(([name, type]) => widened(String(name), String(type)));
    const [[rows, hash] = []] = await read(`SELECT count(*), sum(hash(${values.join()})) FROM read_parquet($1)`);
    return { columns: columns.length, rows, hash };
  });
}

/** Writes one row group of small integers, which take three bits each in the file and far more as objects. */
export function writeWideFile(path: string, columns: number, rows: number): Promise<unknown> {
  const values = Array.from(
    { length: columns },
    (_, column) => `(hash(range * ${columns} + ${column}) % 7)::INT AS c${column}`,
  );
  return withDuckDb((db) =>
    db.run(`COPY (SELECT ${values.join()} FROM range(${rows})) TO $1 (FORMAT parquet)`, [path]),
  );
}
