import { HeddleError } from "@heddle/base";
import { tooLarge } from "./bad-record.js";
import type { FileOptions } from "./file-format.js";
import { type InputFile, readRange } from "./input-file.js";
import { WholeFilesFormat } from "./whole-files.js";

export interface BinaryFilesOptions extends FileOptions {}

/** Reads each file as one [path, bytes], exactly as it is stored: nothing is decompressed. */
export class BinaryFilesFormat extends WholeFilesFormat<Uint8Array> {
  constructor(path: string | readonly string[], options: BinaryFilesOptions = {}) {
    super("binaryFiles", path, options);
  }

  protected async contentOf(file: InputFile): Promise<Uint8Array> {
    if (file.size <= file.maxRecordSize) return readRange(file, 0, file.size);
    const { code, problem, advice } = tooLarge(file, "Leave the file out");
    throw new HeddleError(code, `${file.path} has ${file.size} bytes: ${problem}. ${advice}`);
  }
}
