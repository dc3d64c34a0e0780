import type { Routing } from "../../plan/operators.js";
import { type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { isReadable } from "../../records/keys/key-reader.js";
import { Gauge } from "../memory/gauge.js";
import type { HeapWatch } from "../memory/heap.js";
import { sampleRun } from "./bounds.js";
import type { KeySample, Run } from "./map-output.js";
import type { RecordList } from "./record-list.js";
import type { ScratchFile } from "./scratch-file.js";
import { sortedOrder, writeHashedRun, writeRangedRun, writeSpreadRun } from "./write-run.js";

/** Memory is looked at each time that this much has passed through. */
const CHECK_BYTES = 2 ** 17;
/** A record's offset, and the five arrays of sorting it. */
const RECORD_OVERHEAD_BYTES = 24;
/** Arrays and 32-bit offsets stay far from their limits, however large the executor. */
const MAX_RUN_BYTES = 2 ** 29;
const SPILL_AT_HEAP_SHARE = 0.45;

export interface ShuffleWriterOptions {
  readonly file: ScratchFile;
  /** Empty, and left empty. Growing its buffers anew for every task would cost more than filling them. */
  readonly records: RecordList;
  readonly routing: Routing;
  readonly mapIndex: number;
  readonly samplesPerRun: number;
  readonly budgetBytes: number;
  readonly heap: HeapWatch;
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
  protected readonly records: RecordList;
  protected readonly gauge = new Gauge();
  /** The estimated size of the values held. */
  protected heldBytes = 0;
  protected untilCheck = CHECK_BYTES;
  readonly #options: ShuffleWriterOptions;
  readonly #descending: boolean;
  readonly #keepsKeys: boolean;
  #written = 0;

  constructor(options: ShuffleWriterOptions) {
    this.#options = options;
    this.records = options.records;
    this.takesPairs = options.routing.by !== "spread";
    this.#descending = options.routing.by === "descending";
    this.#keepsKeys = options.routing.by === "hash";
  }

  /** Returns true now and then, to let the task pause. */
  add(value: unknown, key?: unknown): boolean {
    const { keys } = this.records;
    const start = keys.size;
    if (this.takesPairs) keys.append(key);
    if (this.#descending) keys.invert(start);
    const pause = this.passed(this.hold(value, this.#keepsKeys ? key : undefined) + 4 * (keys.size - start));
    if (pause) this.records.pack();
    return pause;
  }

  /** How many records have gone to the file. */
  get written(): number {
    return this.#written;
  }

  finish(): void {
    this.spill();
    this.#options.file.close();
  }

  /** Keeps a record whose key has been written, and returns its weight. */
  protected hold(value: unknown, key: unknown): number {
    const original = isReadable(key) ? undefined : key;
    this.records.commit(value, original);
    if (key !== undefined) noteKey(this.keyKinds, key);
    // A key's own form is taken to be several times its encoding, which is counted exactly.
    const { offsets, count } = this.records.keys;
    const keyBytes = original === undefined ? 0 : 64 + 12 * ((offsets[count] ?? 0) - (offsets[count - 1] ?? 0));
    const weight = this.gauge.weigh(value) + keyBytes;
    this.heldBytes += weight;
    return weight;
  }

  protected passed(bytes: number): boolean {
    this.untilCheck -= bytes;
    if (this.untilCheck > 0) return false;
    this.#check();
    return true;
  }

  protected get usedBytes(): number {
    const { size, count } = this.records.keys;
    return this.heldBytes + 4 * size + RECORD_OVERHEAD_BYTES * count;
  }

  protected spill(): void {
    const { count } = this.records.keys;
    if (count === 0) return;
    this.runs.push(this.#writeRun());
    this.#written += count;
    this.heldBytes = 0;
    this.records.clear();
  }

  #check(): void {
    this.untilCheck = CHECK_BYTES;
    const { budgetBytes, heap } = this.#options;
    const full = this.usedBytes > Math.min(budgetBytes, MAX_RUN_BYTES);
    if (!full && !heap.exceeds(SPILL_AT_HEAP_SHARE)) return;
    this.spill();
    this.spilledBytes = this.#options.file.size;
  }

  #writeRun(): Run {
    const { file, routing, mapIndex, samplesPerRun } = this.#options;
    const { by, partitions } = routing;
    if (by === "hash") return writeHashedRun(file, this.records, partitions);
    if (by === "spread") return writeSpreadRun(file, this.records, partitions, mapIndex + this.#written);
    const order = sortedOrder(this.records);
    const seed = 31 * mapIndex + this.runs.length;
    for (const sample of sampleRun(this.records.keys, order, samplesPerRun, seed)) this.samples.push(sample);
    return writeRangedRun(file, this.records, order, this.heldBytes / partitions);
  }
}
