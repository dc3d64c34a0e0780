import { isUtf8 } from "node:buffer";
import { badRecord, notUtf8, tooLarge } from "./bad-record.js";
import { BATCH_SIZE, type ByteWindow, withWindow } from "./byte-window.js";
import { type EncodingOptions, FileFormat, type FileOptions } from "./file-format.js";
import { defaultSplitSize, type FileSplit } from "./file-splits.js";
import type { InputFormat } from "./input-format.js";
import { decodeText } from "./lines.js";

export interface WholeTextFilesOptions extends FileOptions, EncodingOptions {}

/** Opening a file takes about as long as reading this many bytes, so many tiny files still make several splits. */
const OPENING_COST = 16 * 1024;

/** Reads each file as one [path, text]. A split holds neighbouring files, up to `splitSize` bytes of them. */
export class WholeTextFilesFormat extends FileFormat implements InputFormat<[string, string], readonly FileSplit[]> {
  constructor(path: string | readonly string[], options: WholeTextFilesOptions = {}) {
    super("wholeTextFiles", path, options);
  }

  async splits({ parallelism }: { readonly parallelism: number }): Promise<readonly (readonly FileSplit[])[]> {
    const files = await this.fileSplits(parallelism, false);
    const cost = (file: FileSplit) => file.length + (this.splitSize === undefined ? OPENING_COST : 0);
    const total = files.reduce((sum, file) => sum + cost(file), 0);
    const size = this.splitSize ?? defaultSplitSize(total, parallelism);
    const splits: FileSplit[][] = [];
    let room = -1;
    for (const file of files) {
      if (cost(file) > room) {
        splits.push([]);
        room = size;
      }
      splits.at(-1)!.push(file);
      room -= cost(file);
    }
    return splits;
  }

  async *read(files: readonly FileSplit[]): AsyncIterable<[string, string][]> {
    let batch: [string, string][] = [];
    let size = 0;
    for (const file of files) {
      const text = await withWindow(this.fileOf(file), 0, readWhole);
      batch.push([file.path, text]);
      size += text.length + file.path.length;
      if (size < BATCH_SIZE) continue;
      yield batch;
      batch = [];
      size = 0;
    }
    if (batch.length > 0) yield batch;
  }

  /** The hosts of the largest file. */
  preferredHosts(files: readonly FileSplit[]): readonly string[] {
    return files.reduce((largest, file) => (file.length > largest.length ? file : largest)).hosts;
  }

  describe(files: readonly FileSplit[]): string {
    const { path, length } = files[0]!;
    return files.length === 1
      ? `${path}, bytes 0 to ${length}`
      : `${files.length} files, ${path} to ${files.at(-1)!.path}`;
  }
}

async function readWhole(window: ByteWindow): Promise<string> {
  const { file } = window;
  await window.skipByteOrderMark();
  if (await window.need(file.maxRecordSize + 1)) {
    throw await badRecord(file, 0, window.bytes, tooLarge(file, "Read the file by lines with textFile"));
  }
  if (file.encoding !== undefined && !isUtf8(window.bytes)) throw await notUtf8(file, window.offset, window.bytes);
  return decodeText(window.bytes);
}
