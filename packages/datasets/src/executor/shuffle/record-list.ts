import type { Vector } from "@heddle/storage/internal";
import { VectorBuilder } from "../../records/columns/vector-builder.js";
import { KeyList } from "../../records/keys/key-list.js";
import type { Records } from "./block.js";

/** Holds a map task's records until they are written. */
export interface Holder {
  readonly count: number;
  readonly byteLength: number;
  /** Valid until the next change. */
  readonly records: Records;
  /** False if it needs such values as the real objects that they are, since those are shared and may be changed. */
  takes(values: Vector, isShared: boolean): boolean;
  add(records: Records, rows: Int32Array, isShared: boolean): void;
  clear(): void;
}

/** Records in the order that they came. */
export class RecordList implements Holder {
  readonly #keys = new KeyList();
  readonly #originals = new VectorBuilder();
  readonly #values = new VectorBuilder();

  get count(): number {
    return this.#keys.count;
  }

  get byteLength(): number {
    return 4 * (this.#keys.size + this.count) + this.#originals.byteLength + this.#values.byteLength;
  }

  get records(): Records {
    return { keys: this.#keys, originals: this.#originals.vector, values: this.#values.vector };
  }

  takes(): boolean {
    return true;
  }

  add({ keys, originals, values }: Records, rows: Int32Array): void {
    this.#keys.gather(keys, rows);
    this.#originals.append(originals, rows);
    this.#values.append(values, rows);
  }

  clear(): void {
    for (const part of [this.#keys, this.#originals, this.#values]) part.clear();
  }
}
