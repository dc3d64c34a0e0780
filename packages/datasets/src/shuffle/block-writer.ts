import { RecordList, type Records, writeBlock } from "./block.js";
import type { ScratchFile } from "./scratch-file.js";

export const MAX_BLOCK_BYTES = 2 ** 16;
const MAX_BLOCK_RECORDS = 2048;

/** Writes records to a file as blocks of about `blockBytes`, learning from each how many records that is. */
export class BlockWriter {
  readonly #file: ScratchFile;
  readonly #blockBytes: number;
  readonly #onBlock: ((records: Records, position: number) => void) | undefined;
  readonly #block = new RecordList();
  #capacity = 8;

  /** `onBlock` is shown each block with its position in the file. */
  constructor(file: ScratchFile, blockBytes = MAX_BLOCK_BYTES, onBlock?: (records: Records, position: number) => void) {
    this.#file = file;
    this.#blockBytes = blockBytes;
    this.#onBlock = onBlock;
  }

  add(records: Records, position: number): void {
    this.#block.copy(records, position);
    if (this.#block.keys.count >= this.#capacity) this.endBlock();
  }

  endBlock(): void {
    const { count } = this.#block.keys;
    if (count === 0) return;
    const start = this.#file.size;
    this.#onBlock?.(this.#block, start);
    writeBlock(this.#file.out, this.#block);
    const fitting = Math.ceil((count * this.#blockBytes) / (this.#file.size - start));
    this.#capacity = Math.min(fitting, 4 * this.#capacity, MAX_BLOCK_RECORDS);
    this.#block.clear();
    this.#file.flush();
  }
}
