import { ByteWindow, withWindow } from "../input/byte-window.js";
import { endOf, type FileOptions, FileRangeFormat } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import { readHeader } from "./header.js";
import { type Pair, readPairs } from "./records.js";

export interface SequenceFileOptions extends FileOptions {}

/** Reads Hadoop's SequenceFiles as [key, value]. A split owns each run of records whose sync starts in it. */
export class SequenceFileFormat extends FileRangeFormat {
  async *read(split: FileSplit): AsyncIterable<Pair[]> {
    const file = this.fileOf(split);
    const end = endOf(split);
    const header = await withWindow(file, 0, readHeader);
    // The records before any sync count as a run that starts where the header ends.
    if (end <= header.length) return;
    const window = new ByteWindow(file, Math.max(split.start, header.length));
    try {
      if (split.start <= header.length || (await skipToSync(window, header.sync, end))) {
        yield* readPairs(window, end, header);
      }
    } finally {
      await window.close();
    }
  }
}

async function skipToSync(window: ByteWindow, sync: Buffer, end: number): Promise<boolean> {
  while (window.offset < end && (await window.need(sync.length))) {
    const at = window.bytes.indexOf(sync);
    window.advance(at < 0 ? window.bytes.length - sync.length + 1 : at);
    if (at >= 0) return true;
  }
  return false;
}
