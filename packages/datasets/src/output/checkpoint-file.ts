import { ByteWriter } from "../columns/bytes.js";
import { readFrames, writeFrame } from "../columns/frames.js";
import { readColumn } from "../columns/read-column.js";
import { writeColumn } from "../columns/write-column.js";
import { DatasetError } from "../error.js";
import type { Batches, PartitionInfo } from "../execution/operator.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import type { InputFormat } from "../formats/input-format.js";
import { attemptName } from "./attempt.js";

/** Read only by the application that wrote it, and deleted with it, so the format needs no version. */
export interface CheckpointFile {
  readonly path: string;
  readonly records: number;
}

const FRAME_RECORDS = 4096;

export async function* writeCheckpoint(
  batches: Batches,
  partition: PartitionInfo,
  fileSystem: WritableFileSystem,
  directory: string,
): Batches<CheckpointFile> {
  const path = `${directory}/${attemptName(partition)}`;
  let records = 0;
  async function* frames(): AsyncGenerator<Uint8Array> {
    for await (const batch of batches) {
      const out = new ByteWriter();
      for (let first = 0; first < batch.length; first += FRAME_RECORDS) {
        writeFrame(out, () => writeColumn(out, batch.slice(first, first + FRAME_RECORDS)));
      }
      records += batch.length;
      yield out.written;
    }
  }
  await fileSystem.write(path, frames());
  yield [{ path, records }];
}

export class CheckpointFormat implements InputFormat<unknown, CheckpointFile> {
  readonly name = "checkpoint";

  constructor(
    readonly fileSystem: WritableFileSystem,
    readonly files: readonly CheckpointFile[],
  ) {}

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
      throw new DatasetError("TRUNCATED_FILE", `The checkpoint ${path} holds ${found} of its ${records} records.`);
  }
}
