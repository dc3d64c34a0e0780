// The executors' half of a broadcast join.
import {
  allRows,
  arrayOf,
  type Batch,
  type Columns,
  type Fields,
  isColumns,
  isFields,
  recordsOf,
  type Vector,
  valuesAt,
} from "@heddle/storage/internal";
import { ByteReader } from "../../records/columns/bytes.js";
import { readColumns } from "../../records/columns/read-column.js";
import { isTyped, keyEncoder, rowsOfEachKind } from "../../records/keys/key-encoder.js";
import { KeyIndex } from "../../records/keys/key-index.js";
import { canMatch, joinKinds, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { KeyList, type Keys } from "../../records/keys/key-list.js";
import { byPartition } from "../../records/keys/sorting.js";
import type { Accumulator } from "../../sharing/accumulator.js";
import { notPair } from "../fuse.js";
import { type OperatorOf, type PartitionInfo, piecesOf, type SharedColumns } from "../partition.js";

const MAX_BATCH_RECORDS = 4096;
/** More than this are made a few at a time. */
const MAX_PAIRINGS = 2 ** 20;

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

const picked = (source: Vector, rows: Int32Array, absent?: "undefined"): Vector => ({
  kind: "picked",
  rows,
  source,
  absent,
});

/** Fills `lefts` and `rights` with the rows of each pairing, as far as they go, and returns how many there are. */
function pair(
  numbers: Int32Array,
  order: Int32Array,
  starts: Int32Array,
  outer: boolean,
  lefts: Int32Array,
  rights: Int32Array,
): number {
  let count = 0;
  for (let row = 0; row < numbers.length; row++) {
    const number = numbers[row]!;
    const end = number < 0 ? Number(outer) : starts[number + 1]!;
    for (let at = number < 0 ? 0 : starts[number]!; at < end; at++, count++) {
      if (count >= lefts.length) continue;
      lefts[count] = row;
      rights[count] = number < 0 ? -1 : order[at]!;
    }
  }
  return count;
}

/** The small side's values by key, with keys compared as a shuffle compares them. */
class Table {
  readonly kinds: KeyKind[] = [];
  /** Its real values have been given to a function that may have changed them, and so are the only true ones. */
  isTouched = false;
  readonly #index = new KeyIndex();
  readonly #values: Vector;
  /** The rows of each key's values are in `#order`, from its start up to the next. */
  readonly #order: Int32Array;
  readonly #starts: Int32Array;
  #real: readonly unknown[] | undefined;

  constructor(pairs: Columns) {
    const part = (at: number): Vector =>
      isFields(pairs.vector)
        ? pairs.vector.fields[at]!
        : { kind: "values", values: recordsOf(pairs).map((pair) => (pair as unknown[])[at]), isPlain: false };
    const keys = valuesAt(part(0), allRows(pairs.length));
    for (const key of keys) noteKey(this.kinds, key);
    const encoded = keyEncoder.encode({ kind: "values", values: keys, isPlain: false }, keys.length);
    const { numbers } = this.#index.place(encoded);
    ({ order: this.#order, starts: this.#starts } = byPartition(encoded, this.#index.count, numbers));
    this.#values = part(1);
  }

  *joinRecords(pairs: readonly unknown[], outer: boolean, note: (key: unknown) => void): Generator<unknown[]> {
    const keys = new KeyList();
    let failure: { readonly error: unknown } | undefined;
    try {
      for (const pair of pairs) {
        if (!Array.isArray(pair) || pair.length !== 2) notPair(pair);
        keys.append(pair[0]);
        keys.commit();
        note(pair[0]);
      }
    } catch (error) {
      failure = { error };
    }
    this.#real ??= valuesAt(this.#values, this.#order);
    let joined: unknown[] = [];
    for (const [row, number] of this.#find(keys).slice().entries()) {
      const [key, value] = pairs[row] as unknown[];
      for (
        let at = this.#starts[number] ?? -1, end = number < 0 ? Number(outer) - 1 : this.#starts[number + 1]!;
        at < end;
        at++
      ) {
        if (joined.push([key, [value, at < 0 ? undefined : this.#real[at]]]) < MAX_BATCH_RECORDS) continue;
        yield joined;
        joined = [];
      }
    }
    yield joined;
    if (failure) throw failure.error;
  }

  joinColumns({ length, vector }: Columns, outer: boolean): Columns | undefined {
    const [keys, values] = (vector as Fields).fields as [Vector, Vector];
    const numbers = this.#find(keyEncoder.encode(keys, length));
    for (let room = length; room <= MAX_PAIRINGS; ) {
      const [lefts, rights] = [new Int32Array(room), new Int32Array(room)];
      const count = pair(numbers, this.#order, this.#starts, outer, lefts, rights);
      const sides = arrayOf(picked(values, lefts), picked(this.#values, rights, outer ? "undefined" : undefined));
      if (count <= room) return { length: count, vector: arrayOf(picked(keys, lefts), sides) };
      room = count;
    }
    return undefined;
  }

  #find(keys: Keys): Int32Array {
    return this.#index.place(keys, false).numbers;
  }
}

/** Built once on each executor, and freed with the broadcast. */
const tables = new WeakMap<object, Table>();

/** The table is a broadcast of the other side's pairs, as columns. Any columns here are pairs that a loop has filled. */
export async function* probe(
  batches: AsyncIterable<Batch>,
  operator: OperatorOf<"probe">,
  { index, changesRecords }: PartitionInfo,
): AsyncIterable<Batch> {
  const broadcast = operator.table as { readonly value: Uint8Array };
  const sightings = operator.sightings as Accumulator<Sighting>;
  const table = tables.get(broadcast) ?? new Table(readColumns(new ByteReader(broadcast.value)));
  tables.set(broadcast, table);
  table.isTouched ||= changesRecords;
  const kinds: KeyKind[] = [];
  let mayMatch = false;
  const note = (key: unknown) => {
    if (mayMatch || !noteKey(kinds, key)) return;
    sightings.add({ kinds, exhausted: [] });
    mayMatch = canMatch(kinds, table.kinds);
  };
  for await (const batch of batches) {
    const pieces = function* () {
      for (const records of piecesOf(batch)) yield* table.joinRecords(records, operator.outer, note);
    };
    const [keys] = (isColumns(batch) && isFields(batch.vector) && batch.vector.fields) || [];
    const columns = keys && !table.isTouched && isTyped(keys) && table.joinColumns(batch as Columns, operator.outer);
    if (!columns) yield* pieces();
    else {
      if (!mayMatch) valuesAt(keys, rowsOfEachKind(keys, batch.length)).forEach(note);
      yield { ...columns, pieces } as SharedColumns;
    }
  }
  if (!mayMatch) sightings.add({ kinds: [], exhausted: [index] });
}
