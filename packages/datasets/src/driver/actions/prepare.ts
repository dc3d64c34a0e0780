import { type Plan, planOf } from "../../plan/plan.js";
import { startsOf } from "../../plan/slices.js";
import type { Action, Session } from "../session.js";
import { openVerified } from "./broadcast-join.js";
import { type Reading, read } from "./results.js";

/** Readies an action on `plan`: lists its input, and runs the jobs that find the other facts of its lineage. */
export async function prepare(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<Action> {
  const { planner, pool, progress, scheduler } = session;
  signal?.throwIfAborted();
  scheduler.holdings.sweep();
  const { known, lineage } = await planner.list(plan);
  const bytesOn = new Map<string, number>();
  for (const { warning, splits = [] } of known.values()) {
    if (warning) progress.emit({ kind: "warning", message: warning });
    for (const { hosts = [], bytes = 1 } of splits)
      for (const host of hosts) bytesOn.set(host, (bytesOn.get(host) ?? 0) + bytes);
  }
  pool.prefer([...bytesOn].sort(([, a], [, b]) => b - a).map(([host]) => host));
  for (const each of lineage) {
    if (each.operator.kind !== "zipWithIndex" || planner.stateOf(each).starts) continue;
    const counting = await openVerified(session, planOf("count", { kind: "count" }, each.inputs), signal);
    const counts = counting.stage.partitions > 1 ? await read(session, counting, { signal }) : [];
    planner.stateOf(each).starts = startsOf(counts as number[]);
  }
  return openVerified(session, plan, signal);
}

export const collect = async <T>(session: Session, plan: Plan, reading: Reading = {}): Promise<T[]> =>
  (await read(session, await prepare(session, plan, reading.signal), reading)) as T[];
