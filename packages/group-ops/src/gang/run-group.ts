import { capture, prepare } from "@heddle/closures";
import { Pool, type PoolOptions } from "@heddle/runtime";
import { invalid, requireFunction } from "../error.js";
import type { Member } from "../group.js";
import { registerGroupCode } from "../own-code.js";
import { SERVICE } from "../service-reference.js";
import { settle } from "../settings.js";
import { type GangOptions, runGang } from "./run-gang.js";

export interface RunGroupOptions extends GangOptions, Omit<PoolOptions, "executors" | "minExecutors" | "parallelism"> {}

/**
 * Runs `member` in `size` processes at once, and returns their results in rank order. The function travels with the
 * variables that it uses. If the script has a context open on the same cluster, the group runs on its executors.
 */
export function runGroup<Result>(
  options: RunGroupOptions & { readonly elastic?: false },
  member: Member<Result>,
): Promise<Result[]>;
/** A member that an elastic group has lost has no result. */
export function runGroup<Result>(options: RunGroupOptions, member: Member<Result>): Promise<(Result | undefined)[]>;
export async function runGroup(options: RunGroupOptions, member: Member<unknown>): Promise<unknown[]> {
  const { size } = settle(options);
  requireFunction("runGroup", member);
  registerGroupCode();
  // It is ready when it returns, so the function is captured as it is at the line of the call.
  const prepared = prepare();
  prepared.catch(() => {});
  const code = capture(member, { label: "the function given to runGroup()" });
  await prepared;
  if (code.handles.length > 0) {
    throw invalid("The function given to runGroup() uses a broadcast or an accumulator. Use a plain variable instead.");
  }
  const shared = Pool.find(options);
  const pool = shared ?? (await Pool.open(options, { empty: true, service: SERVICE }));
  if (!shared) pool.observe({ waiting: (reason) => console.error(`heddle: waiting for ${size} executors: ${reason}`) });
  let outcome: "succeeded" | "failed" = "failed";
  try {
    const results = await runGang(pool, options, {
      code,
      place: (candidates) => candidates.slice(0, size),
      load: (executors) => Promise.all(executors.map((executor) => executor.providePackages(code.packages))),
    });
    outcome = "succeeded";
    return results;
  } finally {
    if (!shared) await pool.close(outcome);
  }
}
