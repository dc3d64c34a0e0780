// The executors' half of a broadcast join.
import { Decimal } from "@heddle/storage";
import { type Batch, equalNumber } from "@heddle/storage/internal";
import { decodeBatch } from "../../records/columns/read-column.js";
import { canMatch, joinKinds, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { KeyWriter } from "../../records/keys/key-writer.js";
import type { Accumulator } from "../../sharing/accumulator.js";
import { notPair } from "../fuse.js";
import { asRecords, type Batches, type OperatorOf, type PartitionInfo } from "../partition.js";

const MAX_BATCH_RECORDS = 4096;
const NONE: readonly unknown[] = [];
const ABSENT: readonly unknown[] = [undefined];

/** What tasks have seen of the large side's keys. */
export interface Sighting {
  readonly kinds: readonly KeyKind[];
  /** The partitions that were read to their end without a key that could match. */
  readonly exhausted: readonly number[];
}

export const joinSightings = (a: Sighting, b: Sighting): Sighting => ({
  kinds: joinKinds(a.kinds, b.kinds),
  exhausted: b.exhausted.length > 0 ? [...a.exhausted, ...b.exhausted] : a.exhausted,
});

/** A key that a `Map` compares as a shuffle would, if there is one: a string, or the number that the key equals. */
function plainKeyOf(key: unknown): unknown {
  if (typeof key === "string" || typeof key === "number") return key;
  return typeof key === "bigint" || key instanceof Decimal ? equalNumber(key) : undefined;
}

/** Values by key, with keys compared as a shuffle compares them. */
class Table {
  readonly kinds: KeyKind[] = [];
  readonly #plain = new Map<unknown, unknown[]>();
  readonly #encoded = new Map<unknown, unknown[]>();
  readonly #writer = new KeyWriter();

  constructor(pairs: readonly unknown[]) {
    for (const [key, value] of pairs as readonly [unknown, unknown][]) {
      const [values, plain] = [this.get(key), plainKeyOf(key)];
      if (values) values.push(value);
      else if (plain !== undefined) this.#plain.set(plain, [value]);
      else this.#encoded.set(this.#encode(key), [value]);
      noteKey(this.kinds, key);
    }
  }

  get(key: unknown): unknown[] | undefined {
    const plain = plainKeyOf(key);
    return plain !== undefined ? this.#plain.get(plain) : this.#encoded.get(this.#encode(key));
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

/** The table is a broadcast of the other side's pairs, as columns. */
export async function* probe(
  batches: AsyncIterable<Batch>,
  operator: OperatorOf<"probe">,
  { index }: PartitionInfo,
): Batches {
  const broadcast = operator.table as { readonly value: Uint8Array };
  const sightings = operator.sightings as Accumulator<Sighting>;
  const table = tables.get(broadcast) ?? new Table(decodeBatch(broadcast.value));
  tables.set(broadcast, table);
  const unmatched = operator.outer ? ABSENT : NONE;
  const kinds: KeyKind[] = [];
  let mayMatch = false;
  for await (const batch of asRecords(batches)) {
    let joined: unknown[] = [];
    for (let i = 0; i < batch.length; i++) {
      const pair = batch[i];
      if (!Array.isArray(pair) || pair.length !== 2) notPair(pair);
      const matches = table.get(pair[0]) ?? unmatched;
      if (!mayMatch && noteKey(kinds, pair[0])) {
        sightings.add({ kinds, exhausted: [] });
        mayMatch = canMatch(kinds, table.kinds);
      }
      for (let j = 0; j < matches.length; j++) {
        if (joined.push([pair[0], [pair[1], matches[j]]]) < MAX_BATCH_RECORDS) continue;
        yield joined;
        joined = [];
      }
    }
    yield joined;
  }
  if (!mayMatch) sightings.add({ kinds: [], exhausted: [index] });
}
