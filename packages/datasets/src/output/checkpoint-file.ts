import { rmSync } from "node:fs";
import { HeddleError } from "@heddle/base";
import type { Batches } from "../executor/operator.js";
import type { FileSystem } from "../file-systems/file-system.js";
import { LocalFileSystem } from "../file-systems/local.js";
import type { Store } from "../file-systems/resolve.js";
import { S3FileSystem } from "../file-systems/s3/file-system.js";
import type { InputFormat } from "../formats/input-format.js";
import { ByteWriter } from "../records/columns/bytes.js";
import { readFrames, writeFrame } from "../records/columns/frames.js";
import { readColumn } from "../records/columns/read-column.js";
import { writeColumn } from "../records/columns/write-column.js";
import type { Leftover } from "./commit/pending-output.js";
import type { OutputFormat } from "./part-file.js";

/** Read only by the application that wrote it, and deleted with it, so the format needs no version. */
export interface CheckpointFile {
  readonly path: string;
  readonly records: number;
}

const FRAME_RECORDS = 4096;

export class CheckpointOutput implements OutputFormat<unknown> {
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

export function checkpointLeftover(store: Store, path: string): Leftover {
  return {
    async remove() {
      if (!(store instanceof S3FileSystem)) return store.remove(path);
      const bucket = await store.bucketOf(path);
      // What is under _temporary is for the committer to remove, along with the uploads that it notes.
      await bucket.remove(
        (await bucket.children(path, "")).flatMap((child) => (child.type === "file" ? child.path : [])),
      );
    },
    removeNow() {
      if (store instanceof LocalFileSystem) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export class CheckpointFormat implements InputFormat<unknown, CheckpointFile> {
  readonly name = "checkpoint";

  constructor(
    readonly fileSystem: FileSystem,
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
      throw new HeddleError("TRUNCATED_FILE", `The checkpoint ${path} holds ${found} of its ${records} records.`);
  }
}
