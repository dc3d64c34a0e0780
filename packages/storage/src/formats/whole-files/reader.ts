import { HeddleError } from "@heddle/base";
import { badRecord, tooLarge } from "../input/bad-record.js";
import { BATCH_SIZE, withWindow } from "../input/byte-window.js";
import { type EncodingOptions, FileFormat, type FileOptions } from "../input/file-format.js";
import { defaultSplitSize, type FileSplit } from "../input/file-splits.js";
import { type InputFile, readRange } from "../input/input-file.js";
import type { Location } from "../input/locate.js";
import { decodeText } from "../text/decode.js";
import { checkText } from "../text/stray-bytes.js";

/** Opening a file takes about as long as reading this many bytes, so many tiny files still make several splits. */
const OPENING_COST = 16 * 1024;

/** Reads each file as one [path, content]. A split holds neighbouring files, up to `splitSize` bytes of them. */
abstract class WholeFilesFormat<Content extends string | Uint8Array> extends FileFormat {
  protected abstract contentOf(file: InputFile): Promise<Content>;

  async splits({ parallelism }: { readonly parallelism: number }): Promise<readonly (readonly FileSplit[])[]> {
    const files = await this.fileSplits({ parallelism }, false);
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

  async *read(files: readonly FileSplit[]): AsyncIterable<[string, Content][]> {
    let batch: [string, Content][] = [];
    let size = 0;
    for (const file of files) {
      const content = await this.contentOf(this.fileOf(file));
      batch.push([file.path, content]);
      size += content.length + file.path.length;
      if (size < BATCH_SIZE) continue;
      yield batch;
      batch = [];
      size = 0;
    }
    if (batch.length > 0) yield batch;
  }

  async locate(files: readonly FileSplit[], ordinal: number): Promise<Location | undefined> {
    const file = files[ordinal];
    return file && { path: file.path, record: [file.path, await this.contentOf(this.fileOf(file))] };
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

export interface WholeTextFilesOptions extends FileOptions, EncodingOptions {}

/** Reads each file as one [path, text]. */
export class WholeTextFilesFormat extends WholeFilesFormat<string> {
  protected contentOf(file: InputFile): Promise<string> {
    return withWindow(file, 0, async (window) => {
      await window.skipByteOrderMark();
      await window.refuseUtf16();
      if (await window.need(file.maxRecordSize + 1)) {
        throw await badRecord(file, 0, window.bytes, tooLarge(file, "Read the file by lines"));
      }
      await checkText(file, window.offset, window.bytes);
      return decodeText(window.bytes);
    });
  }
}

export interface BinaryFilesOptions extends FileOptions {}

/** Reads each file as one [path, bytes], exactly as it is stored: nothing is decompressed. */
export class BinaryFilesFormat extends WholeFilesFormat<Uint8Array> {
  protected async contentOf(file: InputFile): Promise<Uint8Array> {
    if (file.size <= file.maxRecordSize) return readRange(file, 0, file.size);
    const { code, problem, advice } = tooLarge(file, "Leave the file out");
    throw new HeddleError(code, `${file.path} has ${file.size} bytes: ${problem}. ${advice}`);
  }
}
