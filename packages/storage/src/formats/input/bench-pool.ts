import { type Wasm, Workbench } from "../../vectors/workbench.js";

const MOST_IDLE = 4;
/** A workbench never shrinks, so one that a huge record has stretched is not kept. */
const LARGEST_KEPT = 16 * 2 ** 20;

/** A block is larger than this only if one record fills most of it, and then columns would cost memory and save nothing. */
export const LARGEST_SCANNED_BLOCK = 4 * 2 ** 20;

/** Lends each scan a workbench of its own. Making one takes longer than scanning a small file. */
export class BenchPool<Functions> {
  readonly #idle: Workbench<Functions>[] = [];

  constructor(private readonly wasm: Wasm<Functions>) {}

  async *lend<T>(use: (bench: Workbench<Functions>) => AsyncIterable<T>): AsyncGenerator<T> {
    const bench = this.#idle.pop() ?? new Workbench(this.wasm);
    try {
      yield* use(bench.clear());
    } finally {
      if (this.#idle.length < MOST_IDLE && bench.byteLength <= LARGEST_KEPT) this.#idle.push(bench);
    }
  }
}
