// The executors' half of a broadcast join.
import {
  arrayOf,
  type Batch,
  type Columns,
  type Fields,
  isColumns,
  isFields,
  type Vector,
  valuesAt,
} from "@heddle/storage/internal";
import type { JoinType } from "../../plan/operators.js";
import { isTyped, keyEncoder, rowsOfEachKind } from "../../records/keys/key-encoder.js";
import { canMatch, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { KeyList, type Keys } from "../../records/keys/key-list.js";
import { BatchSink } from "../batch-sink.js";
import type { Source } from "../compute.js";
import { notPair } from "../fuse.js";
import { isShared, type OperatorOf, piecesOf, type SharedColumns } from "../partition.js";
import type { ShuffleInput } from "../shuffle/shuffle-reader.js";
import { blocksOf, bytesOf } from "../shuffle/whole-outputs.js";
import type { Task } from "../task.js";
import { JoinTable } from "./join-table.js";

/** How many pairings are made at once: as columns, and as records. */
const AT_ONCE = { columns: 2 ** 20, records: 1024 };
/** A table's entries are kept on disk if they would take more than this share of a shuffle's memory. */
const MEMORY_SHARE = 1 / 3;

const picked = (source: Vector, rows: Int32Array, absent?: "undefined"): Vector => ({
  kind: "picked",
  rows,
  source,
  absent,
});

/**
 * Fills `ours` and `theirs` with the rows of the next pairings, and returns how many they are. `cursor` is the key that has
 * been reached, and how many of its matches. A key that has none gets `others` pairings, with the row -1.
 */
function fill(
  rows: Int32Array,
  numbers: Int32Array,
  { order, starts }: JoinTable["byKey"],
  keepsMatched: boolean,
  others: number,
  cursor: Int32Array,
  ours: Int32Array,
  theirs: Int32Array,
): number {
  let count = 0;
  for (let at = cursor[0]!, taken = cursor[1]!; at < rows.length; at++, taken = 0) {
    const number = numbers[at]!;
    const first = number < 0 ? 0 : starts[number]!;
    const matches = number < 0 ? others : keepsMatched ? starts[number + 1]! - first : 0;
    for (; taken < matches && count < ours.length; taken++, count++) {
      ours[count] = rows[at]!;
      theirs[count] = number < 0 ? -1 : order[first + taken]!;
    }
    cursor[1] = taken;
    if (taken < matches) break;
    cursor[0] = at + 1;
  }
  return count;
}

type Pairings = [ours: Int32Array, theirs: Int32Array, areLast: boolean];

/** The row on either side of each pairing of some keys, in order, and at most so many at a time. */
function* pairings(table: JoinTable, keys: Keys, type: JoinType, most?: number): Generator<Pairings> {
  const found = table.find(keys, type !== "inner");
  // Another task may ask the table in between.
  const [rows, numbers] = most ? [found.rows.slice(), found.numbers.slice()] : [found.rows, found.numbers];
  const cursor = new Int32Array(2);
  const room = most ?? Math.min(AT_ONCE.columns, rows.length * table.mostMatches);
  do {
    const [ours, theirs] = [new Int32Array(room), new Int32Array(room)];
    const count = fill(rows, numbers, table.byKey, type !== "anti", Number(type !== "inner"), cursor, ours, theirs);
    yield [ours.subarray(0, count), theirs.subarray(0, count), cursor[0] === rows.length];
  } while (cursor[0]! < rows.length);
}

class Prober {
  /** A joined record has the key of its first side, if it has that side. */
  static takesKeys = ({ type, side }: OperatorOf<"probe">) => type === "inner" && side === 0;

  constructor(
    private readonly table: JoinTable,
    private readonly operator: OperatorOf<"probe">,
    private readonly copies: boolean,
  ) {}

  *joinRecords(pairs: readonly unknown[], note: (key: unknown) => void): Generator<unknown[]> {
    const [table, operator, keys, sink] = [this.table, this.operator, new KeyList(), new BatchSink()];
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
    for (const [ours, theirs] of pairings(table, keys, operator.type, AT_ONCE.records)) {
      let at = 0;
      for (const entry of table.entriesAt(theirs, this.copies)) {
        const [key, value] = pairs[ours[at++]!] as unknown[];
        if (
          sink.add(
            this.#record(
              key,
              value,
              entry,
              (...parts) => parts,
              (pair) => pair as unknown[],
            ),
          )
        )
          yield sink.take();
      }
    }
    yield sink.take();
    if (failure) throw failure.error;
  }

  joinColumns({ length, vector }: Columns): Columns | undefined {
    const [{ table, operator }, [keys, values]] = [this, (vector as Fields).fields as [Vector, Vector]];
    if (!table.entries || !isTyped(keys)) return undefined;
    const [ours, theirs, isAll] = pairings(table, keyEncoder.encode(keys, length), operator.type).next()
      .value as Pairings;
    if (!isAll) return undefined;
    const entries = picked(table.entries, theirs, operator.type === "inner" ? undefined : "undefined");
    const parts = () =>
      ((table.entries as Partial<Fields>).fields ?? [keys, values]).map((part) => picked(part, theirs));
    return {
      length: ours.length,
      vector: this.#record(picked(keys, ours), picked(values, ours), entries, arrayOf, parts),
    };
  }

  /** The same of real values and of vectors. */
  #record<T>(key: T, value: T, entry: T, array: (...parts: T[]) => T, partsOf: (pair: T) => T[]): T {
    const { operator } = this;
    if (operator.type === "anti") return array(key, value);
    if (operator.side === 1) return array(key, array(value, entry));
    const [first, other] = Prober.takesKeys(operator) ? (partsOf(entry) as [T, T]) : [key, entry];
    return array(first, array(other, value));
  }
}

