// Delta Lake's entry points. Each checks its options at once, and leaves the work to code that is loaded on first use.
import { HeddleError, requireInteger, requireKnownOptions } from "@heddle/base";
import type { Reading } from "../../formats/input/file-format.js";
import type { ParquetOptionsFor, ParquetOptionsWith } from "../../formats/parquet/reader.js";
import { FORMATS } from "../../formats/table.js";
import type { Schema } from "../../schema/schema.js";
import type { FileSystem } from "../../stores/file-system.js";
import { withoutLastSlash } from "../../stores/paths.js";
import { StandardFileSystems } from "../../stores/standard.js";
import type { DeltaCommit, DeltaTable } from "./history.js";
import { LogFolder } from "./log/folder.js";
import { DeltaFormat, type DeltaRows, type DeltaVersion, whenOf } from "./reading/format.js";
import { deltaBytes, deltaStatistics } from "./saving/encoder.js";
import { type DeltaSaveOptions, deltaSavingOf } from "./saving/options.js";

type OfTable<Options> = Options & DeltaRows & { readonly recursive?: undefined };

/** Parquet's options, and those that choose a version. */
export type DeltaOptions<T = Record<string, unknown>> = OfTable<ParquetOptionsFor<T>>;
export type DeltaOptionsWith<S extends Schema, Column extends keyof S & string, T> = OfTable<
  ParquetOptionsWith<S, Column, T>
>;

interface Stored {
  /** By default, the one that the path's scheme names. */
  readonly fileSystem?: FileSystem;
}

function requirePath(caller: string, path: unknown): void {
  if (typeof path !== "string" || path === "")
    throw new HeddleError("INVALID_PATH", `${caller}() needs the path of one table.`);
}

export function deltaInput(path: string, options: object = {}, reading: Reading = {}): DeltaFormat {
  const { caller = "read" } = reading;
  requirePath(caller, path);
  const own = ["version", "timestamp", "since", "splitSize", "fileSystem"];
  requireKnownOptions(caller, options, [...own, ...FORMATS.parquet.reads]);
  return new DeltaFormat(path, options, reading);
}

export function deltaOutput(path: string, options: DeltaSaveOptions = {}, caller = "write") {
  const saving = deltaSavingOf(path, options, caller);
  return import("./saving/output.js").then(({ DeltaOutput }) => DeltaOutput.open(saving));
}

export const DELTA_TRAVELLING = { DeltaFormat, deltaBytes, deltaStatistics };

function logOf(caller: string, path: string, fileSystem: FileSystem = new StandardFileSystems()): LogFolder {
  requirePath(caller, path);
  return new LogFolder(fileSystem, withoutLastSlash(fileSystem.resolve?.(path) ?? path));
}

export async function describeDelta(path: string, options: DeltaVersion & Stored = {}): Promise<DeltaTable> {
  const [log, when] = [logOf("describeDelta", path, options.fileSystem), whenOf(options)];
  return (await import("./history.js")).describe(log, when);
}

export async function deltaHistory(
  path: string,
  options: Stored & { readonly limit?: number } = {},
): Promise<DeltaCommit[]> {
  const { fileSystem, limit = Number.MAX_SAFE_INTEGER } = options;
  const log = logOf("deltaHistory", path, fileSystem);
  requireInteger("limit", limit, 0);
  return (await import("./history.js")).history(log, limit);
}
