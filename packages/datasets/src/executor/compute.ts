import { restore } from "@heddle/closures";
import type { InputFormat } from "@heddle/storage";
import { rememberAdditions } from "../sharing/accumulator.js";
import { BatchSink } from "./batch-sink.js";
import { gather } from "./exchange.js";
import type { Expansion } from "./expansion.js";
import type { Sink } from "./fuse.js";
import type { Batches, Part, Transform } from "./operator.js";
import { type StoredPartition, sizeOf } from "./partition-cache.js";
import type { StageNode } from "./stage.js";
import { Partition, type Task } from "./task.js";

export interface Source {
  readonly node: StageNode;
  readonly part: Part;
}

/** The partitions that a partition is made from. */
export function sourcesOf({ node, part }: Source): Source[] {
  if (part.branch?.node !== node.id) return node.parents.map((parent) => ({ node: parent, part }));
  return part.branch.origins.flatMap(({ parent, part }) =>
    node.parents[parent] ? [{ node: node.parents[parent], part }] : [],
  );
}

/** Pushes a partition's records into `sink`. Yields whenever the sink asks for a pause, and after each input batch. */
export async function* pour(task: Task, { node, part }: Source, sink: Sink, bypassCache = false): AsyncGenerator<void> {
  const { loop, input } = task.stage.pipelineTo(node, sink.takesPairs, bypassCache);
  const open: Expansion[] = [];
  const source = { node: input, part };
  try {
    for await (const batch of bypassCache && input === node ? compute(task, source) : read(task, source)) {
      const running = loop(batch, sink, open);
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
  const stored = await task.facilities.cache.store(batches, task.newFile(purpose), task.stage.maxRecordBytes);
  task.spilledBytes += stored.overflow.size;
  return stored;
}

/** What computing each cached partition added to the tallies that count once for each record, such as bad records. */
const additionsOf = new WeakMap<object, () => void>();

async function* readCached(task: Task, source: Source): Batches {
  const { cache } = task.facilities;
  const [{ id }, { index }] = [source.node, source.part];
  const found = cache.find(id, index);
  const stored = found ?? cache.keep(id, index, await store(task, batchesOf(task, source, true), "cache"));
  if (additionsOf.has(stored)) additionsOf.get(stored)?.();
  else additionsOf.set(stored, rememberAdditions());
  task.cached.push(found ? [id, index] : [id, index, sizeOf(stored)]);
  yield* cache.read(stored);
}

function compute(task: Task, source: Source): Batches | Iterable<readonly unknown[]> {
  const { node, part } = source;
  switch (node.operator.kind) {
    case "source":
      return (node.code[0] as InputFormat<unknown>).read(part.split);
    case "values":
      return restoreValues(task, part.split as Uint8Array);
    case "step":
      return batchesOf(task, source, true);
    case "transform": {
      const [transform, ...rest] = node.code as [Transform<unknown[]>, ...unknown[]];
      return transform(concatenate(task, source), new Partition(task, part.index), ...rest);
    }
    case "concatenate":
      return concatenate(task, source);
    case "cartesian":
      return cartesian(task, sourcesOf(source));
    case "gather":
      return gather(task, source, node.operator.gathering);
    case "exchange":
      throw new Error("An exchange is read only by a gather.");
  }
}

async function* restoreValues(task: Task, bytes: Uint8Array): Batches {
  yield (await restore<unknown[]>(bytes, { revive: task.stage.revive })).value;
}

async function* concatenate(task: Task, source: Source): Batches {
  for (const parent of sourcesOf(source)) {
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
