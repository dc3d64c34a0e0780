import { writeFrame } from "../../records/columns/frames.js";
import { type Records, writeBlock } from "./block.js";
import type { ScratchFile } from "./scratch-file.js";

const MIN_BLOCK_BYTES = 2 ** 12;
const MAX_BLOCK_BYTES = 2 ** 16;
const MAX_BLOCK_RECORDS = 4096;

/** Writes records to a file as blocks of about `blockBytes`, learning from each how many records that is. */
export class BlockWriter {
  readonly #blockBytes: number;
  #capacity = 8;

  constructor(
    readonly file: ScratchFile,
    private readonly maxRecordBytes = Number.POSITIVE_INFINITY,
    blockBytes = MAX_BLOCK_BYTES,
  ) {
    this.#blockBytes = Math.min(MAX_BLOCK_BYTES, Math.max(MIN_BLOCK_BYTES, blockBytes));
  }

  /** `onBlock` is told each block's first record, and where in the file the block is. */
  write(records: Records, order: Int32Array, onBlock?: (first: number, start: number) => void): void {
    const { file } = this;
    for (let next = 0; next < order.length; ) {
      const positions = order.subarray(next, next + this.#capacity);
      const start = file.size;
      onBlock?.(positions[0]!, start);
      writeFrame(file.out, () => writeBlock(file.out, records, positions, this.maxRecordBytes));
      const fitting = Math.ceil((positions.length * this.#blockBytes) / (file.size - start));
      this.#capacity = Math.min(fitting, 8 * this.#capacity, MAX_BLOCK_RECORDS);
      next += positions.length;
      file.flush();
    }
  }
}
