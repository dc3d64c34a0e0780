import { allRows, valuesAt } from "@heddle/storage/internal";
import type { Routing } from "../../plan/operators.js";
import { KeyList } from "../../records/keys/key-list.js";
import { partitionOfKey } from "../../records/keys/order.js";
import { byPartition } from "../../records/keys/sorting.js";
import { NO_KEYS, type Records, writeBlock } from "./block.js";
import type { BlockWriter } from "./block-writer.js";
import { KEY_PREFIX_WORDS, type Run } from "./map-output.js";

const KEYS_AT_ONCE = 1024;

/** The partitions of records that are dealt out in turn from `first` on, if they are. */
export const dealt = (count: number, first: number | undefined, partitions: number): Int32Array | undefined =>
  first === undefined ? undefined : allRows(count).map((row) => (first + row) % partitions);

/** The partitions that the first of each key's two elements hashes to. */
function partitionsByFirst({ keys, originals }: Records, partitions: number): Int32Array {
  const targets = new Int32Array(keys.count);
  for (let first = 0; first < keys.count; first += KEYS_AT_ONCE) {
    const rows = allRows(Math.min(keys.count, first + KEYS_AT_ONCE)).subarray(first);
    for (const [at, [group, order]] of (valuesAt(originals, rows) as unknown[][]).entries()) {
      // As a key of its own, it is refused.
      if (order === undefined) partitionOfKey(order, partitions);
      targets[first + at] = partitionOfKey(group, partitions);
    }
  }
  return targets;
}

/** Each record goes to the partition that its key hashes to, unless it has been dealt another. */
export function writePartitionedRun(
  writer: BlockWriter,
  records: Records,
  { partitions, byFirst }: Pick<Routing, "partitions" | "byFirst">,
  dealt?: Int32Array,
): Run {
  const { file } = writer;
  const targets = byFirst ? partitionsByFirst(records, partitions) : dealt;
  const { order, starts } = byPartition(records.keys, partitions, targets, !dealt);
  const positions = new Float64Array(partitions + 1);
  let placed = 0;
  const reach = (partition: number) => {
    while (placed <= partition) positions[placed++] = file.size;
  };
  writer.write(records, order, starts.subarray(1), (_, partition) => reach(partition));
  reach(partitions);
  const indexStart = file.size;
  file.out.float64s(partitions + 1).set(positions);
  return { records: order.length, start: positions[0]!, indexStart, indexEnd: file.size };
}

export function writeLooseRun(writer: BlockWriter, records: Records, dealtFrom: number | undefined): Run {
  const [{ size: start }, { count }] = [writer.file, records.keys];
  writer.write(records, allRows(count));
  return { records: count, start, indexStart: writer.file.size, indexEnd: writer.file.size, dealtFrom };
}

/** A reader wastes up to a block at each end of its range, so the writer's blocks should be well below a partition. */
export function writeRangedRun(writer: BlockWriter, records: Records, order: Int32Array): Run {
  const { file } = writer;
  const [keys, positions, start] = [new KeyList(), [] as number[], file.size];
  writer.write(records, order, undefined, (key) => {
    keys.copy(key, 0, Math.min(key.length, KEY_PREFIX_WORDS));
    keys.commit();
    positions.push(file.size);
  });
  const indexStart = file.size;
  const values = { kind: "number", values: new Float64Array(positions) } as const;
  writeBlock(file.out, { keys, originals: NO_KEYS, values }, 0, allRows(keys.count), Number.POSITIVE_INFINITY);
  return { records: order.length, start, indexStart, indexEnd: file.size };
}
