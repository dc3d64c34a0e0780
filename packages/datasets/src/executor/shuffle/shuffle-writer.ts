import { HeddleError } from "@heddle/base";
import { allRows, type Columns, type Fields, type Vector, valuesAt } from "@heddle/storage/internal";
import type { Limit, Routing } from "../../plan/operators.js";
import { vectorOf } from "../../records/columns/vector-builder.js";
import { Gauge } from "../../records/gauge.js";
import { isTyped, keyEncoder, rowsOfEachKind, typedIfPossible } from "../../records/keys/key-encoder.js";
import { type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { invert, KeyList, type Keys } from "../../records/keys/key-list.js";
import { hasNull, withoutNulls } from "../../records/keys/nulls.js";
import type { Sieve } from "../../records/keys/sieve.js";
import { byKey } from "../../records/keys/sorting.js";
import type { HeapWatch } from "../memory/heap.js";
import { isShared } from "../partition.js";
import { NO_KEYS } from "./block.js";
import { BlockWriter } from "./block-writer.js";
import { sampleRun } from "./bounds.js";
import type { KeySample, Run } from "./map-output.js";
import type { Holder } from "./record-list.js";
import type { ScratchFile } from "./scratch-file.js";
import { dealt, writeLooseRun, writePartitionedRun, writeRangedRun } from "./write-run.js";

/** Real records wait until there are this many, or this many bytes of them, to be taken together. */
const BATCH_RECORDS = 1024;
const BATCH_BYTES = 2 ** 17;
/** What it takes to sort a record, with the copy of its key. */
const RECORD_OVERHEAD_BYTES = 56;
/** Arrays and 32-bit offsets stay far from their limits, however large the executor. */
const MAX_RUN_BYTES = 2 ** 28;
const SPILL_AT_HEAP_SHARE = 0.45;
/** With fewer records than this for each of many partitions, fetching them apart would cost more than fetching all. */
const LOOSE = { recordsPerPartition: 8, leastPartitions: 32, mostBytes: 2 ** 20 };

const isWholeText = (key: unknown) => typeof key === "string" && !/\p{Cs}/u.test(key);

export interface ShuffleWriterOptions {
  readonly file: ScratchFile;
  /** Empty. Growing its buffers anew for every task would cost more than filling them. */
  readonly holder: Holder;
  readonly routing: Routing;
  readonly mapIndex: number;
  readonly samplesPerRun: number;
  readonly budgetBytes: number;
  readonly maxRecordBytes: number;
  readonly heap: HeapWatch;
  /** Whether the keys themselves are wanted after the shuffle. */
  readonly keepsKeys: boolean;
  /** Whether other tasks read the output. */
  readonly moves: boolean;
  /** Records whose keys it stops could match nothing, and are dropped. */
  readonly sieve?: Sieve;
  readonly skipsNulls?: boolean;
  readonly limit?: Limit;
}

/** Takes one map task's records, and spills them as a sorted run whenever memory fills, and at the end. */
export class ShuffleWriter {
  readonly takesPairs: boolean;
  readonly runs: Run[] = [];
  readonly samples: KeySample[] = [];
  /** Noted where keys are hashed, for the joins that may follow. */
  readonly keyKinds: KeyKind[] = [];
  /** What was written early, for lack of memory. */
  spilledBytes = 0;
  /** How many records have gone to the file. */
  written = 0;
  keyBytes = 0;
  readonly #options: ShuffleWriterOptions;
  readonly #isHashed: boolean;
  readonly #gauge = new Gauge();
  readonly #keys = new KeyList();
  #originals: unknown[] = [];
  #values: unknown[] = [];
  #waitingBytes = 0;

  constructor(options: ShuffleWriterOptions) {
    this.#options = options;
    this.takesPairs = options.routing.by !== "spread";
    this.#isHashed = options.routing.by === "hash";
  }

  /** Returns true now and then, to let the task pause. */
  add(value: unknown, key?: unknown): boolean {
    const keys = this.#keys;
    if (this.takesPairs) keys.append(key);
    keys.commit();
    if (this.#isHashed) {
      noteKey(this.keyKinds, key);
      this.#originals.push(key);
    }
    this.#values.push(value);
    this.#waitingBytes += this.#gauge.weigh(value);
    if (keys.count < BATCH_RECORDS && this.#waitingBytes + 4 * keys.size < BATCH_BYTES) return false;
    this.flush();
    return true;
  }

  addColumns(columns: Columns): boolean {
    const { length, vector } = columns;
    const [given, values] = (this.takesPairs ? (vector as Fields).fields : [NO_KEYS, vector]) as [Vector, Vector];
    this.flush();
    if (!this.#options.holder.takes(values, isShared(columns))) return false;
    const originals = typedIfPossible(given, length);
    let keys: Keys;
    try {
      keys = this.takesPairs
        ? keyEncoder.encode(originals, length)
        : { count: length, words: new Int32Array(), offsets: new Int32Array(length + 1) };
    } catch {
      // One record at a time, the invalid key is reached in its turn.
      return false;
    }
    const kinds = !this.#isHashed
      ? allRows(0)
      : isTyped(originals)
        ? rowsOfEachKind(originals, length)
        : allRows(length);
    for (const key of valuesAt(originals, kinds)) noteKey(this.keyKinds, key);
    this.#take(keys, originals, values, isShared(columns));
    return true;
  }

  /** Takes the records that are waiting. */
  flush(): void {
    const [originals, values] = [this.#originals, this.#values];
    if (values.length === 0) return;
    [this.#originals, this.#values, this.#waitingBytes] = [[], [], 0];
    const { keepsKeys, skipsNulls } = this.#options;
    const hasNulls = skipsNulls && originals.some(hasNull);
    this.#take(
      this.#keys,
      hasNulls || (keepsKeys && !originals.every(isWholeText)) ? vectorOf(originals) : NO_KEYS,
      vectorOf(values),
      false,
    );
    this.#keys.clear();
  }

  finish(): void {
    this.flush();
    const { holder, routing, moves } = this.#options;
    const isFew = holder.count < LOOSE.recordsPerPartition * routing.partitions && holder.byteLength < LOOSE.mostBytes;
    const mayBeLoose = moves && !routing.byFirst && routing.partitions >= LOOSE.leastPartitions;
    this.#spill(mayBeLoose && this.runs.length === 0 && isFew);
    this.#options.file.close();
  }

  #take(keys: Keys, originals: Vector, values: Vector, shares: boolean): void {
    const { holder, routing, keepsKeys, budgetBytes, heap, file, limit, sieve, skipsNulls } = this.#options;
    const rows = sieve?.pass(keys) ?? allRows(keys.count);
    if (routing.by === "descending") invert(keys);
    holder.add(
      { keys, originals: keepsKeys && originals.kind !== "text" ? originals : NO_KEYS, values },
      skipsNulls && originals !== NO_KEYS ? withoutNulls(originals, rows) : rows,
      shares,
    );
    if (limit && file.size + holder.byteLength > limit.bytes)
      throw new HeddleError("BROADCAST_TOO_LARGE", limit.message);
    const isFull = holder.byteLength + RECORD_OVERHEAD_BYTES * holder.count > Math.min(budgetBytes, MAX_RUN_BYTES);
    if (!isFull && !heap.exceeds(SPILL_AT_HEAP_SHARE)) return;
    this.#spill(false);
    holder.clear();
    this.spilledBytes = file.size;
  }

  #spill(isLoose: boolean): void {
    const { file, holder, routing, mapIndex, samplesPerRun, maxRecordBytes } = this.#options;
    const { count, records } = holder;
    if (count === 0) return;
    const { by, partitions } = routing;
    const first = by === "spread" ? mapIndex + this.written : undefined;
    if (by === "hash" || by === "spread") {
      const writer = new BlockWriter(file, maxRecordBytes);
      this.runs.push(
        isLoose
          ? writeLooseRun(writer, records, first)
          : writePartitionedRun(writer, records, routing, dealt(count, first, partitions)),
      );
    } else {
      const { order } = byKey(records.keys, false);
      for (const sample of sampleRun(records.keys, order, samplesPerRun, 31 * mapIndex + this.runs.length))
        this.samples.push(sample);
      this.runs.push(
        writeRangedRun(new BlockWriter(file, maxRecordBytes, holder.byteLength / partitions / 16), records, order),
      );
    }
    this.written += count;
    this.keyBytes += 4 * records.keys.offsets[count]!;
  }
}
