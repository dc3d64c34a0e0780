// Interprets a stage's nodes, for one partition.
import { restore } from "@heddle/closures";
import type { Transform } from "../plan/operators.js";
import { originsOf, type Part } from "../plan/parts.js";
import { sliceStart } from "../plan/slices.js";
import { rememberAdditions } from "../sharing/accumulator.js";
import { BatchSink } from "./batch-sink.js";
import { gather, type Written, writeExchange } from "./exchange.js";
import type { Expansion } from "./expansion.js";
import type { Sink } from "./fuse.js";
import { splitKey } from "./messages.js";
import { transform } from "./operators/transforms.js";
import type { Batches, OperatorOf, Restored } from "./partition.js";
import { type StoredPartition, sizeOf } from "./partition-cache.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import type { ShuffleInput } from "./shuffle/shuffle-reader.js";
import type { StageNode } from "./stage.js";
import type { Task } from "./task.js";

const RANGE_BATCH_LENGTH = 4096;

export type Source = Part<StageNode>;

const inputOf = ({ node, index }: Source): Source => ({ node: node.inputs[0] as StageNode, index });

/** Pushes a partition's records into `sink`. Yields whenever the sink asks for a pause, and after each input batch. */
export async function* pour(task: Task, source: Source, sink: Sink, bypassCache = false): AsyncGenerator<void> {
  const { operator, cached } = source.node;
  const isComputed = bypassCache || !cached;
  const steps = isComputed && operator.kind === "loop" ? operator.steps : undefined;
  const loop = task.stage.loopFor(steps ?? source.node, sink.takesPairs);
  const open: Expansion[] = [];
  try {
    for await (const batch of steps ? read(task, inputOf(source)) : (isComputed ? compute : read)(task, source)) {
      const running = loop(batch, sink, open, task);
      for (let state = running.next(); ; ) {
        if (state.value === undefined) yield;
        const resolved = await state.value;
        await task.pause();
        if (state.done) break;
        state = running.next(resolved);
      }
    }
  } finally {
    for (const expansion of open) await expansion?.close();
  }
}

/** A partition in batches of bounded size. */
async function* batchesOf(task: Task, source: Source, bypassCache: boolean): Batches {
  const sink = new BatchSink();
  for await (const _ of pour(task, source, sink, bypassCache)) if (sink.records.length > 0) yield sink.take();
}

function read(task: Task, source: Source): ReturnType<typeof compute> {
  return source.node.cached ? readCached(task, source) : compute(task, source);
}

async function store(task: Task, batches: Batches, purpose: "cache" | "spill"): Promise<StoredPartition> {
  const stored = await task.facilities.cache.store(batches, task.newFile(purpose), task.stage.message.maxRecordBytes);
  task.spilledBytes += stored.overflow.size;
  return stored;
}

/** What computing each cached partition added to the tallies that count once for each record, such as bad records. */
const additionsOf = new WeakMap<object, () => void>();

async function* readCached(task: Task, source: Source): Batches {
  const { cache } = task.facilities;
  const [{ id }, { index }] = [source.node, source];
  const found = cache.find(id, index);
  const stored = found ?? cache.keep(id, index, await store(task, batchesOf(task, source, true), "cache"));
  if (additionsOf.has(stored)) additionsOf.get(stored)?.();
  else additionsOf.set(stored, rememberAdditions());
  task.cached.push(found ? [id, index] : [id, index, sizeOf(stored)]);
  yield* cache.read(stored);
}

function compute(task: Task, source: Source): Batches | Iterable<readonly unknown[]> {
  const { operator } = source.node;
  switch (operator.kind) {
    case "read":
      return operator.reader.read(task.message.splits[splitKey(source)]);
    case "parallelize":
      return restoreValues(task, task.message.splits[splitKey(source)] as Uint8Array);
    case "range":
      return range(operator, source.index);
    case "loop":
      return batchesOf(task, source, true);
    case "union":
    case "coalesce":
    case "shareOut":
      return concatenate(task, source);
    case "cartesian":
      return cartesian(task, originsOf(source));
    case "gather":
      return gatherSides(task, source, operator);
    default: {
      // Steps are inside loops, and only a gather reads an exchange.
      const partition = { index: source.index, attempt: task.message.attempt, task };
      return transform(concatenate(task, source), operator as Restored<Transform>, partition);
    }
  }
}

/** Computes an exchange into `file`. */
export const write = (task: Task, source: Source, file: ScratchFile): Promise<Written> =>
  writeExchange(task, source.node.operator as OperatorOf<"exchange">, source.index, file, (sink) =>
    pour(task, inputOf(source), sink),
  );

async function* gatherSides(task: Task, source: Source, gathering: OperatorOf<"gather">): Batches {
  const inputs: ShuffleInput[] = [];
  let partition = source.index;
  for (const side of originsOf(source)) {
    const { operator } = side.node;
    if (operator.kind === "shuffled") inputs.push(task.stage.message.shuffled[operator.parent] as ShuffleInput);
    else inputs.push({ outputs: [(await write(task, side, task.temporaryFile())).output] });
    // Records that are only grouped in place are all routed to one partition, whichever task has them.
    if (operator.kind === "exchange" && operator.routing.partitions === 1) partition = 0;
  }
  yield* gather(task, gathering, inputs, partition);
}

function* range({ start, step, length, partitions }: OperatorOf<"range">, index: number): Generator<number[]> {
  const to = sliceStart(index + 1, length, partitions);
  for (let first = sliceStart(index, length, partitions); first < to; first += RANGE_BATCH_LENGTH) {
    const batch: number[] = [];
    const end = Math.min(to, first + RANGE_BATCH_LENGTH);
    for (let position = first; position < end; position++) batch.push(start + position * step);
    yield batch;
  }
}

async function* restoreValues(task: Task, bytes: Uint8Array): Batches {
  yield (await restore<unknown[]>(bytes, { revive: task.stage.revive })).value;
}

async function* concatenate(task: Task, source: Source): Batches {
  for (const parent of originsOf(source)) {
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
    for await (const lefts of batchesOf(task, left, false)) {
      for await (const rights of cache.read(stored)) for (const a of lefts) yield rights.map((b) => [a, b]);
    }
  } finally {
    cache.discard(stored);
  }
}
