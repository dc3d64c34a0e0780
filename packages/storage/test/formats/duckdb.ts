import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { onTestFinished } from "vitest";
import { folder } from "../workspace.js";

let database: Promise<DuckDBInstance> | undefined;

/** The rows of a statement's result, as arrays. */
export async function query(sql: string) {
  database ??= DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false", threads: "1" });
  const connection = await (await database).connect();
  onTestFinished(() => connection.closeSync());
  return (await connection.runAndReadAll(sql)).getRowsJS();
}

/** A folder of files that DuckDB writes, each from the list of a SELECT. */
export async function table(files: Record<string, string>, options = "") {
  const root = folder();
  for (const [name, select] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    await query(`COPY (SELECT ${select}) TO '${join(root, name)}' (FORMAT parquet${options})`);
  }
  return root;
}
