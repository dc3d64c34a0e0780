import { Gauge } from "../records/gauge.js";
import type { Sink } from "./fuse.js";

const MAX_BATCH_RECORDS = 4096;
const MAX_BATCH_BYTES = 2 ** 19;

/** Collects records into batches of bounded size. The first are small, so that first results come soon. */
export class BatchSink implements Sink {
  readonly takesPairs = false;
  records: unknown[] = [];
  weight = 0;
  readonly #gauge = new Gauge();
  #capacity = 64;
  protected wanted: number;

  /** No more than `limit` records are needed in all. */
  constructor(limit = Number.POSITIVE_INFINITY) {
    this.wanted = limit;
  }

  get isFull(): boolean {
    const { length } = this.records;
    return length >= this.#capacity || length >= this.wanted || this.weight >= MAX_BATCH_BYTES;
  }

  get isSatisfied(): boolean {
    return this.records.length >= this.wanted;
  }

  add(record: unknown): boolean {
    this.records.push(record);
    this.weight += this.#gauge.weigh(record);
    return this.isFull;
  }

  take(): unknown[] {
    const { records } = this;
    this.wanted -= records.length;
    this.#capacity = Math.min(4 * this.#capacity, MAX_BATCH_RECORDS);
    this.records = [];
    this.weight = 0;
    return records;
  }
}
