// Finds the record at fault, where something has failed on a whole batch.
import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { allRows, type Batch, isColumns, sliceOf, valuesAt } from "@heddle/storage/internal";
import { ByteWriter } from "../../records/columns/bytes.js";
import { writeRecords } from "../../records/columns/record-size.js";
import { type Blaming, type Trace, traceOf } from "./trace.js";

const recordsIn = (batch: Batch, start: number, end: number): readonly unknown[] =>
  isColumns(batch) ? valuesAt(sliceOf(batch.vector, start, end), allRows(end - start)) : batch.slice(start, end);

type Test = (records: readonly unknown[]) => unknown;

/**
 * Blames the first record of a batch that `test` fails on, as it failed with `thrown` on them all. It halves the batch,
 * so `test` must have no effects. A failure that no one record brings about is nobody's fault.
 */
async function blameAmong(
  task: Blaming,
  thrown: unknown,
  { batch, trace, test, isPruned }: { batch: Batch; trace: Trace | undefined; test: Test; isPruned?: boolean },
): Promise<unknown> {
  if (!(thrown instanceof HeddleError)) return thrown;
  const failureOf = async (start: number, end: number) => {
    try {
      return void (await test(recordsIn(batch, start, end)));
    } catch (error) {
      return error;
    }
  };
  let [start, end] = [0, batch.length];
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (await failureOf(start, middle)) end = middle;
    else start = middle;
  }
  const own = end > start && (await failureOf(start, end));
  if (!hasCode(own, thrown.code) || (thrown.code === "UNWRITABLE_VALUE" && messageOf(own) !== thrown.message))
    return thrown;
  return task.blame(thrown, { record: recordsIn(batch, start, end)[0], lead: trace?.(start), isPruned });
}

/** The same where records were being encoded, to be shuffled, cached or returned. */
export async function blameUnsendable(
  task: Blaming,
  thrown: unknown,
  among: { batch: Batch; trace: Trace | undefined; limit: number; isPruned?: boolean },
): Promise<unknown> {
  if (!hasCode(thrown, "CANNOT_SEND", "UNKNOWN_CLASS", "RECORD_TOO_LARGE")) return thrown;
  return blameAmong(task, thrown, {
    ...among,
    test: (records) => writeRecords(new ByteWriter(), records, among.limit),
  });
}

/** Batches on their way to something that deals with each before it takes the next, and may fail on one. */
export class Watched implements AsyncIterable<readonly unknown[]> {
  #latest: Batch | undefined;

  constructor(private readonly batches: AsyncIterable<readonly unknown[]>) {}

  get trace(): Trace | undefined {
    return this.#latest && traceOf(this.#latest);
  }

  async *[Symbol.asyncIterator]() {
    for await (const batch of this.batches) {
      this.#latest = batch;
      yield batch;
      this.#latest = undefined;
    }
  }

  async blame(task: Blaming, thrown: unknown, test: Test): Promise<unknown> {
    return this.#latest ? blameAmong(task, thrown, { batch: this.#latest, trace: this.trace, test }) : thrown;
  }
}
