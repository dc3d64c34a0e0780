// The driver's half of a broadcast join.
import { HeddleError } from "@heddle/base";
import { extend, type Plan } from "../../plan/plan.js";
import { canMatch, joinKinds, type KeyKind, requireCommonKind } from "../../records/keys/key-kinds.js";
import type { SmallSide } from "../planner.js";
import type { Action, Session } from "../session.js";
import { read } from "./results.js";

/** How much of an executor's memory a side may take that was asked to be broadcast. */
const MEMORY_SHARE = 0.25;
/** Any other is broadcast up to this. The size of its values does not count, since that depends on what is pruned. */
const SMALL = { records: 2 ** 18, keyBytes: 2 ** 24 };

/** Of a join that broadcasts: its small side's kinds of key, and those that tasks have met on the other. */
interface Keys {
  readonly side: number;
  readonly small: readonly KeyKind[];
  large: readonly KeyKind[];
  /** The large side's partitions that have been read to their end. */
  readonly exhausted: Set<number>;
}

const keysOf = new WeakMap<Plan, Keys>();

function limitOf({ pool, maxResultBytes }: Session, { name }: Plan) {
  const share = MEMORY_SHARE * pool.memoryBytes;
  const bytes = Math.min(share, maxResultBytes);
  const message =
    `The dataset that ${name}() is to broadcast needs more than ${Math.round(bytes / 2 ** 20)} MiB. Leave out ` +
    `"broadcast: true" to join by a shuffle, keep fewer fields, or raise ${bytes < share ? "maxResultSize" : "executorMemory"}.`;
  return { bytes, message };
}

/** It holds for good, so that every action gives the records in the same order. */
function decide(session: Session, { join, side, run }: SmallSide): void {
  const state = session.planner.stateOf(join);
  // Another action may have got there first.
  if (state.broadcast || state.isTooLarge) return;
  const { records, keyBytes, bytes, keyKinds } = run.written;
  if (state.limit && bytes > state.limit.bytes) throw new HeddleError("BROADCAST_TOO_LARGE", state.limit.message);
  state.isTooLarge = !state.limit && (records > SMALL.records || keyBytes > SMALL.keyBytes);
  if (state.isTooLarge) return;
  keysOf.set(join, { side, small: keyKinds, large: [], exhausted: new Set() });
  state.broadcast = { kinds: keyKinds };
}

/** Runs the side of each join that may be broadcast, and settles whether it is. */
async function settleJoins(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<void> {
  const { planner } = session;
  const facts = await planner.list(plan);
  const joins = facts.lineage.filter(({ operator }) => operator.kind === "broadcastJoin" || operator.kind === "join");
  for (const join of joins)
    if (join.operator.kind === "broadcastJoin") planner.stateOf(join).limit ??= limitOf(session, join);
  while (joins.length > 0) {
    const sides = planner.smallSidesOf(plan, facts);
    if (sides.length === 0) return;
    await session.write(
      sides.map(({ run }) => run),
      facts.lineage,
      signal,
    );
    for (const side of sides) decide(session, side);
  }
}

function noteSightings({ stage, lineage }: Action): void {
  for (const { join, partition, kinds, isWhole } of stage.withAncestors().flatMap((run) => run.sightings.splice(0))) {
    const keys = keysOf.get(lineage.find(({ id }) => id === join) as Plan) as Keys;
    keys.large = joinKinds(keys.large, kinds);
    if (isWhole) keys.exhausted.add(partition);
  }
}

/** Refuses a join in which no key of the large side could match. */
async function verify(session: Session, join: Plan, signal: AbortSignal | undefined): Promise<void> {
  const keys = keysOf.get(join);
  if (!keys || canMatch(keys.large, keys.small)) return;
  const [{ name }, large] = [join, join.inputs[1 - keys.side] as Plan];
  const matchable = extend(large, name, { kind: "keys" }, { kind: "matchableKinds", kinds: keys.small });
  const search = await openVerified(session, matchable, signal);
  // An action such as take() has seen only some of the keys.
  if (keys.exhausted.size < search.stage.partitions)
    keys.large = joinKinds(keys.large, await read(session, search, { count: 1, signal }));
  const [left, right] = keys.side === 0 ? [keys.small, keys.large] : [keys.large, keys.small];
  requireCommonKind(name, left, right);
}

/** An action each of whose jobs fails if what it found shows a broadcast join's result to be wrong. */
export async function openVerified(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<Action> {
  await settleJoins(session, plan, signal);
  const action = await session.open(plan);
  return {
    ...action,
    async run(request) {
      await action.run(request).finally(() => noteSightings(action));
      for (const each of action.lineage) if (keysOf.has(each)) await verify(session, each, request.signal);
    },
  };
}
