// Lets a share's records into the steps that follow, a few at a time, with marks between them.
import type { Batch } from "@heddle/storage/internal";
import type { Memo } from "../../plan/operators.js";
import { Mark } from "../mark.js";
import { piecesOf } from "../partition.js";

/** A slice is sized to take about this long, and has at most this many records in case they turn slow. */
const SLICE = { ms: 50, records: 256 };

/** Leaves out the first `skip` records. Returns how many the share has. */
export async function* feed(
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  pace: Memo["pace"],
  skip: number,
): AsyncGenerator<Batch, number> {
  let [position, size] = [0, 1];
  for await (const batch of batches) {
    if (batch.length === 0 || position + batch.length <= skip) position += batch.length;
    else if (pace === "share" || (pace === "batch" && position >= skip)) {
      yield batch;
      position += batch.length;
      if (pace === "batch") yield Mark.at(position);
    } else {
      for (const records of piecesOf(batch)) {
        const end = position + records.length;
        for (position = Math.min(Math.max(position, skip), end); position < end; ) {
          const first = records.length - (end - position);
          const [slice, start] = [records.slice(first, first + size), performance.now()];
          yield slice;
          position += slice.length;
          const fitting = Math.floor((slice.length * SLICE.ms) / (performance.now() - start));
          // Nothing can be learnt from the time where the steps read ahead.
          if (pace !== "record") size = Math.max(1, Math.min(fitting, 2 * size, SLICE.records));
          yield Mark.at(position);
        }
      }
    }
  }
  return position;
}

/** The next share of a stream of several, with its marks. */
export async function* nextShare(stream: AsyncIterator<Batch>): AsyncIterable<Batch> {
  for (let next = await stream.next(); !next.done; next = await stream.next()) {
    yield next.value;
    if (next.value instanceof Mark && next.value.isEnd) return;
  }
}
