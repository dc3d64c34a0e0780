// Moves shuffle files and cached partitions between executors. Whatever fails to move is only recomputed.
import type { Executor, ExecutorAddress } from "@heddle/runtime";
import { mapAtOnce } from "@heddle/storage/internal";
import type { CachedPartition } from "../../executor/messages.js";
import type { MapOutput } from "../../executor/shuffle/map-output.js";
import { SERVICE } from "../../service-reference.js";
import type { Holdings } from "./holdings.js";
import type { StageRun } from "./stage-run.js";

/** A map task's output, and where its copy is. */
export interface Copy {
  readonly run: StageRun;
  readonly partition: number;
  readonly output: MapOutput;
  readonly address: ExecutorAddress;
}

/** One that cannot be told is gone, with all that it held. */
const ignore = () => {};

/** Copies to `heir` what `leaver` holds, the caches and the latest shuffles first, until `signal` aborts. */
export async function handOver(
  holdings: Holdings,
  leaver: Executor,
  heir: Executor,
  signal: AbortSignal | undefined,
): Promise<Copy[]> {
  const present = new Set(holdings.executors.map(({ id }) => id));
  const isOnlyHolder = (holders: ReadonlySet<string>) =>
    holders.has(leaver.id) && [...holders].every((id) => id === leaver.id || !present.has(id));
  const cached = [...holdings.caches].flatMap(([dataset, partitions]) =>
    [...partitions].flatMap(([index, holders]) => (isOnlyHolder(holders) ? { dataset, index } : [])),
  );
  await mapAtOnce(cached, (partition) => copyCached(holdings, partition, leaver, heir, signal)).catch(ignore);

  const copies: Copy[] = [];
  const outputs = holdings.shuffles.flatMap((run) => run.outputsOn(leaver.id).map((each) => [run, ...each] as const));
  await mapAtOnce(outputs, async ([run, partition, output]) => {
    const address = await heir.copy(output.address, output.file, output.bytes, signal);
    heir.call(SERVICE, "adoptOutput", { shuffle: run.id, file: output.file }).catch(ignore);
    leaver.bequeath(address);
    copies.push({ run, partition, output, address });
  }).catch(ignore);
  return copies;
}

/** Evens out each cached dataset over the executors, since tasks go where their partitions are. */
export async function spreadCaches(holdings: Holdings, executors: readonly Executor[], moved: () => void) {
  for (const [dataset, partitions] of [...holdings.caches]) {
    const shares = new Map(executors.map((executor) => [executor.id, { executor, indexes: [] as number[] }]));
    for (const [index, holders] of [...partitions].sort(([a], [b]) => a - b))
      shares.get([...holders].find((id) => shares.has(id)) ?? "")?.indexes.push(index);
    const moves: { index: number; from: Executor; to: Executor }[] = [];
    for (;;) {
      const ranked = [...shares.values()].sort((a, b) => a.indexes.length - b.indexes.length);
      const [least, most] = [ranked[0], ranked.at(-1)];
      if (!least || !most || most.indexes.length - least.indexes.length < 2) break;
      const index = most.indexes.pop() as number;
      least.indexes.unshift(index);
      moves.push({ index, from: most.executor, to: least.executor });
    }
    await mapAtOnce(moves, ({ index, from, to }) => copyCached(holdings, { dataset, index }, from, to)).catch(ignore);
    if (moves.length > 0) moved();
  }
}

/** A copy and not a recomputation, so that a partition whose functions are not pure stays what it was. */
async function copyCached(
  { caches }: Holdings,
  partition: CachedPartition,
  from: Executor,
  to: Executor,
  signal?: AbortSignal,
): Promise<void> {
  const { dataset, index } = partition;
  const partitions = caches.get(dataset);
  if (!partitions?.get(index)?.has(to.id)) {
    const exported = await from.call(SERVICE, "exportCached", partition, { signal });
    if (!exported) return;
    await to.copy(exported.address, exported.file, exported.bytes, signal);
    if (caches.get(dataset) !== partitions) return;
    to.call(SERVICE, "adoptCached", { ...partition, file: exported.file, bytes: exported.bytes }).catch(ignore);
  }
  partitions?.set(index, new Set([to.id, ...(partitions.get(index) ?? [])]));
}
