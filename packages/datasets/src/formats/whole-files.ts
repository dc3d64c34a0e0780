import { BATCH_SIZE } from "./byte-window.js";
import { FileFormat } from "./file-format.js";
import { defaultSplitSize, type FileSplit } from "./file-splits.js";
import type { InputFile } from "./input-file.js";
import type { InputFormat } from "./input-format.js";

/** Opening a file takes about as long as reading this many bytes, so many tiny files still make several splits. */
const OPENING_COST = 16 * 1024;

/** Reads each file as one [path, content]. A split holds neighbouring files, up to `splitSize` bytes of them. */
export abstract class WholeFilesFormat<Content extends string | Uint8Array>
  extends FileFormat
  implements InputFormat<[string, Content], readonly FileSplit[]>
{
  protected abstract contentOf(file: InputFile): Promise<Content>;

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
