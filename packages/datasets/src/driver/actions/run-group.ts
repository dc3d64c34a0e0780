import { HeddleError } from "@heddle/base";
import { HANDLE } from "@heddle/closures";
import { type GangOptions, runGang } from "@heddle/group-ops/internal/gang";
import type { Callable, Code } from "../../plan/operators.js";
import { extend, type Plan } from "../../plan/plan.js";
import { sharedBy } from "../../sharing/shared.js";
import type { Session } from "../session.js";
import { prepare } from "./prepare.js";
import { seat, shareOut } from "./shares.js";

export interface DatasetGroupOptions extends Omit<GangOptions, "size"> {
  /** How many members. Default: one for each executor that the context may have. */
  readonly size?: number;
}

/** The rows reach their members by an ordinary job, which so takes care of caches, shuffles and retries. */
export async function runGroupOver(
  session: Session,
  plan: Plan,
  options: DatasetGroupOptions,
  member: Code<Callable>,
): Promise<unknown[]> {
  const { pool } = session;
  if ([...sharedBy([member])].some((handle) => handle[HANDLE]().kind === "accumulator")) {
    throw new HeddleError("INVALID_ARGUMENT", "A member of a group cannot use an accumulator. Use group.allReduce().");
  }
  const size = options.size ?? Math.min(await pool.capacity(), pool.size);
  const { stage: source } = await prepare(session, plan, options.signal);
  // Decided once: a member that restarts from its checkpoint must find the same rows.
  let shares: number[][] | undefined;
  return runGang(
    pool,
    { ...options, size },
    {
      place(candidates) {
        const cached = Array.from({ length: source.partitions }, (_, partition) => source.trace(partition).executors);
        const [ids, holders] = [candidates.map(({ id }) => id), (partition: number) => cached[partition] ?? []];
        shares ??= shareOut(source.partitions, size, ids, holders);
        return seat(shares, candidates, holders);
      },
      async load(executors, group, signal) {
        const dealt = extend(plan, "runGroup", { kind: "shareOut", shares: shares ?? [] });
        const loading = await prepare(
          session,
          extend(dealt, "runGroup", { kind: "loadMember", group, member }),
          signal,
        );
        loading.stage.pins = executors.map(({ id }) => id);
        await loading.run({ partitions: [...executors.keys()], signal }).finally(loading.end);
      },
    },
  );
}