function tableOf(task: Task, { node }: Source): Promise<JoinTable> {
  const { stage, facilities } = task;
  const { parent } = node.inputs[1]!.operator as OperatorOf<"shuffled">;
  const { outputs } = stage.message.shuffled[parent] as ShuffleInput;
  return stage.once(node, "table", () => {
    const file = bytesOf(outputs) > MEMORY_SHARE * facilities.budgetBytes ? task.newFile("spill") : undefined;
    if (file) stage.files.push(file);
    return JoinTable.of(
      blocksOf(facilities.executor, outputs),
      Prober.takesKeys(node.operator as OperatorOf<"probe">),
      file,
    );
  });
}

/** Any columns here are pairs that a loop has filled. */
export async function* probe(
  task: Task,
  source: Source,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
): AsyncIterable<Batch> {
  const operator = source.node.operator as OperatorOf<"probe">;
  const table = await tableOf(task, source);
  // Whoever asks for a broadcast is told not to change its values.
  const prober = new Prober(table, operator, task.stage.message.changesRecords && !operator.isAsked);
  const kinds: KeyKind[] = [];
  const sighting = { join: source.node.id, partition: source.index, kinds, isWhole: false };
  task.sightings.push(sighting);
  let mayMatch = false;
  const note = (key: unknown) => {
    if (!mayMatch && noteKey(kinds, key)) mayMatch = canMatch(kinds, operator.kinds ?? []);
  };
  for await (const batch of batches) {
    const pieces = function* () {
      for (const records of piecesOf(batch)) yield* prober.joinRecords(records, note);
    };
    const columns = isColumns(batch) && isFields(batch.vector) && prober.joinColumns(batch);
    if (!columns) yield* pieces();
    else {
      const [keys] = ((batch as Columns).vector as Fields).fields as [Vector];
      if (!mayMatch) valuesAt(keys, rowsOfEachKind(keys, batch.length)).forEach(note);
      const shares = isShared(batch) || table.mostMatches > 1 || table.hasObjects;
      if (columns.length > 0) yield shares ? ({ ...columns, pieces } as SharedColumns) : columns;
    }
    await task.pause();
  }
  sighting.isWhole = true;
}
