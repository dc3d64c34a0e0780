// Interprets a stage's nodes, for one partition.
import { restore } from "@heddle/closures";
import { type Batch, isColumns, type Need, PackedFormat } from "@heddle/storage/internal";
import { forObjects } from "../compiler/needs.js";
import type { Transform } from "../plan/operators.js";
import { originsOf } from "../plan/parts.js";
import { sliceStart } from "../plan/slices.js";
import { rememberAdditions } from "../sharing/accumulator.js";
import { BatchSink } from "./batch-sink.js";
import { probe } from "./broadcast/probe.js";
import type { CompiledSteps } from "./compiled.js";
import { eachGroup } from "./each-group.js";
import { gather, shuffledInput, type Written, writeExchange } from "./exchange.js";
import type { Expansion } from "./expansion.js";
import type { FusedLoop, Sink } from "./fuse.js";
import { Mark } from "./mark.js";
import { splitKey } from "./messages.js";
import { transform } from "./operators/transforms.js";
import { asRecords, type Batches, type OperatorOf, piecesOf, type Restored, type SharedColumns } from "./partition.js";
import { type StoredPartition, sizeOf } from "./partition-cache.js";
import { memo } from "./recall.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import type { ShuffleInput } from "./shuffle/shuffle-reader.js";
import { type FoldingSink, PassingSink, sinkFor } from "./sinks.js";
import type { Source, StageNode } from "./stage.js";
import type { Task } from "./task.js";

const RANGE_BATCH_LENGTH = 4096;

const inputOf = (source: Source): Source => ({ ...source, node: source.node.inputs[0] as StageNode });

const needOf = ({ needs }: StageNode): Need => needs?.at(-1) ?? "all";

/**
 * Pushes a partition's records into `sink`. Yields whenever the sink asks for a pause, and after each input batch.
 * Columns go through compiled code as far as that takes them, and from there through the functions as written.
 */
export async function* pour(task: Task, source: Source, sink: Sink, bypassCache = false): AsyncGenerator<void> {
  const { stage } = task;
  const { node } = source;
  const isComputed = bypassCache || !node.cached;
  const steps = isComputed && node.operator.kind === "loop" ? node.operator.steps : [];
  const compiled = stage.compiledFor(node, steps, sink.takesPairs);
  const input = steps.length > 0 ? read(task, inputOf(source), compiled) : (isComputed ? compute : read)(task, source);
  const run = compiled?.start();
  const open: Expansion[] = [];
  try {
    for await (const batch of input) {
      if (batch instanceof Mark) {
        sink.pass?.(batch);
        yield;
        continue;
      }
      const progress = isColumns(batch) ? run?.(batch) : undefined;
      if (progress?.isDone) {
        const { columns, isShared } = progress;
        const pieces = () => recordsThrough(stage.loopFor(node, steps, 0, false), batch, task);
        if (columns.length === 0 || sink.addColumns?.(isShared ? ({ ...columns, pieces } as SharedColumns) : columns)) {
          yield;
          await task.pause();
          continue;
        }
      }
      const reached = progress && (!progress.isShared || (progress.isDone && sink.copies)) ? progress : undefined;
      const loop = stage.loopFor(node, steps, reached?.steps ?? 0, sink.takesPairs);
      for (const records of piecesOf(reached?.columns ?? batch)) {
        const running = loop(records, sink, open, task);
        for (let state = running.next(); ; ) {
          if (state.value === undefined) yield;
          const resolved = await state.value;
          await task.pause();
          if (state.done) break;
          state = running.next(resolved);
        }
      }
      await task.pause();
    }
  } finally {
    for (const expansion of open) await expansion?.close();
  }
}

/** The records that some steps, which have been compiled and so await nothing, make of a batch as they are written. */
function* recordsThrough(loop: FusedLoop, batch: Batch, task: Task): Generator<readonly unknown[]> {
  const sink = new BatchSink();
  for (const records of piecesOf(batch)) for (const _ of loop(records, sink, [], task)) yield sink.take();
  yield sink.take();
}

/** A partition in batches of bounded size. */
async function* batchesOf(task: Task, source: Source, bypassCache: boolean): AsyncIterable<Batch> {
  const sink = new PassingSink();
  try {
    for await (const _ of pour(task, source, sink, bypassCache)) {
      const batch = sink.next();
      if (batch.length > 0 || batch instanceof Mark) yield batch;
    }
  } catch (error) {
    // Whichever way the batches were cut, an error further on that comes from an earlier record comes first.
    if (sink.records.length > 0 && !task.isCancelled) yield sink.next();
    throw error;
  }
}

/** `reader` is the steps that will take the records, whose filters may spare a format some reading. */
function read(task: Task, source: Source, reader?: CompiledSteps): ReturnType<typeof compute> {
  return source.node.cached ? readCached(task, source) : compute(task, source, reader);
}

async function store(task: Task, batches: AsyncIterable<Batch>, purpose: "cache" | "spill"): Promise<StoredPartition> {
  const stored = await task.facilities.cache.store(batches, task.newFile(purpose), task.stage.message.maxRecordBytes);
  task.spilledBytes += stored.overflow.size;
  return stored;
}

