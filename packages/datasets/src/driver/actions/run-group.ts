import { HeddleError } from "@heddle/base";
import { capture, HANDLE } from "@heddle/closures";
import { type GangOptions, runGang } from "@heddle/group-ops/internal/gang";
import { loadMember } from "../../executor/operators/load-member.js";
import { captureFunction } from "../../plan/narrow.js";
import { PlanNode } from "../../plan/node.js";
import { StagePlan, type Trace } from "../../plan/stages.js";
import { sharedBy } from "../../sharing/shared.js";
import type { Session } from "../session.js";
import { seat, shareOut } from "./shares.js";

export interface DatasetGroupOptions extends Omit<GangOptions, "size"> {
  /** How many members. Default: one for each of the context's executors. */
  readonly size?: number;
}

/** A stage whose every task has its executor chosen already. */
class PinnedStage extends StagePlan {
  constructor(
    last: PlanNode,
    private readonly executors: readonly string[],
  ) {
    super(last);
  }

  override trace(partition: number): Trace {
    return { ...super.trace(partition), executors: this.executors.slice(partition, partition + 1), pinned: true };
  }
}

/** One partition for each share. */
const regroup = (parent: PlanNode, shares: readonly (readonly number[])[]): PlanNode =>
  new PlanNode({
    name: "runGroup",
    parents: [parent],
    layout: () => ({
      operator: { kind: "concatenate" },
      partitions: shares.length,
      origins: (rank) => (shares[rank] ?? []).map((index) => ({ parent: 0, index })),
    }),
  });

/** The rows reach their members by an ordinary job, which so takes care of caches, shuffles and retries. */
export async function runGroupOver(
  session: Session,
  node: PlanNode,
  options: DatasetGroupOptions,
  fn: unknown,
): Promise<unknown[]> {
  const { pool, scheduler } = session;
  const member = captureFunction("runGroup", fn);
  if ([...sharedBy([member])].some((handle) => handle[HANDLE]().kind === "accumulator")) {
    throw new HeddleError("INVALID_ARGUMENT", "A member of a group cannot use an accumulator. Use group.allReduce().");
  }
  const size = options.size ?? Math.min(pool.size, pool.capacity);
  const source = await session.prepare(node, options.signal);
  // Decided once: a member that restarts from its checkpoint must find the same rows.
  let shares: number[][] | undefined;
  return runGang(
    pool,
    { ...options, size },
    {
      place(candidates) {
        const cached = Array.from({ length: source.partitions }, (_, partition) => source.trace(partition).executors);
        const holders = (partition: number) => cached[partition] ?? [];
        shares ??= shareOut(
          source.partitions,
          size,
          candidates.map(({ id }) => id),
          holders,
        );
        return seat(shares, candidates, holders);
      },
      async load(executors, group, signal) {
        const loading = new PlanNode({
          name: "runGroup",
          parents: [regroup(node, shares ?? [])],
          code: [capture(loadMember), capture(group), member],
          layout: () => ({ operator: { kind: "transform" }, partitions: size }),
        });
        await loading.resolve(pool.size);
        const stage = new PinnedStage(
          loading,
          executors.map(({ id }) => id),
        );
        const partitions = [...executors.keys()];
        await session
          .run({ stage, partitions, signal, streaming: false, begin: () => ({}), receive: () => undefined })
          .finally(() => scheduler.releaseIdleStages());
      },
    },
  );
}
