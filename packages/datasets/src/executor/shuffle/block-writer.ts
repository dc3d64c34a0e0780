import { writeFrame } from "../../records/columns/frames.js";
import { isRange } from "../../records/columns/gathering.js";
import { inOrder } from "../../records/keys/sorting.js";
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

  /**
   * Writes records in an order, with no block across any of `cuts`, which rise to their number. `onBlock` is told each
   * block's first key and the part that it is in, before it is written.
   */
  write(
    given: Records,
    order: Int32Array,
    cuts: Iterable<number> = [order.length],
    onBlock?: (key: Int32Array, part: number) => void,
  ): void {
    const { file } = this;
    const records = isRange(order) ? given : { ...given, keys: inOrder(given.keys, order) };
    const { words, offsets } = records.keys;
    let [next, part] = [0, 0];
    for (const end of cuts) {
      while (next < end) {
        const [rows, start] = [order.subarray(next, Math.min(end, next + this.#capacity)), file.size];
        onBlock?.(words.subarray(offsets[next], offsets[next + 1]), part);
        writeFrame(file.out, () => writeBlock(file.out, records, next, rows, this.maxRecordBytes));
        const fitting = Math.ceil((rows.length * this.#blockBytes) / (file.size - start));
        if (rows.length === this.#capacity || fitting < rows.length)
          this.#capacity = Math.min(fitting, 8 * this.#capacity, MAX_BLOCK_RECORDS);
        next += rows.length;
        file.flush();
      }
      part++;
    }
  }
}
