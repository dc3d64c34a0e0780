// PostgreSQL's entry points. They check their options at once, and the driver library is loaded on first use.
import type { InputFormat } from "../../formats/input/input-format.js";
import type { EngineFormat } from "../../formats/output/protocol.js";
import type { PostgresOptions, PostgresSaveOptions, PostgresSaveResult } from "./api.js";
import { Server } from "./client/server.js";
import { PostgresInput } from "./input.js";
import { destinationOf, quotaOf, sourceOf } from "./options.js";
import { PostgresWriter } from "./save/writer.js";

export type { PostgresOptions, PostgresSaveOptions, PostgresSaveResult };

export function postgresInput(url: string, options: PostgresOptions, caller: string): InputFormat<unknown> {
  const server = new Server(url);
  return new PostgresInput(server, sourceOf(options, caller), quotaOf(server, "read", options));
}

export async function postgresOutput(
  url: string,
  options: PostgresSaveOptions,
  caller: string,
): Promise<EngineFormat<unknown, PostgresSaveResult>> {
  const server = new Server(url);
  const [destination, quota] = [destinationOf(options, caller), quotaOf(server, "save to", options)];
  return new (await import("./save/output.js")).PostgresOutput(caller, server, destination, quota);
}

export const POSTGRES_TRAVELLING: object = { PostgresInput, PostgresWriter, PostgresServer: Server };
