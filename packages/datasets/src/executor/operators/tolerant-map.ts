import { isThenable } from "@heddle/base";
import { isFaultOfCode } from "../../error.js";
import { BatchSink } from "../batch-sink.js";
import { failureOf } from "../calls/failure.js";
import { Rejections, SetAside } from "../calls/set-aside.js";
import { Mark } from "../mark.js";
import type { Batches, OperatorOf, PartitionInfo } from "../partition.js";
import { after, ofRows, traced, traceOf } from "../tracing/trace.js";

/** A `map` with `badRecords`. It is no step of a loop, since a record that is saved must be whole, and none skipped. */
export async function* tolerantMap(
  batches: Batches,
  { fn, tolerance }: OperatorOf<"tolerantMap">,
  partition: PartitionInfo,
): Batches {
  const rejections = new Rejections("map", tolerance, partition);
  const sink = new BatchSink();
  try {
    for await (const batch of batches) {
      if (batch instanceof Mark) {
        rejections.giveTo(batch);
        yield batch;
      }
      const trace = after(traceOf(batch), undefined);
      const rows: number[] = [];
      partition.task.tracedRows += batch.length;
      const take = () => traced(sink.take(), ofRows(trace, rows.splice(0)));
      for (let row = 0; row < batch.length; row++) {
        const record = batch[row];
        try {
          const result = fn(record);
          sink.add(isThenable(result) ? await result : result);
          rows.push(row);
        } catch (error) {
          if (isFaultOfCode(error)) throw partition.task.blame(error, { record, lead: trace?.(row) });
          rejections.add(new SetAside(record, await failureOf(error)));
          await partition.task.pause();
        }
        if (sink.isFull) yield take();
      }
      if (sink.records.length > 0) yield take();
    }
  } finally {
    rejections.end();
  }
}
