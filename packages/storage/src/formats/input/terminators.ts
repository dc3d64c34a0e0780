import { withWindow } from "./byte-window.js";
import type { InputFile } from "./input-file.js";

const LF = 0x0a;
const CR = 0x0d;

/** What ends a record. Positions are indexes into `bytes`, and -1 means that there is none. */
export interface Terminator {
  /** How many bytes it takes to recognise one. */
  readonly width: number;
  /** The start of the first terminator at or after `from`. */
  find(bytes: Buffer, from: number): number;
  /** The end of the terminator at `at`, or -1 if that depends on bytes to come. */
  endOf(bytes: Buffer, at: number, ended: boolean): number;
  /** The end of the last complete terminator that starts before `limit`, given that a record starts at 0. */
  lastEnd(bytes: Buffer, limit: number): number;
  /** An offset at or before `start` from which a scan finds the terminators that a scan of the whole file would. */
  anchor(file: InputFile, start: number): number | Promise<number>;
}

/** LF, CRLF or a lone CR. */
export const lineEnds: Terminator = {
  width: 1,
  find(bytes, from) {
    const lf = bytes.indexOf(LF, from);
    const cr = bytes.subarray(0, lf < 0 ? bytes.length : lf).indexOf(CR, from);
    return cr < 0 ? lf : cr;
  },
  endOf(bytes, at, ended) {
    if (bytes[at] === LF) return at + 1;
    if (at + 1 === bytes.length) return ended ? at + 1 : -1;
    return bytes[at + 1] === LF ? at + 2 : at + 1;
  },
  lastEnd(bytes, limit) {
    for (let at = Math.min(limit, bytes.length) - 1; at >= 0; at--) {
      if (bytes[at] === LF || (bytes[at] === CR && at + 1 < bytes.length && bytes[at + 1] !== LF)) return at + 1;
    }
    return -1;
  },
  anchor: (_file, start) => start,
};

export function delimitedBy(text: string): Terminator {
  const delimiter = Buffer.from(text);
  const width = delimiter.length;
  // In a run such as "|||", which "||" is the delimiter depends on where the run began.
  const overlaps = delimiter.some((_, at) => at > 0 && delimiter.subarray(at).equals(delimiter.subarray(0, -at)));
  const straddles = (bytes: Buffer, at: number) =>
    bytes.subarray(Math.max(at - width + 1, 0), at + width - 1).includes(delimiter);
  return {
    width,
    find: (bytes, from) => bytes.indexOf(delimiter, from),
    endOf: (_bytes, at) => at + width,
    lastEnd(bytes, limit) {
      const last = limit > 0 ? bytes.lastIndexOf(delimiter, Math.min(limit - 1, bytes.length)) : -1;
      if (last < 0) return -1;
      let at = last;
      while (overlaps && at > 0 && straddles(bytes, at)) at = Math.max(2 * at - last - 1, 0);
      let end = -1;
      for (at = bytes.indexOf(delimiter, at); at >= 0 && at <= last; at = bytes.indexOf(delimiter, end))
        end = at + width;
      return end;
    },
    async anchor(file, start) {
      if (!overlaps) return start;
      for (let at = start; at >= width; at = 2 * at - start - 1) {
        const inRun = await withWindow(file, at - width + 1, async (window) => {
          await window.need(2 * width - 2);
          return straddles(window.bytes, width - 1);
        });
        if (!inRun) return at;
      }
      return 0;
    },
  };
}
