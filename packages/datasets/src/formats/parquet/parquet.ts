import { DatasetError } from "../../error.js";
import { excerpt } from "../../keys/key-writer.js";
import { endOf, type FileOptions, FileRangeFormat } from "../file-format.js";
import type { FileSplit } from "../file-splits.js";
import type { InputFormat } from "../input-format.js";

export interface ParquetOptions<Column extends string = string> extends Omit<FileOptions, "maxRecordSize"> {
  /** The only columns to read. By default, all. */
  readonly columns?: readonly Column[];
}

/** Reads rows as objects. A split owns the row groups whose middle is in it. */
export class ParquetFormat extends FileRangeFormat implements InputFormat<object, FileSplit> {
  private readonly columns: readonly string[] | undefined;

  constructor(path: string | readonly string[], options: ParquetOptions = {}) {
    super("parquet", path, options, ["columns"]);
    const { columns } = options;
    if (columns !== undefined && !(Array.isArray(columns) && columns.every((name) => typeof name === "string"))) {
      throw new DatasetError("INVALID_ARGUMENT", `columns must be an array of names, not ${excerpt(columns)}.`);
    }
    this.columns = columns && [...new Set(columns)];
  }

  /** Only a file that is cut has its footer read here, to leave out the ranges that own nothing. */
  override async splits(options: { readonly parallelism: number }): Promise<readonly FileSplit[]> {
    const splits: FileSplit[] = [];
    let middles: readonly number[] | undefined;
    for (const split of await super.splits(options)) {
      if (split.start === 0) {
        const isCut = split.length < split.fileSize;
        middles = isCut ? await (await import("./reader.js")).rowGroupMiddles(this.fileOf(split)) : undefined;
      }
      if (middles?.some((middle) => middle >= split.start && middle < endOf(split)) ?? true) splits.push(split);
    }
    return splits;
  }

  async *read(split: FileSplit): AsyncIterable<object[]> {
    const { readRowGroups } = await import("./reader.js");
    yield* readRowGroups(this.fileOf(split), split.start, endOf(split), this.columns);
  }
}
