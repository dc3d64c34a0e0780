import { isUtf8 } from "node:buffer";
import { HeddleError, oneLine } from "@heddle/base";
import type { InputFile } from "./input-file.js";
import { lineAt } from "./line-counter.js";

const LF = 0x0a;
const CR = 0x0d;
const EXCERPT_LENGTH = 80;

export interface Fault {
  readonly code: string;
  readonly problem: string;
  readonly advice: string;
  readonly column?: string;
  /** The record cannot be set aside, since it may be good, or others may be misread along with it. */
  readonly isFatal?: boolean;
}

/** The error for the record at `offset`, which `bytes` starts with. */
export async function badRecord(file: InputFile, offset: number, bytes: Buffer, fault: Fault): Promise<HeddleError> {
  const line = await lineAt(file, offset);
  const place = line === undefined ? `byte ${offset}` : `line ${line} (byte ${offset})`;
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
