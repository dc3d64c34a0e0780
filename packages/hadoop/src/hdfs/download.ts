import { backoff, HeddleError } from "@heddle/base";
import { ONCE } from "../rpc/client.js";
import { type Datanode, type Datanodes, describeFaults } from "./datanodes.js";
import { fileChanged, type Layouts, type LocatedBlock } from "./layouts.js";
import { Fault } from "./link.js";
import type { Namenode } from "./namenode.js";
import { readReplica } from "./replica.js";
import { readPatience } from "./settings.js";

export interface ReadOptions {
  /** Default: the end of the file, as it is when it is opened. */
  readonly end?: number | undefined;
  /** The `id` of its status. Another file of that name is then refused. */
  readonly id?: string | undefined;
  /** True if the reader is done with a chunk when it asks for the next. */
  readonly borrows?: boolean | undefined;
}

interface Cluster {
  readonly namenode: Namenode;
  readonly datanodes: Datanodes;
  readonly layouts: Layouts;
}

/** A file's bytes. Where a copy fails, the next goes on from the same byte. When all have, the namenode is asked again. */
export async function* download(
  { namenode, datanodes, layouts }: Cluster,
  path: string,
  start: number,
  { end = Infinity, id, borrows }: ReadOptions,
): AsyncGenerator<Uint8Array> {
  const { configuration, clientName } = namenode;
  const patience = readPatience(configuration);
  let layout = await layouts.find(path, start, end, id);
  const stop = Math.min(end, layout.length);
  // Both count from the last byte that was read.
  const faults = new Map<Datanode, Fault>();
  let rounds = 0;

  for (let position = start; position < stop; ) {
    const block = layout.blocks.findLast(({ offset }) => Number(offset) <= position);
    const [offset, length] = [Number(block?.offset), Number(block?.b.numBytes)];
    const replicas = block && position < offset + length ? (block.locs ?? []) : [];
    const datanode = datanodes.inOrder(replicas).find((each) => !faults.has(each));
    if (!block || !datanode) {
      // With several copies that all seem corrupt, the fault may be this machine's.
      if (block && replicas.length === 1) await reportCorrupt(namenode, block, faults);
      if (++rounds > patience.attempts) throw unreadable(path, position, faults);
      // The first time, it is likely that the tokens have expired or the copies have moved.
      if (rounds > 1) await backoff(rounds - 1, patience);
      layout = await layouts.fetch(path, position, layout.id);
      if (layout.length <= position) throw fileChanged(path);
      faults.clear();
      continue;
    }

    const [from, since] = [position, performance.now()];
    const range = { start: position - offset, end: Math.min(length, stop - offset) };
    try {
      for await (const chunk of readReplica(datanodes, clientName, { block, datanode, ...range })) {
        if (position === from) {
          await reportCorrupt(namenode, block, faults);
          datanodes.acquit(datanode);
          faults.clear();
          rounds = 0;
        }
        position += chunk.length;
        yield borrows ? chunk : Buffer.from(chunk);
      }
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      // A datanode hangs up on a slow reader, and is none the worse.
      if (fault.kind === "broken" && position > from) continue;
      if (fault.kind === "broken" || fault.kind === "silent") datanodes.suspect(datanode, since);
      faults.set(datanode, fault);
    }
  }
}

/** Has the namenode replace the copies that failed their checksums. A read does not depend on it. */
async function reportCorrupt(namenode: Namenode, block: LocatedBlock, faults: ReadonlyMap<Datanode, Fault>) {
  const locs = [...faults].flatMap(([datanode, { kind }]) => (kind === "corrupt" ? datanode : []));
  if (locs.length === 0) return;
  const blocks = [{ ...block, locs, storageTypes: [], storageIDs: [] }];
  await namenode.call("reportBadBlocks", { blocks }, ONCE).catch(() => {});
}

function unreadable(path: string, position: number, faults: ReadonlyMap<Datanode, Fault>): HeddleError {
  const found = describeFaults(faults) || "the namenode knows of none that has it";
  return new HeddleError(
    "HADOOP_UNAVAILABLE",
    `No datanode can give byte ${position} of ${path}: ${found}. Check the file with \`hdfs fsck\`, and that this machine reaches the datanodes.`,
  );
}
