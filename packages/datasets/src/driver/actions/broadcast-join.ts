// The driver's half of a broadcast join.
import { HeddleError } from "@heddle/base";
import { capture } from "@heddle/closures";
import { joinSightings, type Sighting } from "../../executor/operators/probe.js";
import { classesOf, extend, PAIRS, type Plan } from "../../plan/plan.js";
import { ByteWriter } from "../../records/columns/bytes.js";
import { writeColumn } from "../../records/columns/write-column.js";
import { canMatch, type KeyKind, noteKey, requireCommonKind } from "../../records/keys/key-kinds.js";
import { DriverAccumulator } from "../../sharing/accumulator.js";
import { Shared } from "../../sharing/shared.js";
import type { Action, Session } from "../session.js";
import { read } from "./results.js";

/** How much of an executor's memory the small side may take. */
const MEMORY_SHARE = 0.25;

/** Of each join whose small side has been collected: its kinds of key, and those that tasks have met on the other. */
const keysOf = new WeakMap<Plan, { readonly small: KeyKind[]; readonly large: DriverAccumulator<Sighting> }>();

export async function collectSmallSide(session: Session, join: Plan, signal: AbortSignal | undefined): Promise<void> {
  if (keysOf.has(join)) return;
  const [, small] = join.inputs as [Plan, Plan];
  const share = MEMORY_SHARE * session.pool.memoryBytes;
  const bytes = Math.min(share, session.maxResultBytes);
  const refusal = () =>
    new HeddleError(
      "BROADCAST_TOO_LARGE",
      `The dataset that ${join.name}() is to broadcast needs more than ${Math.round(bytes / 2 ** 20)} MiB. Leave out ` +
        `"broadcast: true" to join by a shuffle, keep fewer fields, or raise ${bytes < share ? "maxResultSize" : "executorMemory"}.`,
    );
  const collecting = await openVerified(session, extend(small, join.name, PAIRS));
  const pairs = await read(session, collecting, { limit: { bytes, refusal }, signal });
  // Another action may have got there first.
  if (keysOf.has(join)) return;
  const kinds: KeyKind[] = [];
  for (const [key] of pairs as [unknown][]) noteKey(kinds, key);
  const out = new ByteWriter();
  writeColumn(out, pairs);
  const table = new Shared("broadcast", capture(new Uint8Array(out.written)));
  const large = new DriverAccumulator<Sighting>({ zero: { kinds: [], exhausted: [] }, merge: joinSightings });
  for (const shared of [table, large]) session.scheduler.holdings.track(shared);
  keysOf.set(join, { small: kinds, large });
  session.planner.stateOf(join).small = { table: capture(table), sightings: capture(large), classes: classesOf(small) };
}

/** Refuses a join in which no key of the large side could match. */
async function verify(session: Session, join: Plan, signal: AbortSignal | undefined): Promise<void> {
  const keys = keysOf.get(join);
  if (!keys || canMatch(keys.large.value.kinds, keys.small)) return;
  const { name } = join;
  const matchable = extend(
    join.inputs[0] as Plan,
    name,
    { kind: "keys" },
    { kind: "matchableKinds", kinds: keys.small },
  );
  const search = await openVerified(session, matchable);
  // An action such as take() has seen only some of the keys.
  if (new Set(keys.large.value.exhausted).size < search.stage.partitions)
    keys.large.add({ kinds: await read(session, search, { count: 1, signal }), exhausted: [] });
  requireCommonKind(name, keys.large.value.kinds, keys.small);
}

/** An action each of whose jobs fails if what it found shows a broadcast join's result to be wrong. */
export async function openVerified(session: Session, plan: Plan): Promise<Action> {
  const action = await session.open(plan);
  const joins = action.lineage.filter(({ operator }) => operator.kind === "broadcastJoin");
  return {
    ...action,
    async run(request) {
      await action.run(request);
      for (const join of joins) await verify(session, join, request.signal);
    },
  };
}
