import { allRows, type Batch, type Columns, sliceOf, valuesAt } from "@heddle/storage/internal";
import type { CallContext } from "@heddle/transport";
import { Gauge } from "../records/gauge.js";
import { BatchSink } from "./batch-sink.js";
import { pour } from "./compute.js";
import type { ResultOptions } from "./messages.js";
import { writeResultPart } from "./result-part.js";
import type { Source } from "./stage.js";
import type { Task } from "./task.js";
import { blameUnsendable } from "./tracing/search.js";
import { Trail } from "./tracing/trail.js";

const PART_RECORDS = 4096;
const SAMPLED_RECORDS = 16;

/** Takes a large batch as the columns that it will be sent as. A small one joins the records around it. */
class ResultSink extends BatchSink {
  readonly copies = true;
  columns: Columns | undefined;

  addColumns(columns: Columns): boolean {
    if (columns.length < PART_RECORDS / 8 || this.wanted < Number.POSITIVE_INFINITY) return false;
    this.columns = columns;
    return true;
  }
}

function weightOf({ length, vector }: Columns): number {
  const sample = valuesAt(
    vector,
    allRows(SAMPLED_RECORDS).map((at) => (at * length) / SAMPLED_RECORDS),
  );
  return Math.ceil(
    (length * sample.reduce<number>((bytes, record) => bytes + new Gauge().weigh(record), 0)) / SAMPLED_RECORDS,
  );
}

/** Streams a partition to the driver, and returns its last records, which travel with the reply. */
export async function sendResults(
  task: Task,
  source: Source,
  { limit, skip = 0, streaming }: ResultOptions,
  call: CallContext,
): Promise<Uint8Array | undefined> {
  const sink = new ResultSink(limit);
  let skipping = skip;
  const trail = new Trail();
  /** How many records have been sent, or skipped. */
  let sent = skip;
  const encode = async (batch: Batch, weight: number) => {
    const [first, limit] = [sent, task.stage.message.maxRecordBytes];
    sent += batch.length;
    try {
      return batch.length > 0 ? writeResultPart(batch, weight, limit) : undefined;
    } catch (thrown) {
      throw await blameUnsendable(task, thrown, { batch, trace: trail.after(first), limit });
    }
  };
  const takePart = () => {
    const { weight } = sink;
    const taken = sink.take();
    const records = skipping > 0 ? taken.slice(skipping) : taken;
    skipping -= taken.length - records.length;
    return encode(records, weight);
  };
  for await (const _ of pour(task, source, sink, trail)) {
    if (sink.isSatisfied) break;
    const { columns } = sink;
    const part = sink.isFull || ((streaming || columns) && sink.records.length > 0) ? await takePart() : undefined;
    if (part) await call.sendPart(part);
    if (!columns) continue;
    for (let first = skipping; first < columns.length; first += PART_RECORDS) {
      const end = Math.min(first + PART_RECORDS, columns.length);
      const some = { length: end - first, vector: sliceOf(columns.vector, first, end) };
      await call.sendPart((await encode(some, weightOf(some)))!);
    }
    skipping = Math.max(0, skipping - columns.length);
    sink.columns = undefined;
  }
  return takePart();
}
