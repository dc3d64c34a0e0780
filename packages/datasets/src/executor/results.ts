import type { CallContext } from "@heddle/transport";
import { BatchSink } from "./batch-sink.js";
import { pour, type Source } from "./compute.js";
import type { ResultOptions } from "./messages.js";
import { writeResultPart } from "./result-part.js";
import type { Task } from "./task.js";

/** Streams a partition to the driver, and returns its last records, which travel with the reply. */
export async function sendResults(
  task: Task,
  source: Source,
  { limit, skip = 0, streaming }: ResultOptions,
  call: CallContext,
): Promise<Uint8Array | undefined> {
  const sink = new BatchSink(true, limit);
  let skipping = skip;
  const takePart = () => {
    const { weight } = sink;
    const taken = sink.take();
    const records = skipping > 0 ? taken.slice(skipping) : taken;
    skipping -= taken.length - records.length;
    return records.length > 0 ? writeResultPart(records, weight, task.stage.message.maxRecordBytes) : undefined;
  };
  for await (const _ of pour(task, source, sink)) {
    if (sink.isSatisfied) break;
    const part = sink.isFull || (streaming && sink.records.length > 0) ? takePart() : undefined;
    if (part) await call.sendPart(part);
  }
  return takePart();
}
