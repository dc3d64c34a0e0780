import type { Batch } from "@heddle/storage/internal";
import { type Trace, traced, traceOf } from "./trace.js";

/** Of all the cached partitions in a process, in rows of four bytes. Those that come later have no traces. */
const MAX_WEIGHT = 2 ** 23;
const BATCH_WEIGHT = 256;

let held = 0;
const freeing = new FinalizationRegistry<{ readonly weight: number }>(({ weight }) => (held -= weight));

/** The traces of a cached partition's batches. */
export class KeptTraces {
  readonly #traces: (Trace | undefined)[] = [];
  readonly #share = { weight: 0 };
  /** The batch that is being stored. */
  latest: Batch | undefined;

  constructor() {
    freeing.register(this, this.#share);
  }

  /** `task` counts the rows that its traces list. */
  async *keep(batches: AsyncIterable<Batch>, task: { readonly tracedRows: number }): AsyncIterable<Batch> {
    let counted = task.tracedRows;
    for await (const batch of batches) {
      const weight = BATCH_WEIGHT + task.tracedRows - counted;
      const trace = held + weight <= MAX_WEIGHT ? traceOf(batch) : undefined;
      counted = task.tracedRows;
      this.#traces.push(trace);
      if (trace) [held, this.#share.weight] = [held + weight, this.#share.weight + weight];
      this.latest = batch;
      yield batch;
      this.latest = undefined;
    }
  }

  async *restore(batches: AsyncIterable<Batch>): AsyncIterable<Batch> {
    let at = 0;
    for await (const batch of batches) yield traced(batch, this.#traces[at++]);
  }
}
