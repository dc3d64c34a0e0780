import { Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/keys.js";
import type { Keys } from "./key-list.js";

const BITS_PER_KEY = 16;

/** The keys of a join's small side, as a Bloom filter. It lets about one in a hundred other keys through. */
export class Sieve {
  readonly #bench = new Workbench(wasm);
  readonly #filter: number;
  readonly #shift: number;
  readonly #end: number;

  constructor(keys: number) {
    const bits = Math.ceil(Math.log2(Math.max(2, (keys * BITS_PER_KEY) / 32)));
    this.#filter = this.#bench.reserve(4 * 2 ** bits);
    this.#shift = 32 - bits;
    this.#end = this.#bench.top;
  }

  add(keys: Keys): void {
    this.#bench.top = this.#end;
    this.#sift(keys, 0);
  }

  /** The positions of the keys that may have a match. They are valid until the next call. */
  pass(keys: Keys): Int32Array {
    this.#bench.top = this.#end;
    const rows = this.#bench.reserve(4 * keys.count);
    const count = this.#sift(keys, rows);
    return this.#bench.int32s(rows, count);
  }

  #sift({ count, words, offsets }: Keys, rows: number): number {
    const bench = this.#bench;
    return bench.run.sift(
      this.#filter,
      this.#shift,
      bench.put(words, offsets[count]),
      bench.put(offsets, count + 1),
      count,
      rows,
    );
  }
}
