// Checks what users ask of a read and of a save.
import { checks, excerpt, invalid, requireInteger, requireOneOf } from "@heddle/base";
import { requireValueOptions } from "../../formats/parquet/column-format.js";
import type { Quota } from "../../formats/quota.js";
import { parseSchema } from "../../schema/types.js";
import type { Connecting, PostgresOptions, PostgresSaveOptions } from "./api.js";
import type { Server } from "./client/server.js";
import { parameterOf, tableNamed } from "./client/sql.js";
import type { Source } from "./read/source.js";
import type { Destination } from "./save/target.js";

const DEFAULT_CONNECTIONS = 8;
const MOST_PARTITIONS = 100_000;
/** A last semicolon, and any comments after it. They hold nothing that could close a text or a comment around it. */
const ENDING = /;(?:[\s;]|--[^\n\r'"$*]*(?![^\n\r]))*$/;

function namesIn(option: string, given: unknown): string[] {
  const names = [given].flat();
  if (names.length > 0 && names.every((name) => typeof name === "string") && new Set(names).size === names.length)
    return names;
  throw invalid(`${option} must name one column or more, each once, not ${excerpt(given)}.`);
}

/** A database's reads share one count, and its saves another, so that a task which does both waits for neither twice. */
export const quotaOf = (server: Server, use: string, { maxConnections = DEFAULT_CONNECTIONS }: Connecting): Quota => ({
  key: `${use} ${server.name}`,
  tasks: requireInteger("maxConnections", maxConnections, 2) - 1,
});

export function sourceOf(options: PostgresOptions | undefined, caller: string): Source {
  checks.options<PostgresOptions>(`${caller}()`, options, {
    ...({ table: "any", query: "any", values: "any", columns: "any", partitionColumn: "any" } as const),
    ...({ partitions: "any", maxConnections: "any", decimals: "any", dateOverflow: "any" } as const),
  });
  const { table, query, values = [], columns, partitionColumn, partitions, decimals, dateOverflow } = options ?? {};
  if ((table === undefined) === (query === undefined)) throw invalid(`${caller}() needs either a table or a query.`);
  if (query !== undefined && (typeof query !== "string" || query.includes("\0")))
    throw invalid(`query must be the text of a statement, not ${excerpt(query)}.`);
  if (!Array.isArray(values) || (query === undefined && values.length > 0))
    throw invalid("values must be an array, with a value for each of a query's $1, $2 and so on.");
  if (partitionColumn !== undefined && typeof partitionColumn !== "string")
    throw invalid(`partitionColumn must name one column, not ${excerpt(partitionColumn)}.`);
  requireValueOptions({ decimals, dateOverflow });
  return {
    from: query === undefined ? { table: tableNamed(table) } : { query: query.replace(ENDING, "") },
    values: Array.from(values, parameterOf),
    columns: columns === undefined ? undefined : namesIn("columns", columns),
    partitions: partitions === undefined ? undefined : requireInteger("partitions", partitions, 1, MOST_PARTITIONS),
    ...{ partitionColumn, decimals, dateOverflow },
  };
}

export function destinationOf(options: PostgresSaveOptions | undefined, caller: string): Destination {
  const rules = {
    table: "any",
    mode: "any",
    upsertOn: "any",
    schema: "any",
    maxConnections: "any",
    signal: "any",
  } as const;
  checks.options<PostgresSaveOptions>(`${caller}()`, options, rules);
  const { table, upsertOn, mode = upsertOn === undefined ? "error" : "append", schema } = options ?? {};
  requireOneOf("mode", mode, ["error", "append", "overwrite", "overwriteAll"]);
  return {
    table: tableNamed(table),
    mode: mode === "overwriteAll" ? "overwrite" : mode,
    key: upsertOn === undefined ? [] : namesIn("upsertOn", upsertOn),
    given: schema === undefined ? [] : parseSchema(schema),
  };
}
