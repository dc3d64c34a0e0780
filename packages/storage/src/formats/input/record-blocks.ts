import { badRecord, tooLarge } from "./bad-record.js";
import { ByteWindow } from "./byte-window.js";
import type { InputFile } from "./input-file.js";
import type { Terminator } from "./terminators.js";

/** Whole records with their terminators. The bytes are valid until the next block is asked for. */
export interface RecordBlock {
  readonly bytes: Buffer;
  readonly offset: number;
}

/**
 * The records of the range [start, end): as in Hadoop, the file's first if the range is, and each one that follows
 * a terminator in the range. So a reader skips the record that it starts in, and finishes the one that it ends in.
 */
export async function* recordBlocks(
  file: InputFile,
  start: number,
  end: number,
  terminator: Terminator,
): AsyncGenerator<RecordBlock> {
  const window = new ByteWindow(file, start === 0 ? 0 : await terminator.anchor(file, start));
  try {
    if (start === 0) {
      await window.skipByteOrderMark();
      // Short records that end in NUL look like UTF-16.
      if (terminator.find(Buffer.of(0), 0) < 0) await window.refuseUtf16();
    } else if (!(await skipToFirstRecord(window, start, end, terminator))) return;
    for (let last = false; !last; ) {
      await window.fill();
      const { bytes, offset, ended } = window;
      let length = Math.max(terminator.lastEnd(bytes, end - offset), 0);
      // What follows is the split's last record if the next terminator is out of range, or the file ends.
      const next = terminator.find(bytes, length);
      const nextEnd = next >= 0 ? terminator.endOf(bytes, next, ended) : ended ? bytes.length : -1;
      if (nextEnd >= 0) length = nextEnd;
      last = nextEnd >= 0;
      if (bytes.length > file.maxRecordSize) await checkSizes(window, last ? length : bytes.length, terminator);
      if (length > 0) yield { bytes: bytes.subarray(0, length), offset };
      window.advance(length);
    }
  } finally {
    await window.close();
  }
}

/** False if the range has no record. It looks no further than the range, and holds nothing of what it skips. */
async function skipToFirstRecord(window: ByteWindow, start: number, end: number, terminator: Terminator) {
  while (window.offset < end) {
    const at = terminator.find(window.bytes, 0);
    const next = at < 0 ? -1 : terminator.endOf(window.bytes, at, window.ended);
    if (next >= 0) {
      const inRange = window.offset + at >= start;
      window.advance(next);
      if (inRange) return window.offset < end + terminator.width;
    } else if (window.ended) {
      return false;
    } else {
      window.advance(Math.max(window.bytes.length - terminator.width, 0));
      await window.fill();
    }
  }
  return false;
}

async function checkSizes({ file, bytes, offset, ended }: ByteWindow, length: number, terminator: Terminator) {
  for (let from = 0; from >= 0 && length - from > file.maxRecordSize; ) {
    const at = terminator.find(bytes, from);
    // The bytes in view may end with a part of a terminator.
    const end = at >= 0 ? at : ended ? length : length - terminator.width + 1;
    if (end - from > file.maxRecordSize) {
      throw await badRecord(file, offset + from, bytes.subarray(from), tooLarge(file, "Check what ends its records"));
    }
    from = at < 0 ? -1 : terminator.endOf(bytes, at, ended);
  }
}
