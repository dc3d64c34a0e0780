import { excerpt, HeddleError, invalid, requireKnownOptions, requireOneOf, requireSize } from "@heddle/base";
import { codecFor, WRITTEN_SUFFIXES, type WrittenCodec } from "../formats/codecs/compression.js";
import type { FileType, Target } from "../formats/output/file-type.js";
import type { SaveOptions, TableSaveOptions } from "../formats/output/options.js";
import { formatNamed, type WriteOptions } from "../formats/table.js";

const SAVE_MODES = ["error", "append", "overwrite", "overwritePartitions", "overwriteAll"] as const;
export type SaveMode = (typeof SAVE_MODES)[number];

/** Where and how files are saved, whatever is in them. */
export interface Destination extends Target, Pick<SaveOptions, "fileSystem" | "signal"> {
  /** The function that the user called. */
  readonly name: string;
  /** Undefined for files that only Heddle reads. */
  readonly format?: keyof WriteOptions;
  readonly mode: SaveMode;
  /** In bytes, if it was given. */
  readonly fileSize: number | undefined;
  readonly codec: WrittenCodec | undefined;
}

/** A save, checked. Apart from `fileSystem` and `signal`, it is plain data. */
export interface Saving extends Destination {
  readonly format: keyof WriteOptions;
  /** Those that only its format has. */
  readonly options: object;
}

/** Checks the options of the format itself. */
export const fileTypeOf = (saving: Saving): FileType =>
  formatNamed(saving.format, "output").output(saving.options as never, saving);

export function savingOf(
  format: keyof WriteOptions,
  path: string,
  options: Omit<TableSaveOptions, "compression"> & { readonly compression?: string } = {},
  name = "write",
): Saving {
  const { writes = [], compressesInside } = formatNamed(format, "output");
  if (typeof path !== "string" || path === "") throw new HeddleError("INVALID_PATH", `${name}() needs a path.`);
  requireKnownOptions(name, options, ["mode", "singleFile", "fileSize", "fileSystem", "signal", ...writes]);

  const { mode = "error", singleFile = false, fileSize: size, fileSystem, signal, ...own } = options;
  const compression = compressesInside ? "none" : options.compression;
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
  const fileSize = size === undefined ? undefined : requireSize("fileSize", size, 0);
  if (singleFile && fileSize) throw invalid("singleFile makes one file of any size. Leave out fileSize.");

  const written = (name: string | undefined): WrittenCodec | undefined =>
    name === "gzip" || name === "zstd" ? name : undefined;
  let codec = written(compression);
  if (singleFile && partitionBy.length === 0) {
    if (mode === "append")
      throw invalid('mode: "append" adds files to a directory, and changes none. Leave out singleFile.');
    // Readers go by a file's name, so it must tell the truth.
    const named = codecFor(path);
    if (compression === undefined) codec = written(named);
    if (codec !== named) {
      const advice = codec ? `End the name of a ${codec} file with ${WRITTEN_SUFFIXES[codec]}.` : "Drop that suffix.";
      throw new HeddleError("INVALID_PATH", `The name ${path} does not match how the file is compressed. ${advice}`);
    }
  }
  return { name, format, options: own, path, fileSystem, signal, mode, singleFile, fileSize, codec, partitionBy };
}
