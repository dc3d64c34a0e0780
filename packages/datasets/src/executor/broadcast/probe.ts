// The executors' half of a broadcast join.
import {
  allRows,
  arrayOf,
  type Batch,
  type Columns,
  isColumns,
  isFields,
  picked,
  type Vector,
  valuesAt,
} from "@heddle/storage/internal";
import { keepsOneSide } from "../../plan/operators.js";
import { isTyped, keyEncoder, rowsOfEachKind, typedIfPossible } from "../../records/keys/key-encoder.js";
import { canMatch, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { KeyList } from "../../records/keys/key-list.js";
import { BatchSink } from "../batch-sink.js";
import { notPair } from "../fuse.js";
import { Mark } from "../mark.js";
import { isShared, type OperatorOf, piecesOf, type SharedColumns } from "../partition.js";
import type { ShuffleInput } from "../shuffle/shuffle-reader.js";
import { blocksOf, bytesOf } from "../shuffle/whole-outputs.js";
import type { Source } from "../stage.js";
import type { Task } from "../task.js";
import { after, from, ofRows, type Trace, traced, traceOf } from "../tracing/trace.js";
import { JoinTable } from "./join-table.js";

/** How many pairings are made at once: as columns, and as records. */
const AT_ONCE = { columns: 2 ** 20, records: 1024 };
/** A table's entries are kept on disk if they would take more than this share of a shuffle's memory. */
const MEMORY_SHARE = 1 / 3;

type Probe = OperatorOf<"probe">;

/** A joined record has the key of its first side, wherever it has that side. */
const takesKeys = ({ type, side }: Probe) => type === "inner" && side === 0;

const pairOf = (first: unknown, second: unknown): unknown => [first, second];

/** The same for real values and for vectors. */
function joined<T>(
  operator: Probe,
  [key, value]: readonly T[],
  [theirKey, theirs]: readonly T[],
  pair: (a: T, b: T) => T,
): T {
  const values = keepsOneSide(operator.type)
    ? value!
    : operator.side === 0
      ? pair(theirs!, value!)
      : pair(value!, theirs!);
  return pair(takesKeys(operator) ? theirKey! : key!, values);
}

function* joinRecords(
  table: JoinTable,
  operator: Probe,
  pairs: readonly unknown[],
  copies: boolean,
  note: (key: unknown) => void,
  trace: Trace | undefined,
): Generator<unknown[]> {
  const [keys, sink, rows] = [new KeyList(), new BatchSink(), [] as number[]];
  const take = () => traced(sink.take(), ofRows(trace, rows.splice(0)));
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
  for (const [ours, theirs] of table.match(keys, operator.type).chunks(AT_ONCE.records)) {
    let at = 0;
    for (const entry of table.entriesAt(theirs, copies)) {
      if (trace) rows.push(ours[at]!);
      if (sink.add(joined(operator, pairs[ours[at++]!] as unknown[], (entry ?? []) as unknown[], pairOf))) yield take();
    }
  }
  yield take();
  if (failure) throw failure.error;
}

function joinColumns(
  table: JoinTable,
  operator: Probe,
  fields: readonly Vector[],
  length: number,
  trace: Trace | undefined,
): Columns | undefined {
  const matches =
    table.entries && isTyped(fields[0]!) && table.match(keyEncoder.encode(fields[0]!, length), operator.type);
  if (!matches || matches.most > AT_ONCE.columns) return undefined;
  const [[ours, theirs] = [allRows(0), allRows(0)]] = matches.chunks(matches.most);
  const absent = operator.type === "inner" ? undefined : "undefined";
  const own = fields.map((field) => picked(field, ours));
  const entries = table.entries!.fields.map((field) => picked(field, theirs, absent));
  return traced({ length: ours.length, vector: joined<Vector>(operator, own, entries, arrayOf) }, ofRows(trace, ours));
}

function tableOf(task: Task, { node }: Source): Promise<JoinTable> {
  const { stage, facilities } = task;
  const { parent } = node.inputs[1]!.operator as OperatorOf<"shuffled">;
  const { outputs } = stage.message.shuffled[parent] as ShuffleInput;
  return stage.once(node, "table", () => {
    const file = bytesOf(outputs) > MEMORY_SHARE * facilities.budgetBytes ? task.newFile("spill") : undefined;
    if (file) stage.files.push(file);
    return JoinTable.of(blocksOf(facilities.executor, outputs), takesKeys(node.operator as Probe), file);
  });
}

/** Any columns here are pairs that a loop has filled. */
export async function* probe(
  task: Task,
  source: Source,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
): AsyncIterable<Batch> {
  const operator = source.node.operator as Probe;
  const table = await tableOf(task, source);
  // Whoever asks for a broadcast is told not to change its values.
  const copies = task.stage.message.changesRecords && !operator.isAsked;
  const kinds: KeyKind[] = [];
  const sighting = { join: source.node.id, partition: source.index, kinds, isWhole: false, isDoubtful: false };
  task.sightings.push(sighting);
  let mayMatch = false;
  const note = (key: unknown) => {
    if (mayMatch || !noteKey(kinds, key)) return;
    mayMatch = canMatch(kinds, operator.kinds ?? []);
    sighting.isDoubtful = !mayMatch;
  };
  for await (const batch of batches) {
    if (batch instanceof Mark) yield batch;
    const trace = after(traceOf(batch), undefined);
    task.tracedRows += batch.length;
    const pieces = function* () {
      let first = 0;
      for (const records of piecesOf(batch)) {
        yield* joinRecords(table, operator, records, copies, note, from(trace, first));
        first += records.length;
      }
    };
    const [given, values] = isColumns(batch) && isFields(batch.vector) ? batch.vector.fields : [];
    const keys = given && typedIfPossible(given, batch.length);
    const columns = keys && joinColumns(table, operator, [keys, values!], batch.length, trace);
    if (!columns) yield* pieces();
    else {
      if (!mayMatch) valuesAt(keys, rowsOfEachKind(keys, batch.length)).forEach(note);
      const shares = isShared(batch) || !table.isUnique || table.hasObjects;
      if (columns.length > 0)
        yield shares ? traced({ ...columns, pieces } as SharedColumns, traceOf(columns)) : columns;
    }
    await task.pause();
  }
  sighting.isWhole = true;
}