/** What computing each cached partition added to the tallies that count once for each record, such as bad records. */
const additionsOf = new WeakMap<object, () => void>();

async function* readCached(task: Task, source: Source): AsyncIterable<Batch> {
  const { cache } = task.facilities;
  const [{ id }, { index }] = [source.node, source];
  const found = cache.find(id, index);
  const stored = found ?? cache.keep(id, index, await store(task, batchesOf(task, source, true), "cache"));
  if (additionsOf.has(stored)) additionsOf.get(stored)?.();
  else additionsOf.set(stored, rememberAdditions());
  task.cached.push(found ? [id, index] : [id, index, sizeOf(stored)]);
  yield* cache.read(stored);
}

function compute(task: Task, source: Source, reader?: CompiledSteps): AsyncIterable<Batch> | Iterable<Batch> {
  const { operator } = source.node;
  switch (operator.kind) {
    case "read":
      return readSplit(task, source, operator, reader);
    case "parallelize":
      return restoreValues(task, task.message.splits[splitKey(source)] as Uint8Array);
    case "range":
      return range(operator, source.index, source.node.needs !== undefined);
    case "loop":
      return batchesOf(task, source, true);
    case "union":
    case "coalesce":
    case "shareOut":
      return concatenate(task, source);
    case "inlet":
      return source.given ?? concatenate(task, source);
    case "memo":
      return memo(task, source, read);
    case "cartesian":
      return cartesian(task, originsOf(source));
    case "probe":
      return probe(task, source, read(task, inputOf(source)));
    case "gather":
      return gatherSides(task, source);
    case "eachGroup":
      return eachGroup(asRecords(concatenate(task, source)), operator, task);
    case "count":
    case "reduce":
    case "aggregate":
    case "rank":
      return fold(task, inputOf(source), sinkFor(task.stage, operator));
    default: {
      // Steps are inside loops, and only a gather reads an exchange.
      const partition = {
        index: source.index,
        attempt: task.message.attempt,
        task,
      };
      return transform(concatenate(task, source), operator as Restored<Transform>, partition);
    }
  }
}

function readSplit(task: Task, source: Source, { reader: format }: OperatorOf<"read">, steps?: CompiledSteps) {
  const split = task.message.splits[splitKey(source)];
  if (!(format instanceof PackedFormat)) return format.read(split);
  task.describeInput = () => format.describe(split as never);
  const need = forObjects(needOf(source.node));
  return (
    (source.node.needs && format.scan?.(split as never, steps?.scan(need) ?? { need })) || format.read(split as never)
  );
}

async function* fold(task: Task, source: Source, sink: FoldingSink): Batches {
  for await (const _ of pour(task, source, sink));
  yield sink.end();
}

/** Computes an exchange into `file`. */
export const write = (task: Task, source: Source, file: ScratchFile): Promise<Written> =>
  writeExchange(task, source, file, (sink) => pour(task, inputOf(source), sink));

async function* gatherSides(task: Task, source: Source): AsyncIterable<Batch> {
  const inputs: ShuffleInput[] = [];
  let partition = source.index;
  for (const side of originsOf(source)) {
    const { operator } = side.node;
    if (operator.kind === "shuffled") inputs.push(await shuffledInput(task, operator.parent, source.node.partitions));
    else inputs.push({ outputs: [(await write(task, { ...source, ...side }, task.temporaryFile())).output] });
    // Records that are only grouped in place are all routed to one partition, whichever task has them.
    if (operator.kind === "exchange" && operator.routing.partitions === 1) partition = 0;
  }
  yield* gather(task, source.node, inputs, partition);
}

function* range(
  { start, step, length, partitions }: OperatorOf<"range">,
  index: number,
  isOptimized: boolean,
): Generator<Batch> {
  const to = sliceStart(index + 1, length, partitions);
  for (let first = sliceStart(index, length, partitions); first < to; first += RANGE_BATCH_LENGTH) {
    const batch: number[] = [];
    const end = Math.min(to, first + RANGE_BATCH_LENGTH);
    for (let position = first; position < end; position++) batch.push(start + position * step);
    // A few numbers are done with before compiling would be.
    const isLong = isOptimized && length > RANGE_BATCH_LENGTH * partitions;
    yield isLong ? { length: batch.length, vector: { kind: "number", values: new Float64Array(batch) } } : batch;
  }
}

async function* restoreValues(task: Task, bytes: Uint8Array): Batches {
  yield (await restore<unknown[]>(bytes, { revive: task.stage.revive })).value;
}

async function* concatenate(task: Task, source: Source): AsyncIterable<Batch> {
  for (const parent of originsOf(source)) {
    for await (const batch of read(task, { ...source, ...parent })) {
      await task.pause();
      yield batch;
    }
  }
}

/** The right side is computed once and stored, then read again for each batch of the left. */
async function* cartesian(task: Task, [left, right]: readonly Source[]): Batches {
  if (!left || !right) return;
  const { cache } = task.facilities;
  const stored = await store(task, batchesOf(task, right, false), "spill");
  try {
    for await (const lefts of asRecords(batchesOf(task, left, false))) {
      for await (const rights of asRecords(cache.read(stored))) for (const a of lefts) yield rights.map((b) => [a, b]);
    }
  } finally {
    cache.discard(stored);
  }
}
