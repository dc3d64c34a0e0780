import type { Vector } from "@heddle/storage/internal";
import { VectorBuilder } from "../../records/columns/vector-builder.js";
import type { KeyIndex } from "../../records/keys/key-index.js";
import type { Tally } from "../operators/totals.js";
import type { Records } from "./block.js";
import type { Holder } from "./record-list.js";

/** Merges the values of equal keys as they arrive, so that far fewer records are written and sent. */
export class Combiner implements Holder {
  readonly #originals = new VectorBuilder();

  constructor(
    private readonly index: KeyIndex,
    private readonly totals: Tally,
  ) {}

  get count(): number {
    return this.index.count;
  }

  get byteLength(): number {
    return this.index.byteLength + this.#originals.byteLength + this.totals.byteLength;
  }

  get records(): Records {
    return { keys: this.index.keys, originals: this.#originals.vector, values: this.totals.vector };
  }

  takes(values: Vector, isShared: boolean): boolean {
    return this.totals.takes({ vector: values, isShared });
  }

  /** It takes every row. */
  add({ keys, originals, values }: Records, _: Int32Array, isShared: boolean): void {
    const { numbers, firsts } = this.index.place(keys);
    this.#originals.append(originals, firsts);
    this.totals.add({ vector: values, isShared }, numbers, this.index.count);
  }

  /** The table starts small again, or it would count as full for good. */
  clear(): void {
    this.index.clear(false);
    this.#originals.clear();
    this.totals.clear();
  }
}
