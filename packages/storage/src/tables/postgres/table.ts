import { invalid } from "@heddle/base";
import type { InputFormat } from "../../formats/input/input-format.js";
import type { EngineFormat } from "../../formats/output/protocol.js";

export type PostgresOptions =
  { readonly table: string } | { readonly query: string; readonly values?: readonly unknown[] };

export interface PostgresSaveOptions {
  readonly table: string;
  readonly mode?: "error" | "append" | "overwrite";
  readonly upsertOn?: string | readonly string[];
  readonly signal?: AbortSignal;
}

export interface PostgresSaveResult {
  readonly rows: number;
}

export function postgresInput(_url: string, _options: PostgresOptions, caller: string): InputFormat<unknown> {
  throw invalid(`${caller}() cannot read PostgreSQL yet.`);
}

export function postgresOutput(
  _url: string,
  _options: PostgresSaveOptions,
  caller: string,
): EngineFormat<unknown, PostgresSaveResult> {
  throw invalid(`${caller}() cannot save to PostgreSQL yet.`);
}

export const POSTGRES_TRAVELLING = {};
