// Every kind of table, by name. Unlike a folder of files, a table says itself what its rows are, and commits in its own way.
import type { Reading } from "../formats/input/file-format.js";
import type { InputFormat } from "../formats/input/input-format.js";
import type { EngineFormat } from "../formats/output/protocol.js";
import { deltaInput, deltaOutput } from "./delta/table.js";
import { type PostgresOptions, postgresInput, postgresOutput } from "./postgres/table.js";

/** Both check their options at once. `place` is a path or a URL. */
interface Kind {
  input(place: string, options: never, reading: Reading): InputFormat<unknown>;
  output(place: string, options: never, caller: string): EngineFormat | Promise<EngineFormat>;
}

export const TABLES = {
  delta: { input: deltaInput, output: deltaOutput },
  postgres: {
    input: (url, options: PostgresOptions, { caller = "read" }) => postgresInput(url, options, caller),
    output: postgresOutput,
  },
} satisfies Record<string, Kind>;

export type TableName = keyof typeof TABLES;

export const isTable = (name: unknown): name is TableName => typeof name === "string" && Object.hasOwn(TABLES, name);
