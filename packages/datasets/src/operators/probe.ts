// The executors' half of a broadcast join. It travels by name.
import { decodeBatch } from "../columns/read-column.js";
import { notPair } from "../execution/fuse.js";
import type { Batches, PartitionInfo } from "../execution/operator.js";
import { isReadable } from "../keys/key-reader.js";
import { KeyWriter } from "../keys/key-writer.js";

const MAX_BATCH_RECORDS = 4096;
const NONE: readonly unknown[] = [];
const ABSENT: readonly unknown[] = [undefined];

/** Values by key, with keys compared as a shuffle compares them. */
class Table {
  /** Strings and numbers stand for themselves, and other keys are found by their encoding. */
  readonly #plain = new Map<unknown, unknown[]>();
  readonly #encoded = new Map<unknown, unknown[]>();
  readonly #writer = new KeyWriter();

  constructor(pairs: readonly unknown[]) {
    for (const [key, value] of pairs as readonly [unknown, unknown][]) {
      const values = this.get(key);
      if (values) values.push(value);
      else if (isReadable(key)) this.#plain.set(key, [value]);
      else this.#encoded.set(this.#encode(key), [value]);
    }
  }

  get(key: unknown): unknown[] | undefined {
    return isReadable(key) ? this.#plain.get(key) : this.#encoded.get(this.#encode(key));
  }

  #encode(key: unknown): string {
    const writer = this.#writer;
    writer.size = 0;
    writer.append(key);
    return Buffer.from(writer.words.buffer, 0, 4 * writer.size).toString("latin1");
  }
}

/** Built once on each executor, and freed with the broadcast. */
const tables = new WeakMap<object, Table>();

/** `small` is a broadcast of the other side's pairs, as columns. */
export async function* probe(batches: Batches, _: PartitionInfo, outer: boolean, ...[small]: unknown[]): Batches {
  const broadcast = small as { readonly value: Uint8Array };
  const table = tables.get(broadcast) ?? new Table(decodeBatch(broadcast.value));
  tables.set(broadcast, table);
  const unmatched = outer ? ABSENT : NONE;
  for await (const batch of batches) {
    let joined: unknown[] = [];
    for (let i = 0; i < batch.length; i++) {
      const pair = batch[i];
      if (!Array.isArray(pair) || pair.length !== 2) notPair(pair);
      const matches = table.get(pair[0]) ?? unmatched;
      for (let j = 0; j < matches.length; j++) {
        if (joined.push([pair[0], [pair[1], matches[j]]]) < MAX_BATCH_RECORDS) continue;
        yield joined;
        joined = [];
      }
    }
    yield joined;
  }
}
