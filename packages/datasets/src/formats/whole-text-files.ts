import { badRecord, tooLarge } from "./bad-record.js";
import { withWindow } from "./byte-window.js";
import type { EncodingOptions, FileOptions } from "./file-format.js";
import type { InputFile } from "./input-file.js";
import { decodeText } from "./lines.js";
import { checkText } from "./stray-bytes.js";
import { WholeFilesFormat } from "./whole-files.js";

export interface WholeTextFilesOptions extends FileOptions, EncodingOptions {}

/** Reads each file as one [path, text]. */
export class WholeTextFilesFormat extends WholeFilesFormat<string> {
  constructor(path: string | readonly string[], options: WholeTextFilesOptions = {}) {
    super("wholeTextFiles", path, options, ["encoding"]);
  }

  protected contentOf(file: InputFile): Promise<string> {
    return withWindow(file, 0, async (window) => {
      await window.skipByteOrderMark();
      await window.refuseUtf16();
      if (await window.need(file.maxRecordSize + 1)) {
        throw await badRecord(file, 0, window.bytes, tooLarge(file, "Read the file by lines with textFile"));
      }
      await checkText(file, window.offset, window.bytes);
      return decodeText(window.bytes);
    });
  }
}
