import { writeFrame } from "../../records/columns/frames.js";
import type { RecordList } from "./record-list.js";
import type { ScratchFile } from "./scratch-file.js";

export const MAX_BLOCK_BYTES = 2 ** 16;
const MAX_BLOCK_RECORDS = 2048;

/** The positions of `count` records, in the order that they are in. */
export function inOrder(count: number): Int32Array {
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  return order;
}

/** Writes records to a file as blocks of about `blockBytes`, learning from each how many records that is. */
export class BlockWriter {
  readonly #file: ScratchFile;
  readonly #blockBytes: number;
  #capacity = 8;

  constructor(file: ScratchFile, blockBytes = MAX_BLOCK_BYTES) {
    this.#file = file;
    this.#blockBytes = blockBytes;
  }

  /** `onBlock` is told each block's first record, and where in the file the block is. */
  write(records: RecordList, order: Int32Array, onBlock?: (first: number, start: number) => void): void {
    const file = this.#file;
    for (let next = 0; next < order.length; ) {
      const positions = order.subarray(next, next + this.#capacity);
      const start = file.size;
      onBlock?.(positions[0]!, start);
      writeFrame(file.out, () => records.write(file.out, positions));
      const fitting = Math.ceil((positions.length * this.#blockBytes) / (file.size - start));
      this.#capacity = Math.min(fitting, 4 * this.#capacity, MAX_BLOCK_RECORDS);
      next += positions.length;
      file.flush();
    }
  }
}
