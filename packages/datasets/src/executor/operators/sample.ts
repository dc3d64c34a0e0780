import type { Batches, OperatorOf, PartitionInfo } from "../partition.js";
import { ofRows, traced, traceOf } from "../tracing/trace.js";

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

/** Numbers in (0, 1), the same for the same seed and partition, and unrelated for any other. */
function seededRandom(seed: number, partition: number): () => number {
  const [low = 0, high = 0] = new Int32Array(Float64Array.of(seed).buffer);
  const stream = mix(mix(mix(low) ^ high) + partition);
  let state = stream;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return ((mix(mix(state) ^ stream) >>> 0) + 0.5) / 2 ** 32;
  };
}

export async function* sample(
  batches: Batches,
  { fraction, seed, withReplacement }: OperatorOf<"sample">,
  { index, task }: PartitionInfo,
): Batches {
  const random = seededRandom(seed, index);
  const interval = () => -Math.log(random());
  for await (const batch of batches) {
    const rows: number[] = [];
    for (let row = 0; row < batch.length; row++) {
      if (!withReplacement) {
        if (random() < fraction) rows.push(row);
        continue;
      }
      // A Poisson count: the arrivals, at exponential intervals, within `fraction`.
      for (let time = interval(); time < fraction; time += interval()) rows.push(row);
    }
    task.tracedRows += rows.length;
    yield traced(
      rows.map((row) => batch[row]),
      ofRows(traceOf(batch), rows),
    );
  }
}
