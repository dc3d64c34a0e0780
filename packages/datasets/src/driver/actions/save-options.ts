import { HeddleError } from "@heddle/base";
import { requireKnownOptions, requireOneOf } from "../../api/arguments.js";
import type { Store } from "../../file-systems/resolve.js";
import { codecFor, WRITTEN_SUFFIXES, type WrittenCodec } from "../../formats/compression.js";
import { SAVE_MODES, type SaveMode } from "../../output/commit/committer.js";
import { excerpt } from "../../records/keys/key-writer.js";
import type { ActionOptions } from "./collect.js";

export interface SaveOptions extends ActionOptions {
  /**
   * What to do if the path exists. By default, fail. Once the job has succeeded, `"overwrite"` replaces it unless a folder
   * would vanish, `"overwritePartitions"` replaces only the folders that are written, and `"overwriteAll"` everything.
   */
  readonly mode?: "error" | "overwrite" | "overwritePartitions" | "overwriteAll";
  /** Writes one file at the path, rather than a directory of parts. With `partitionBy`, one file in each folder. */
  readonly singleFile?: boolean;
  /** Of each file. By default none, unless the path of a single file ends in `.gz` or `.zst`. */
  readonly compression?: "gzip" | "zstd" | "none";
  /** By default, the one that the path's scheme names. */
  readonly fileSystem?: Store;
}

/** For the formats whose records have named fields. */
export interface TableSaveOptions extends SaveOptions {
  /** Fields that become folders such as `day=2024-05-01`, and are left out of the files. */
  readonly partitionBy?: string | readonly string[];
}

/** A call of a save method, checked. */
export interface Saving extends Pick<SaveOptions, "fileSystem" | "signal"> {
  /** The method that the user called. */
  readonly name: string;
  readonly path: string;
  readonly mode: SaveMode;
  readonly singleFile: boolean;
  readonly codec: WrittenCodec | undefined;
  readonly partitionBy: readonly string[];
}

const invalid = (message: string) => new HeddleError("INVALID_ARGUMENT", message);

const SHARED_OPTIONS = ["mode", "singleFile", "fileSystem", "signal"];

/** `own` names the further options that the format takes. `heddle run` checks no types, so they are checked here. */
export function savingOf(
  name: string,
  path: string,
  options: Omit<TableSaveOptions, "compression"> & { readonly compression?: string },
  own: readonly string[],
  compressed: "whole" | "inside" = "whole",
): Saving {
  if (typeof path !== "string" || path === "") throw new HeddleError("INVALID_PATH", `${name}() needs a path.`);
  requireKnownOptions(name, options, [...SHARED_OPTIONS, ...own]);

  const { mode = "error", singleFile = false, fileSystem, signal } = options;
  const compression = compressed === "whole" ? options.compression : "none";
  requireOneOf("mode", mode, SAVE_MODES);
  requireOneOf("singleFile", singleFile, [true, false]);
  requireOneOf("compression", compression, ["gzip", "zstd", "none"]);
  const partitionBy = [options.partitionBy ?? []].flat();
  if (partitionBy.some((column, at) => typeof column !== "string" || column === "" || partitionBy.indexOf(column) < at))
    throw invalid(
      `partitionBy must be a field's name, or an array of different ones, not ${excerpt(options.partitionBy)}.`,
    );
  if (mode === "overwritePartitions" && partitionBy.length === 0)
    throw invalid('mode: "overwritePartitions" needs partitionBy. To replace the whole output, pass "overwrite".');

  const written = (name: string | undefined): WrittenCodec | undefined =>
    name === "gzip" || name === "zstd" ? name : undefined;
  let codec = written(compression);
  if (singleFile && partitionBy.length === 0) {
    // Readers go by a file's name, so it must tell the truth.
    const named = codecFor(path);
    if (compression === undefined) codec = written(named);
    if (codec !== named) {
      const advice = codec ? `End the name of a ${codec} file with ${WRITTEN_SUFFIXES[codec]}.` : "Drop that suffix.";
      throw new HeddleError("INVALID_PATH", `The name ${path} does not match how the file is compressed. ${advice}`);
    }
  }
  return { name, path, fileSystem, signal, mode, singleFile, codec, partitionBy };
}
