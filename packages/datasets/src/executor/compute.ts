// Interprets a stage's nodes, for one partition.
import { restore } from "@heddle/closures";
import {
  type Batch,
  isColumns,
  type Locator,
  type Need,
  PackedFormat,
  type Scan,
  type Scannable,
} from "@heddle/storage/internal";
import { forObjects } from "../compiler/needs.js";
import type { Folding, Transform } from "../plan/operators.js";
import { originsOf } from "../plan/parts.js";
import { sliceStart } from "../plan/slices.js";
import { rememberAdditions } from "../sharing/accumulator.js";
import { BatchSink } from "./batch-sink.js";
import { probe } from "./broadcast/probe.js";
import type { CompiledSteps } from "./compiled.js";
import { eachGroup } from "./each-group.js";
import { gather, shuffledInput, type Written, writeExchange } from "./exchange.js";
import type { Expansion } from "./expansion.js";
import { type FusedLoop, Pass, type Sink } from "./fuse.js";
import { Mark } from "./mark.js";
import { splitKey } from "./messages.js";
import { transform } from "./operators/transforms.js";
import { asRecords, type Batches, type OperatorOf, piecesOf, type Restored, type SharedColumns } from "./partition.js";
import { type StoredPartition, sizeOf } from "./partition-cache.js";
import { memo } from "./recall.js";
import { retracing } from "./retrace.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import type { ShuffleInput } from "./shuffle/shuffle-reader.js";
import { PassingSink, sinkFor } from "./sinks.js";
import type { Source, StageNode } from "./stage.js";
import { blamingValues, StepRun } from "./step-run.js";
import type { Task } from "./task.js";
import { KeptTraces } from "./tracing/kept-traces.js";
import { blameUnsendable } from "./tracing/search.js";
import { type Lead, numbered, type RunStep, traced, traceOf } from "./tracing/trace.js";
import { Trail } from "./tracing/trail.js";

const RANGE_BATCH_LENGTH = 4096;

/** The dataset in a node that takes the records of its inputs. */
const entryOf = ({ id, operator }: StageNode): number => (operator.kind === "loop" ? operator.steps[0]!.id : id);

const inputOf = (source: Source): Source => ({
  ...source,
  node: source.node.inputs[0] as StageNode,
  taker: entryOf(source.node),
});

const partsOf = (source: Source): Source[] =>
  originsOf(source).map((part) => ({ ...source, ...part, taker: source.node.id }));

const needOf = ({ needs }: StageNode): Need => needs?.at(-1) ?? "all";

/**
 * Pushes a partition's records into `sink`, and notes in `trail` where they came from. Yields whenever the sink asks for
 * a pause, and after each input batch. Columns go through compiled code as far as that takes them, and from there
 * through the functions as written.
 */
export async function* pour(
  task: Task,
  source: Source,
  sink: Sink,
  trail: Trail,
  bypassCache = false,
): AsyncGenerator<void> {
  const { stage } = task;
  const { node } = source;
  const isComputed = bypassCache || !node.cached;
  const steps = isComputed && node.operator.kind === "loop" ? node.operator.steps : [];
  const compiled = stage.compiledFor(node, steps, sink.takesPairs);
  const input = steps.length > 0 ? read(task, inputOf(source), compiled) : (isComputed ? counted : read)(task, source);
  const run = compiled?.start();
  const accounts = new StepRun(task, source, steps, trail);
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
        const pieces = () => recordsThrough(stage.loopFor(node, steps, 0, false), steps, batch, task);
        const give = () => sink.addColumns?.(isShared ? ({ ...columns, pieces } as SharedColumns) : columns);
        if (accounts.giveColumns(batch, progress, sink, give)) {
          yield;
          await task.pause();
          continue;
        }
      }
      const reached = progress && (!progress.isShared || (progress.isDone && sink.copies)) ? progress : undefined;
      const loop = stage.loopFor(node, steps, reached?.steps ?? 0, sink.takesPairs);
      const passOver = accounts.takeRecords(batch, reached);
      for (const records of piecesOf(reached?.columns ?? batch)) {
        const running = loop(records, sink, open, task, passOver(records.length));
        for (let state = running.next(); ; ) {
          if (state.value === undefined) yield;
          let resolved: unknown;
          try {
            resolved = await state.value;
          } catch (thrown) {
            // The loop knows on which record, and throws it on.
            running.throw(thrown);
          }
          await task.pause();
          if (state.done) break;
          state = running.next(resolved);
        }
      }
      await task.pause();
    }
  } finally {
    accounts.end();
    for (const expansion of open) await expansion?.close();
  }
}

/** The records that some steps, which have been compiled and so await nothing, make of a batch as they are written. */
function* recordsThrough(
  loop: FusedLoop,
  steps: readonly RunStep[],
  batch: Batch,
  task: Task,
): Generator<readonly unknown[]> {
  const sink = new BatchSink();
  for (const records of piecesOf(batch))
    for (const _ of loop(records, sink, [], task, new Pass(steps))) yield sink.take();
  yield sink.take();
}

