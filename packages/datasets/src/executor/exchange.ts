// The two halves of a shuffle, as a task runs them.
import { excerpt, HeddleError } from "@heddle/base";
import type { Batch } from "@heddle/storage/internal";
import { elementOf } from "../compiler/needs.js";
import type { Part } from "../plan/parts.js";
import { KeyIndex } from "../records/keys/key-index.js";
import { Summary } from "../summaries/summary.js";
import type { Sink } from "./fuse.js";
import type { TaskSuccess } from "./messages.js";
import type { OperatorOf } from "./partition.js";
import { samplesPerRun } from "./shuffle/bounds.js";
import { Combiner } from "./shuffle/combiner.js";
import { combining, eachKey, eachRecord, type Grouping, listing } from "./shuffle/gatherers.js";
import { isLoose } from "./shuffle/map-output.js";
import { WindowBuilder } from "./shuffle/merge.js";
import { RecordList } from "./shuffle/record-list.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import { type ShuffleInput, ShuffleReader } from "./shuffle/shuffle-reader.js";
import { ShuffleWriter } from "./shuffle/shuffle-writer.js";
import { SpilledValues } from "./shuffle/spilled-values.js";
import { regroupLoose, sieveOf } from "./shuffle/whole-outputs.js";
import type { StageNode } from "./stage.js";
import { blamingValues } from "./step-run.js";
import type { Task } from "./task.js";
import { blameUnsendable } from "./tracing/search.js";
import { after, VALUE } from "./tracing/trace.js";
import { Trail } from "./tracing/trail.js";

const REFUSE_AT_HEAP_SHARE = 0.7;
/** A hash table that has grown beyond this share of the shuffle's memory is not kept for the next task. */
const KEPT_INDEX_SHARE = 0.5;

export type Written = Required<Pick<TaskSuccess, "output" | "samples" | "keyKinds" | "shuffledRecords">>;

const needOf = ({ needs }: StageNode, part: 0 | 1) => elementOf(needs?.[0] ?? "all", part);

/** Writes to `file` what `fill` pours into its sink, which is one partition of the exchange's input. */
export async function writeExchange(
  task: Task,
  { node, index: mapIndex }: Part<StageNode>,
  file: ScratchFile,
  fill: (sink: Sink, trail: Trail) => AsyncIterable<void>,
): Promise<Written> {
  const { stage } = task;
  const { executor, budgetBytes, heap, spareIndexes } = task.facilities;
  const exchange = node.operator as OperatorOf<"exchange">;
  const { routing, add, limit, skipsNulls } = exchange;
  const small = node.inputs[1]?.operator;
  const other = small?.kind === "shuffled" ? stage.message.shuffled[small.parent] : undefined;
  const sieve = other && (await stage.once(other, "sieve", () => sieveOf(executor, other.outputs)));
  const index = add && (spareIndexes.pop() ?? new KeyIndex());
  const trail = new Trail();
  const failed = blamingValues(task, trail, node.inputs[0]?.needs?.at(-1), true);
  const holder = index
    ? new Combiner(index, stage.totalsFor(exchange, { ...exchange, add }, needOf(node, 1), failed))
    : (stage.spareLists.pop() ?? new RecordList());
  const writer = new ShuffleWriter({
    ...{ file, holder, routing, budgetBytes, heap, mapIndex, sieve, limit, skipsNulls },
    samplesPerRun: samplesPerRun(routing.partitions, stage.last.partitions),
    maxRecordBytes: stage.message.maxRecordBytes,
    keepsKeys: routing.by === "hash" && needOf(node, 0) !== undefined,
    moves: !exchange.inPlace,
  });
  try {
    try {
      // A reducer fails before the next file is begun, so that the error names its record's.
      for await (const _ of fill(writer, trail)) if (add) writer.flush();
    } finally {
      // A reducer's error comes before that of a later record.
      if (!task.isCancelled) writer.flush();
    }
    writer.finish();
  } catch (thrown) {
    // Totals are made from many records, and a sieve does not say which it has dropped.
    const trace =
      add || sieve || skipsNulls ? undefined : after(trail.after(writer.written), writer.takesPairs ? VALUE : []);
    const batch = { length: holder.count, vector: holder.records.values };
    const isPruned = node.needs !== undefined;
    throw await blameUnsendable(task, thrown, { batch, trace, limit: stage.message.maxRecordBytes, isPruned });
  }
  if (holder instanceof RecordList) {
    holder.clear();
    stage.spareLists.push(holder);
  } else if (index && index.heldBytes < KEPT_INDEX_SHARE * budgetBytes) {
    index.clear(true);
    spareIndexes.push(index);
  }
  const output = {
    address: await executor.address(),
    file: file.name,
    runs: writer.runs,
    bytes: file.size,
    keyBytes: writer.keyBytes,
  };
  task.spilledBytes += writer.spilledBytes;
  return { output, samples: writer.samples, keyKinds: writer.keyKinds, shuffledRecords: writer.written };
}

