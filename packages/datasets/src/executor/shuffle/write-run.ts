import { partitionOfWords } from "../../records/keys/order.js";
import { RadixSorter } from "../../records/keys/radix-sort.js";
import { BlockWriter, inOrder, MAX_BLOCK_BYTES } from "./block-writer.js";
import { KEY_PREFIX_WORDS, type Run } from "./map-output.js";
import { RecordList } from "./record-list.js";
import type { ScratchFile } from "./scratch-file.js";

const MIN_BLOCK_BYTES = 2 ** 12;

/** A counting sort: the records' positions by partition, and where each partition starts among them. */
function groupByPartition(targets: Int32Array, partitions: number): { order: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(partitions + 1);
  for (let i = 0; i < targets.length; i++) starts[targets[i]! + 1]!++;
  for (let partition = 0; partition < partitions; partition++) starts[partition + 1]! += starts[partition]!;
  const next = starts.slice();
  const order = new Int32Array(targets.length);
  for (let i = 0; i < targets.length; i++) order[next[targets[i]!]!++] = i;
  return { order, starts };
}

function writePartitions(
  file: ScratchFile,
  records: RecordList,
  targets: Int32Array,
  partitions: number,
  sort: boolean,
): Run {
  const { order, starts } = groupByPartition(targets, partitions);
  const sorter = sort ? new RadixSorter(records.keys, order) : undefined;
  const writer = new BlockWriter(file);
  const positions = new Float64Array(partitions + 1);
  for (let partition = 0; partition < partitions; partition++) {
    positions[partition] = file.size;
    sorter?.sort(starts[partition]!, starts[partition + 1]!);
    writer.write(records, order.subarray(starts[partition], starts[partition + 1]));
  }
  const indexStart = file.size;
  positions[partitions] = indexStart;
  file.out.float64s(partitions + 1).set(positions);
  return { indexStart, indexEnd: file.size };
}

export function writeHashedRun(file: ScratchFile, records: RecordList, partitions: number): Run {
  const { count, words, offsets } = records.keys;
  const targets = new Int32Array(count);
  for (let i = 0; i < count; i++) targets[i] = partitionOfWords(words, offsets[i]!, offsets[i + 1]!, partitions);
  return writePartitions(file, records, targets, partitions, true);
}

/** Deals the records out in turn, beginning with partition `first`. */
export function writeSpreadRun(file: ScratchFile, records: RecordList, partitions: number, first: number): Run {
  const targets = new Int32Array(records.keys.count);
  for (let i = 0; i < targets.length; i++) targets[i] = (first + i) % partitions;
  return writePartitions(file, records, targets, partitions, false);
}

export function sortedOrder({ keys }: RecordList): Int32Array {
  const order = inOrder(keys.count);
  new RadixSorter(keys, order).sort(0, order.length);
  return order;
}

/** A reader wastes up to a block at each end of its range, so blocks are kept well below `bytesPerPartition`. */
export function writeRangedRun(
  file: ScratchFile,
  records: RecordList,
  order: Int32Array,
  bytesPerPartition: number,
): Run {
  const index = new RecordList();
  const blockBytes = Math.min(MAX_BLOCK_BYTES, Math.max(MIN_BLOCK_BYTES, bytesPerPartition / 16));
  const { words, offsets } = records.keys;
  new BlockWriter(file, blockBytes).write(records, order, (first, start) => {
    index.keys.copy(words, offsets[first]!, Math.min(offsets[first + 1]!, offsets[first]! + KEY_PREFIX_WORDS));
    index.commit(start, undefined);
  });
  const indexStart = file.size;
  index.write(file.out, inOrder(index.keys.count));
  return { indexStart, indexEnd: file.size };
}