/** A partition in batches of bounded size. */
async function* batchesOf(task: Task, source: Source, bypassCache: boolean): AsyncIterable<Batch> {
  const [sink, trail] = [new PassingSink(), new Trail()];
  const withTrace = (batch: Batch) => traced(batch, trail.latest(batch.length));
  try {
    for await (const _ of pour(task, source, sink, trail, bypassCache)) {
      const batch = sink.next();
      if (batch.length > 0 || batch instanceof Mark) yield withTrace(batch);
    }
  } catch (error) {
    // Whichever way the batches were cut, an error further on that comes from an earlier record comes first.
    if (sink.records.length > 0 && !task.isCancelled) yield withTrace(sink.next());
    throw error;
  }
}

/** `reader` is the steps that will take the records, whose filters may spare a format some reading. */
function read(task: Task, source: Source, reader?: CompiledSteps): ReturnType<typeof compute> {
  return source.node.cached ? readCached(task, source) : counted(task, source, reader);
}

/** A loop counts for itself. */
function counted(task: Task, source: Source, reader?: CompiledSteps): ReturnType<typeof compute> {
  const [{ id, operator }, batches] = [source.node, compute(task, source, reader)];
  return operator.kind === "loop" ? batches : task.flows.counting(batches, id, source.taker);
}

const tracesOf = new WeakMap<StoredPartition, KeptTraces>();

async function store(task: Task, batches: AsyncIterable<Batch>, purpose: "cache" | "spill"): Promise<StoredPartition> {
  const [traces, limit] = [new KeptTraces(), task.stage.message.maxRecordBytes];
  try {
    const stored = await task.facilities.cache.store(traces.keep(batches, task), task.newFile(purpose), limit);
    task.spilledBytes += stored.overflow.size;
    tracesOf.set(stored, traces);
    return stored;
  } catch (thrown) {
    const batch = traces.latest;
    throw batch ? await blameUnsendable(task, thrown, { batch, trace: traceOf(batch), limit }) : thrown;
  }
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
  const batches = tracesOf.get(stored)?.restore(cache.read(stored)) ?? cache.read(stored);
  yield* found ? task.flows.counting(batches, id, source.taker) : batches;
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
      // Whatever else it reads is counted as it comes through an inlet.
      return memo(task, source, (_, inner) =>
        read(task, { ...inner, taker: (inner.node === source.node.inputs[0] ? source : inner).node.id }),
      );
    case "cartesian":
      return cartesian(task, partsOf(source));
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
      return fold(task, inputOf(source), operator);
    default: {
      // Steps are inside loops, and only a gather reads an exchange.
      const partition = {
        index: source.index,
        attempt: task.message.attempt,
        task,
      };
      const made = transform(concatenate(task, source), operator as Restored<Transform>, partition);
      return operator.kind === "write" ? retracing(task, source, made, read) : made;
    }
  }
}

function readSplit(
  task: Task,
  source: Source,
  { reader: format, isBuiltIn }: OperatorOf<"read">,
  steps?: CompiledSteps,
) {
  const split = task.message.splits[splitKey(source)];
  const scannable = format as Partial<Scannable>;
  const need = forObjects(needOf(source.node));
  const scans = source.node.needs && (isBuiltIn || format instanceof PackedFormat) && scannable.scan;
  const scan = scans ? (steps?.scan(need) ?? { need }) : undefined;
  if (!(format instanceof PackedFormat)) {
    const { signal } = task;
    return (scan && scannable.scan?.(split, scan, { signal })) || format.read(split, { signal });
  }
  task.describeInput = () => format.describe(split as never);
  const batches = (scan && format.scan?.(split as never, scan)) || format.read(split as never);
  return numbered(batches, leadsInto(format, split as never, scan, source.node.isSteady !== false));
}

const leadsInto =
  (format: Locator<never>, split: never, scan: Scan | undefined, isSteady: boolean) =>
  (ordinal: number): Lead => ({ locate: () => format.locate(split, ordinal, scan), steps: isSteady ? [] : undefined });

async function* fold(task: Task, source: Source, operator: Restored<Folding>): Batches {
  const trail = new Trail();
  const sink = sinkFor(task.stage, operator, blamingValues(task, trail, source.node.needs?.at(-1), false));
  for await (const _ of pour(task, source, sink, trail));
  yield sink.end();
}

/** Computes an exchange into `file`. */
export const write = (task: Task, source: Source, file: ScratchFile): Promise<Written> =>
  writeExchange(task, source, file, (sink, trail) => pour(task, inputOf(source), sink, trail));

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
  for (const parent of partsOf(source)) {
    for await (const batch of read(task, parent)) {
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