/** What one of the stage's parents has written, in a form from which a partition can be read. */
export function shuffledInput(task: Task, parent: number, partitions: number): ShuffleInput | Promise<ShuffleInput> {
  const { stage } = task;
  const input = stage.message.shuffled[parent] as ShuffleInput;
  return stage.once(input, "regrouped", async () => {
    if (!input.outputs.some(({ runs }) => runs.some(isLoose))) return input;
    const file = task.newFile("shuffle");
    stage.files.push(file);
    return { outputs: await regroupLoose(task.facilities.executor, input.outputs, partitions, file) };
  });
}

function groupingOf(task: Task, node: StageNode): Grouping {
  const operator = node.operator as OperatorOf<"gather">;
  const { as, merge, results } = operator;
  if (merge) {
    const input = node.inputs[0] as StageNode;
    const failed = blamingValues(task, undefined, input.needs?.[0], true);
    const totals = task.stage.totalsFor(operator, { add: merge }, needOf(input, 1), failed);
    return combining(totals, results && totals instanceof Summary ? () => totals.results(results) : undefined);
  }
  let file: ScratchFile | undefined;
  const open = () => (file ??= task.temporaryFile());
  return listing(node.inputs.length, (key, piles) => {
    if (as === "joined") {
      const before = file?.size ?? 0;
      for (const [side, values] of piles.entries()) piles[side] = SpilledValues.relieve(values as unknown[], open);
      task.spilledBytes += (file?.size ?? 0) - before;
    } else if (task.facilities.heap.exceeds(REFUSE_AT_HEAP_SHARE)) {
      throw new HeddleError(
        "KEY_TOO_LARGE",
        `The values of the key ${excerpt(key)} do not fit in an executor's memory. ` +
          "Use reduceByKey or aggregateByKey, which keep one value for each key, or raise executorMemory.",
      );
    }
  });
}

/** Reads one partition of a shuffle. */
export async function* gather(
  task: Task,
  node: StageNode,
  inputs: ShuffleInput[],
  partition: number,
): AsyncIterable<Batch> {
  const { executor, budgetBytes } = task.facilities;
  const { as } = node.operator as OperatorOf<"gather">;
  const reader = new ShuffleReader({
    executor,
    budgetBytes,
    partition,
    temporaryFile: () => task.temporaryFile(),
    spilled: (bytes) => (task.spilledBytes += bytes),
    pause: () => task.pause(),
  });
  if (as === "dealt") {
    for (const input of inputs) yield* reader.concatenate(input);
    return;
  }
  const builder = task.stage.spareWindows.pop() ?? new WindowBuilder();
  const isByKey = as !== "sorted" && as !== "pairs";
  const wantsKeys = needOf(node.inputs[0] as StageNode, 0) !== undefined;
  const windows = reader.merge(inputs, isByKey, builder);
  yield* isByKey ? eachKey(windows, groupingOf(task, node), wantsKeys) : eachRecord(windows, as === "pairs", wantsKeys);
  builder.clear();
  task.stage.spareWindows.push(builder);
}
