import { HeddleError } from "@heddle/base";
import type { FileSystem, InputFormat } from "@heddle/storage";
import type { Encoder, Typed, Typing } from "@heddle/storage/internal";
import { ByteWriter } from "../records/columns/bytes.js";
import { readFrames, writeFrame } from "../records/columns/frames.js";
import { readColumn } from "../records/columns/read-column.js";
import { writeColumn } from "../records/columns/write-column.js";
import type { Batches } from "./partition.js";

/** Read only by the application that wrote it, and deleted with it, so the format needs no version. */
export interface CheckpointFile {
  readonly path: string;
  readonly records: number;
}

const FRAME_RECORDS = 4096;

export class CheckpointOutput implements Encoder {
  readonly suffix = "";

  async *encode(batches: Batches): AsyncIterable<Uint8Array> {
    for await (const batch of batches) {
      const out = new ByteWriter();
      for (let first = 0; first < batch.length; first += FRAME_RECORDS) {
        writeFrame(out, () => writeColumn(out, batch.slice(first, first + FRAME_RECORDS)));
      }
      yield out.written;
    }
  }
}

export class CheckpointFormat implements InputFormat<unknown, CheckpointFile>, Typed {
  readonly name = "checkpoint";

  constructor(
    readonly fileSystem: FileSystem,
    readonly files: readonly CheckpointFile[],
    readonly typing: Typing,
  ) {}

  typingOf(): Typing {
    return this.typing;
  }

  splits(): readonly CheckpointFile[] {
    return this.files;
  }

  async *read({ path, records }: CheckpointFile): Batches {
    let found = 0;
    for await (const frame of readFrames(this.fileSystem.read(path, 0))) {
      const values = readColumn(frame);
      found += values.length;
      yield values;
    }
    if (found !== records)
      throw new HeddleError("TRUNCATED_FILE", `The checkpoint ${path} holds ${found} of its ${records} records.`);
  }
}
