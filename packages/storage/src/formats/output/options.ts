import type { Size } from "@heddle/base";
import type { Store } from "../../stores/file-system.js";

export interface SaveOptions {
  /**
   * What to do if the path exists. By default, fail. Once the job has succeeded, `"overwrite"` replaces it unless a folder
   * would vanish, `"overwritePartitions"` replaces only the folders that are written, and `"overwriteAll"` everything.
   * `"append"` adds files to those that are there.
   */
  readonly mode?: "error" | "append" | "overwrite" | "overwritePartitions" | "overwriteAll";
  /** Writes one file at the path, rather than a directory of parts. With `partitionBy`, one file in each folder. */
  readonly singleFile?: boolean;
  /**
   * Neighbouring parts are merged into files of up to this size, and 0 keeps a file for each partition. By default, parts
   * of under 4 MiB are merged up to 64 MiB, unless the dataset was given its number of partitions, as by `repartition(n)`.
   */
  readonly fileSize?: Size;
  /** Of each file. By default none, unless the path of a single file ends in `.gz` or `.zst`. */
  readonly compression?: "gzip" | "zstd" | "none";
  /** By default, the one that the path's scheme names. */
  readonly fileSystem?: Store;
  /** Stops the save, unless its commit has begun. */
  readonly signal?: AbortSignal;
}

/** For the formats whose records have named fields. */
export interface TableSaveOptions extends SaveOptions {
  /** Fields that become folders such as `day=2024-05-01`, and are left out of the files. */
  readonly partitionBy?: string | readonly string[];
}
