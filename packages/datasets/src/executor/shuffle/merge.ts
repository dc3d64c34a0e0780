import { allRows, type Vector } from "@heddle/storage/internal";
import { VectorBuilder } from "../../records/columns/vector-builder.js";
import { countBelow, KeyList } from "../../records/keys/key-list.js";
import { compareWords } from "../../records/keys/order.js";
import { type Arrangement, byKey } from "../../records/keys/sorting.js";
import type { Block, Records } from "./block.js";

/** What is merged at once: enough to hide the cost of a window, and little enough for the processor's caches. */
const WINDOW_BYTES = 2 ** 22;

/** A sorted run of non-empty blocks, from one side of a shuffle. */
export interface Source {
  readonly blocks: AsyncIterator<Block>;
  readonly side: number;
}

/**
 * The next records in order of key; those of equal keys in the order of their runs. It has all the records of each of
 * its keys, unless it is a `part` of one key's. Positions from `boundary` on are of the second side, whose values are
 * apart and are counted from there. It is valid until the next.
 */
export interface Window extends Records, Arrangement {
  readonly boundary: number;
  readonly others: Vector;
  readonly part?: "first" | "later";
}

const keyAt = ({ keys: { words, offsets } }: Block, row: number) => words.subarray(offsets[row], offsets[row + 1]);
const compare = (a: Int32Array, b: Int32Array) => compareWords(a, 0, a.length, b, 0, b.length);

class Cursor {
  readonly blocks: Block[] = [];
  hasEnded = false;

  constructor(readonly source: Source) {}

  async fill(bytes: number): Promise<void> {
    let held = this.blocks.reduce(
      (total, block) => total + (block.bytes * (block.end - block.start)) / block.keys.count,
      0,
    );
    while (held < bytes && !this.hasEnded) {
      const { done, value } = await this.source.blocks.next();
      if (done) this.hasEnded = true;
      else held += this.blocks[this.blocks.push(value) - 1]!.bytes;
    }
  }

  /** Hands over the first block's records that are below a key, or with `orEqual` not above it. False if it has none. */
  take(bound: Int32Array | undefined, orEqual: boolean, use: (block: Block, rows: Int32Array) => void): boolean {
    const [block] = this.blocks;
    const end = block && (bound ? Math.min(block.end, countBelow(block.keys, bound, orEqual)) : block.end);
    if (!block || !end || end <= block.start) return false;
    use(block, allRows(end).subarray(block.start));
    block.start = end;
    if (end === block.end) this.blocks.shift();
    return true;
  }
}

/** Collects the records of one window after another, in the same memory. */
export class WindowBuilder {
  readonly #keys = new KeyList();
  readonly #originals = new VectorBuilder();
  readonly #sides = [new VectorBuilder(), new VectorBuilder()] as const;

  /** The first side's records come before the second's. */
  add({ keys, originals, values }: Block, rows: Int32Array, side: number): void {
    this.#keys.gather(keys, rows);
    this.#originals.append(originals, rows);
    this.#sides[side]!.append(values, rows);
  }

  clear(): void {
    for (const part of [this.#keys, this.#originals, ...this.#sides]) part.clear();
  }

  window(findsKeys: boolean, part?: Window["part"]): Window {
    const [keys, [first, second]] = [this.#keys, this.#sides];
    const arrangement = part
      ? { order: allRows(keys.count), starts: Int32Array.of(0, keys.count) }
      : byKey(keys, findsKeys);
    return {
      keys,
      originals: this.#originals.vector,
      values: first.vector,
      others: second.vector,
      boundary: first.length,
      ...arrangement,
      part,
    };
  }
}

/**
 * Merges runs, of which the first side's come first. Whatever lies below the least key that some run has yet to get
 * past is complete, and is sorted as one: that costs the same for any number of runs.
 */
export async function* merge(
  sources: readonly Source[],
  findsKeys: boolean,
  builder = new WindowBuilder(),
): AsyncGenerator<Window> {
  let cursors = sources.map((source) => new Cursor(source));
  while (cursors.length > 0) {
    await Promise.all(cursors.map((cursor) => cursor.fill(WINDOW_BYTES / cursors.length)));
    const lasts = cursors.flatMap(({ hasEnded, blocks }) =>
      hasEnded ? [] : [keyAt(blocks.at(-1)!, blocks.at(-1)!.end - 1)],
    );
    const bound = lasts.reduce<Int32Array | undefined>(
      (least, key) => (least && compare(least, key) <= 0 ? least : key),
      undefined,
    );
    const into =
      ({ source }: Cursor) =>
      (block: Block, rows: Int32Array) =>
        builder.add(block, rows, source.side);
    let hasAny = false;
    builder.clear();
    for (const cursor of cursors) while (cursor.take(bound, false, into(cursor))) hasAny = true;
    if (hasAny) yield builder.window(findsKeys);
    else if (bound) {
      // The least key alone fills a run's share.
      let part: Window["part"] = "first";
      for (const cursor of cursors) {
        for (; cursor.take(bound, true, into(cursor)); part = "later") {
          yield builder.window(findsKeys, part);
          builder.clear();
          await cursor.fill(1);
        }
      }
    }
    cursors = cursors.filter(({ hasEnded, blocks }) => !hasEnded || blocks.length > 0);
  }
}
