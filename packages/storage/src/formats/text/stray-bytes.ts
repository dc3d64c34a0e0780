import { isUtf8 } from "node:buffer";
import { warn } from "../../messages.js";
import { notUtf8 } from "../input/bad-record.js";
import type { InputFile } from "../input/input-file.js";

let hasWarned = false;

/**
 * As in Hadoop, a stray byte in a log becomes U+FFFD, unless the user has said what the encoding is. Since the file may
 * as well be in another encoding, each process warns of the first.
 */
export async function checkText(file: InputFile, offset: number, bytes: Buffer): Promise<void> {
  const isLenient = file.encoding === undefined;
  if ((isLenient && hasWarned) || isUtf8(bytes)) return;
  if (!isLenient) throw await notUtf8(file, offset, bytes);
  hasWarned = true;
  warn(
    `${file.path} has bytes that are not UTF-8. Here and in any other file, they become U+FFFD. ` +
      'Name the encoding, as in encoding: "windows-1252"; "utf-8" makes them an error that gives the line.',
  );
}
