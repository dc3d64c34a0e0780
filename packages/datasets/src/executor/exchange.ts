import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import { pour, type Source, sourcesOf } from "./compute.js";
import type { TaskSuccess } from "./messages.js";
import type { Batches, Gathering } from "./operator.js";
import { samplesPerRun } from "./shuffle/bounds.js";
import { type Combiner, CombiningWriter } from "./shuffle/combining-writer.js";
import { type Fold, type Gatherer, PairGatherer, ValueGatherer } from "./shuffle/gatherers.js";
import { RecordList } from "./shuffle/record-list.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import { type ShuffleInput, ShuffleReader } from "./shuffle/shuffle-reader.js";
import { ShuffleWriter } from "./shuffle/shuffle-writer.js";
import { SpilledValues } from "./shuffle/spilled-values.js";
import type { Task } from "./task.js";

type Add = Combiner["add"];

/** An exchange's code: the function that adds a value, and how a key's first value is treated. */
type CombinerCode = [add: Add, start: { readonly create?: Combiner["create"] } | { readonly zero: unknown }];

function combinerOf([add, start]: CombinerCode): Combiner {
  if (!("zero" in start)) return { add, create: start.create ?? ((value) => value) };
  const zero = copierOf(start.zero);
  return { add, create: (value) => add(zero(), value) };
}

/** Computes the exchange's parent into `file`. */
export async function writeExchange(
  task: Task,
  source: Source,
  file: ScratchFile,
): Promise<Required<Pick<TaskSuccess, "output" | "samples" | "keyKinds" | "shuffledRecords">>> {
  const { operator, code } = source.node;
  if (operator.kind !== "exchange") throw new Error(`A map task ends in ${operator.kind}.`);
  const { executor, budgetBytes, heap } = task.facilities;
  const { routing } = operator;
  const samples = samplesPerRun(routing.partitions, task.stage.partitions);
  const records = task.stage.spareRecords.pop() ?? new RecordList(task.stage.maxRecordBytes);
  const options = { file, records, routing, budgetBytes, heap, mapIndex: source.part.index, samplesPerRun: samples };
  const writer =
    code.length > 0 ? new CombiningWriter(options, combinerOf(code as CombinerCode)) : new ShuffleWriter(options);
  for (const parent of sourcesOf(source)) for await (const _ of pour(task, parent, writer));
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

function foldOf(task: Task, gathering: Gathering, { node }: Source, sides: readonly number[]): Fold {
  if (gathering === "pairs") return { open: (value) => value };
  if (gathering === "combined") {
    const add = node.code[0] as Add;
    return { open: (value) => value, add: (folded, value) => settled(add(folded, value)) };
  }
  if (gathering === "grouped") {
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
  const emptyGroups = () => node.parents.map(() => []);
  const relieve = gathering === "joined" ? relieverFor(task) : undefined;
  return { open: (value, run) => add(emptyGroups(), value, run), add, relieve };
}

/** Reads one partition of a shuffle. */
export async function* gather(task: Task, source: Source, gathering: Gathering): Batches {
  const inputs: ShuffleInput[] = [];
  for (const exchange of sourcesOf(source)) {
    // An exchange that no stage has written is one whose records are already in the right partition.
    inputs.push(
      exchange.node.written ?? { outputs: [(await writeExchange(task, exchange, task.temporaryFile())).output] },
    );
  }
  const { executor, budgetBytes, heap } = task.facilities;
  // Records that are only grouped in place are all routed to one partition, whichever task has them.
  const operator = source.node.parents[0]?.operator;
  const isWhole = operator?.kind === "exchange" && operator.routing.partitions === 1;
  const reader = new ShuffleReader({
    executor,
    budgetBytes,
    partition: isWhole ? 0 : source.part.index,
    temporaryFile: () => task.temporaryFile(),
    spilled: (bytes) => (task.spilledBytes += bytes),
    pause: () => task.pause(),
  });
  if (gathering === "dealt") {
    for (const input of inputs) yield* reader.concatenate(input);
    return;
  }
  const gathererFor = (sides: readonly number[]): Gatherer =>
    gathering === "sorted" ? new ValueGatherer() : new PairGatherer(foldOf(task, gathering, source, sides), heap);
  yield* reader.gather(inputs, gathererFor);
}
