import { allRows, Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/keys.js";
import type { Keys } from "./key-list.js";

const BITS_PER_KEY = 16;
/** One that has let through more than this share of the last so many keys is not worth its time, and rests. */
const TRIAL = { share: 0.85, keys: 2 ** 15, rest: 2 ** 20 };

/** The keys of a join's small side, as a Bloom filter. It lets about one in a hundred other keys through. */
export class Sieve {
  readonly #bench = new Workbench(wasm);
  readonly #filter: number;
  readonly #shift: number;
  readonly #end: number;
  /** Below 0 while it rests. */
  #seen = 0;
  #passed = 0;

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
    if (this.#seen < 0) {
      this.#seen = Math.min(0, this.#seen + keys.count);
      return allRows(keys.count);
    }
    this.#bench.top = this.#end;
    const rows = this.#bench.reserve(4 * keys.count);
    const count = this.#sift(keys, rows);
    this.#seen += keys.count;
    this.#passed += count;
    if (this.#seen > TRIAL.keys)
      [this.#seen, this.#passed] = [this.#passed > TRIAL.share * this.#seen ? -TRIAL.rest : 0, 0];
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
