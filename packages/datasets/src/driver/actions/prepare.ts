import { lineageOf } from "../../plan/graph.js";
import { type Plan, planOf } from "../../plan/plan.js";
import { startsOf } from "../../plan/slices.js";
import { accountsOf } from "../memo/answers.js";
import { type Runner, readyMemoized } from "../memo/memoized.js";
import type { Action, Session } from "../session.js";
import { openVerified } from "./broadcast-join.js";
import { type Reading, read } from "./results.js";

/** Readies an action on `plan`: lists its input, and runs the jobs that find the other facts of its lineage. */
export async function prepare(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<Action> {
  signal?.throwIfAborted();
  const { lineage } = await session.planner.list(plan, signal);
  const accounts = accountsOf(lineage);
  for (const account of accounts) await account.open();
  const runner: Runner = {
    signal,
    open: (each) => open(session, each, signal),
    collect: async (each) => read(session, await open(session, each, signal), { signal }),
  };
  for (const each of lineage) if (each.operator.kind === "memoize") await readyMemoized(session, each, runner);
  const action = await open(session, plan, signal);
  return {
    ...action,
    end() {
      action.end();
      for (const account of accounts) account.report();
    },
  };
}

async function open(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<Action> {
  const { planner, pool, progress, scheduler } = session;
  scheduler.holdings.sweep();
  const { known } = await planner.list(plan);
  const bytesOn = new Map<string, number>();
  for (const { warning, splits = [] } of known.values()) {
    if (warning) progress.emit({ kind: "warning", message: warning });
    for (const { hosts = [], bytes = 1 } of splits)
      for (const host of hosts) bytesOn.set(host, (bytesOn.get(host) ?? 0) + bytes);
  }
  pool.prefer([...bytesOn].sort(([, a], [, b]) => b - a).map(([host]) => host));
  for (const each of lineageOf(plan, (each) => planner.stateOf(each).isWhole === true)) {
    if (each.operator.kind !== "zipWithIndex" || planner.stateOf(each).starts) continue;
    const counting = await openVerified(session, planOf("count", { kind: "count" }, each.inputs), signal);
    const counts = counting.stage.partitions > 1 ? await read(session, counting, { signal }) : [];
    Object.assign(planner.stateOf(each), {
      starts: startsOf(counts as number[]),
      isProvisional: counting.stage.isProvisional,
    });
  }
  return openVerified(session, plan, signal);
}

export const collect = async <T>(session: Session, plan: Plan, reading: Reading = {}): Promise<T[]> =>
  (await read(session, await prepare(session, plan, reading.signal), reading)) as T[];
