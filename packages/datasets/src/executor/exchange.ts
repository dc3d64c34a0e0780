// The two halves of a shuffle, as a task runs them.
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import type { Sink } from "./fuse.js";
import type { TaskSuccess } from "./messages.js";
import type { Batches, OperatorOf } from "./partition.js";
import { samplesPerRun } from "./shuffle/bounds.js";
import { type Combiner, CombiningWriter } from "./shuffle/combining-writer.js";
import { type Fold, type Gatherer, PairGatherer, ValueGatherer } from "./shuffle/gatherers.js";
import { RecordList } from "./shuffle/record-list.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import { type ShuffleInput, ShuffleReader } from "./shuffle/shuffle-reader.js";
import { ShuffleWriter } from "./shuffle/shuffle-writer.js";
import { SpilledValues } from "./shuffle/spilled-values.js";
import type { Task } from "./task.js";

export type Written = Required<Pick<TaskSuccess, "output" | "samples" | "keyKinds" | "shuffledRecords">>;

function combinerOf({ add, zero, create = (value) => value }: OperatorOf<"exchange">): Combiner | undefined {
  if (!add || !zero) return add && { add, create };
  const fresh = copierOf(zero[0]);
  return { add, create: (value) => add(fresh(), value) };
}

/** Writes to `file` what `fill` pours into its sink, which is the partition `mapIndex` of the exchange's input. */
export async function writeExchange(
  task: Task,
  exchange: OperatorOf<"exchange">,
  mapIndex: number,
  file: ScratchFile,
  fill: (sink: Sink) => AsyncIterable<void>,
): Promise<Written> {
  const { executor, budgetBytes, heap } = task.facilities;
  const { routing } = exchange;
  const samples = samplesPerRun(routing.partitions, task.stage.last.partitions);
  const records = task.stage.spareRecords.pop() ?? new RecordList(task.stage.message.maxRecordBytes);
  const options = { file, records, routing, budgetBytes, heap, mapIndex, samplesPerRun: samples };
  const combiner = combinerOf(exchange);
  const writer = combiner ? new CombiningWriter(options, combiner) : new ShuffleWriter(options);
  for await (const _ of fill(writer));
  writer.finish();
  task.stage.spareRecords.push(records);
  const output = { address: await executor.address(), file: file.name, runs: writer.runs, bytes: file.size };
  task.spilledBytes += writer.spilledBytes;
  return { output, samples: writer.samples, keyKinds: writer.keyKinds, shuffledRecords: writer.written };
}

/** Moves the long sides of a hot key to a file. */
function relieverFor(task: Task): Fold["relieve"] {
  let file: ScratchFile | undefined;
  const open = () => (file ??= task.temporaryFile());
  return (folded) => {
    const groups = folded as (unknown[] | SpilledValues)[];
    const before = file?.size ?? 0;
    for (const [side, values] of groups.entries()) groups[side] = SpilledValues.relieve(values, open);
    task.spilledBytes += (file?.size ?? 0) - before;
  };
}

function foldOf(
  task: Task,
  { as, merge }: OperatorOf<"gather">,
  inputs: readonly unknown[],
  sides: readonly number[],
): Fold {
  if (as === "pairs") return { open: (value) => value };
  if (merge) return { open: (value) => value, add: (folded, value) => settled(merge(folded, value)) };
  if (as === "grouped") {
    const add = (group: unknown[], value: unknown) => {
      group.push(value);
      return group;
    };
    return { open: (value) => [value], add };
  }
  const add = (groups: unknown[][], value: unknown, run: number) => {
    groups[sides[run] ?? 0]?.push(value);
    return groups;
  };
  const emptyGroups = () => inputs.map(() => []);
  const relieve = as === "joined" ? relieverFor(task) : undefined;
  return { open: (value, run) => add(emptyGroups(), value, run), add, relieve };
}

/** Reads one partition of a shuffle. */
export async function* gather(
  task: Task,
  operator: OperatorOf<"gather">,
  inputs: ShuffleInput[],
  partition: number,
): Batches {
  const { executor, budgetBytes, heap } = task.facilities;
  const reader = new ShuffleReader({
    executor,
    budgetBytes,
    partition,
    temporaryFile: () => task.temporaryFile(),
    spilled: (bytes) => (task.spilledBytes += bytes),
    pause: () => task.pause(),
  });
  if (operator.as === "dealt") {
    for (const input of inputs) yield* reader.concatenate(input);
    return;
  }
  const gathererFor = (sides: readonly number[]): Gatherer =>
    operator.as === "sorted" ? new ValueGatherer() : new PairGatherer(foldOf(task, operator, inputs, sides), heap);
  yield* reader.gather(inputs, gathererFor);
}
