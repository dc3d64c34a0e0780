import { isUtf8 } from "node:buffer";
import { HeddleError, oneLine } from "@heddle/base";
import { type InputFile, readContent } from "./input-file.js";

const LF = 0x0a;
const CR = 0x0d;
const EXCERPT_LENGTH = 80;
/** A line's number takes a pass over all that comes before it. Further in than this, the offset must do. */
const NUMBERED_BYTES = 256 * 2 ** 20;

export interface Fault {
  readonly code: string;
  readonly problem: string;
  readonly advice: string;
}

/** The error for the record at `offset`, which `bytes` starts with. */
export async function badRecord(file: InputFile, offset: number, bytes: Buffer, fault: Fault): Promise<HeddleError> {
  const place = offset > NUMBERED_BYTES ? `byte ${offset}` : `line ${await lineAt(file, offset)} (byte ${offset})`;
  return new HeddleError(fault.code, `${file.path}, ${place}: ${fault.problem}: ${excerptOf(bytes)}. ${fault.advice}`);
}

/** In backticks, since a record is full of quotes of its own. */
export function excerptOf(bytes: Buffer): string {
  const text = bytes.toString("utf8", 0, 4 * EXCERPT_LENGTH).split(/[\r\n]/, 1)[0] ?? "";
  return `\`${oneLine(text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text)}\``;
}

export function tooLarge({ maxRecordSize }: InputFile, advice: string): Fault {
  const size = maxRecordSize % 2 ** 20 === 0 ? `${maxRecordSize / 2 ** 20} MiB` : `${maxRecordSize} bytes`;
  return {
    code: "RECORD_TOO_LARGE",
    problem: `a record is larger than ${size}`,
    advice: `${advice}, or raise the maxRecordSize option.`,
  };
}

export const NOT_UTF8: Fault = {
  code: "INVALID_ENCODING",
  problem: "the text is not UTF-8",
  advice: 'Save the file as UTF-8, or name its encoding, as in encoding: "windows-1252".',
};

/** Names the first line of `bytes`, which are at `offset` in the file, that is not UTF-8. */
export function notUtf8(file: InputFile, offset: number, bytes: Buffer): Promise<HeddleError> {
  let start = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== LF && bytes[at] !== CR) continue;
    if (!isUtf8(bytes.subarray(start, at))) break;
    start = at + 1;
  }
  return badRecord(file, offset + start, bytes.subarray(start), NOT_UTF8);
}

async function lineAt(file: InputFile, offset: number): Promise<number> {
  let line = 1;
  let left = offset;
  let previous = 0;
  for await (const chunk of readContent(file, 0)) {
    for (let at = 0, end = Math.min(chunk.length, left); at < end; at++) {
      const byte = chunk[at]!;
      if (byte === CR || (byte === LF && previous !== CR)) line++;
      previous = byte;
    }
    left -= chunk.length;
    if (left <= 0) break;
  }
  return line;
}
