import { excerpt, HeddleError } from "@heddle/base";
import { KeyReader } from "../../records/keys/key-reader.js";
import { compareWords } from "../../records/keys/order.js";
import type { HeapWatch } from "../memory/heap.js";
import type { Block } from "./block.js";
import type { MergeVisitor } from "./merge.js";

const REFUSE_AT_HEAP_SHARE = 0.7;

/** Turns merged records into a dataset's records. */
export interface Gatherer extends MergeVisitor {
  /** The records that are complete. With `last`, that is all of them. */
  take(last: boolean): unknown[];
}

/** Values alone, in order of key. */
export class ValueGatherer implements Gatherer {
  #values: unknown[] = [];

  visit(block: Block, position: number): void {
    this.#values.push(block.values[position]);
  }

  take(): unknown[] {
    const values = this.#values;
    this.#values = [];
    return values;
  }
}

/** Folds the values of one key into one. `run` says which merged run a value came from. */
export interface Fold {
  open(value: unknown, run: number): unknown;
  /** Without it, every record stays a pair of its own. */
  add?(folded: unknown, value: unknown, run: number): unknown;
  /** Called now and then with an unfinished key's values, to move them out of memory. Without it they must fit. */
  relieve?(folded: unknown): void;
}

/** A pair for each key. Only the current key's values are held, so a partition can be any size. */
export class PairGatherer implements Gatherer {
  readonly #fold: Fold;
  readonly #heap: HeapWatch;
  readonly #keys = new KeyReader();
  #values: unknown[] = [];
  /** Where the current key was first seen, and its values so far. */
  #block: Block | undefined;
  #position = 0;
  #folded: unknown;

  constructor(fold: Fold, heap: HeapWatch) {
    this.#fold = fold;
    this.#heap = heap;
  }

  visit(block: Block, position: number, run: number): void {
    const fold = this.#fold;
    if (fold.add !== undefined && this.#continues(block, position)) {
      this.#folded = fold.add(this.#folded, block.values[position], run);
      return;
    }
    this.#closeKey();
    this.#block = block;
    this.#position = position;
    this.#folded = fold.open(block.values[position], run);
  }

  take(last: boolean): unknown[] {
    if (last) this.#closeKey();
    else if (this.#fold.relieve && this.#block) this.#fold.relieve(this.#folded);
    else if (this.#values.length === 0 && this.#heap.exceeds(REFUSE_AT_HEAP_SHARE)) this.#refuseKey();
    const pairs = this.#keys.take();
    const values = this.#values;
    for (let i = 0; i < pairs.length; i++) pairs[i] = [pairs[i], values[i]];
    this.#values = [];
    return pairs;
  }

  #continues({ keys: { words, offsets } }: Block, position: number): boolean {
    if (this.#block === undefined) return false;
    const { words: current, offsets: bounds } = this.#block.keys;
    const at = this.#position;
    return compareWords(words, offsets[position]!, offsets[position + 1]!, current, bounds[at]!, bounds[at + 1]!) === 0;
  }

  #closeKey(): void {
    if (this.#block === undefined) return;
    const { keys, originals } = this.#block;
    const at = this.#position;
    this.#keys.add(
      keys.words,
      keys.offsets[at]!,
      keys.offsets[at + 1]!,
      at < originals.length ? originals[at] : undefined,
    );
    this.#values.push(this.#folded);
    this.#block = undefined;
  }

  #refuseKey(): never {
    this.#closeKey();
    throw new HeddleError(
      "KEY_TOO_LARGE",
      `The values of the key ${excerpt(this.#keys.take()[0])} do not fit in an executor's memory. ` +
        "Use reduceByKey or aggregateByKey, which keep one value for each key, or raise executorMemory.",
    );
  }
}
