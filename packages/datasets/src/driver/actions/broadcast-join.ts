import { HeddleError } from "@heddle/base";
import { capture, HANDLE } from "@heddle/closures";
import { itself } from "../../executor/operators/pairings.js";
import { joinSightings, matchableKinds, probe, type Sighting } from "../../executor/operators/probe.js";
import { step, transform } from "../../plan/narrow.js";
import { classesOf, lineageOf, type PlanNode } from "../../plan/node.js";
import type { ShuffleOptions } from "../../plan/wide.js";
import { ByteWriter } from "../../records/columns/bytes.js";
import { writeColumn } from "../../records/columns/write-column.js";
import { canMatch, type KeyKind, noteKey, requireCommonKind } from "../../records/keys/key-kinds.js";
import { DriverAccumulator } from "../../sharing/accumulator.js";
import { Shared } from "../../sharing/shared.js";
import type { Session } from "../session.js";
import { collectWithin, take } from "./collect.js";

export interface JoinOptions extends ShuffleOptions {
  /** Sends the other dataset, which must be small, to every executor. This one keeps its partitions and order. */
  readonly broadcast?: boolean;
}

/** How much of an executor's memory the small side may take. */
const MEMORY_SHARE = 0.25;

/** The first action on the result runs an extra job, to collect `small`. */
export function broadcastJoin(session: Session, name: string, large: PlanNode, small: PlanNode): PlanNode {
  const share = MEMORY_SHARE * session.pool.memoryBytes;
  const bytes = Math.min(share, session.maxResultBytes);
  const refusal = () =>
    new HeddleError(
      "BROADCAST_TOO_LARGE",
      `The dataset that ${name}() is to broadcast needs more than ${Math.round(bytes / 2 ** 20)} MiB. Leave out ` +
        `"broadcast: true" to join by a shuffle, keep fewer fields, or raise ${bytes < share ? "maxResultSize" : "executorMemory"}.`,
    );
  const sightings = new DriverAccumulator<Sighting>({ zero: { kinds: [], exhausted: [] }, merge: joinSightings });
  session.scheduler.holdings.releaseWith(sightings, { kind: "shared", id: sightings[HANDLE]().id });
  const smallKinds: KeyKind[] = [];

  async function lateCode(signal: AbortSignal | undefined) {
    // A step that needs pairs, so that anything else is refused.
    const pairs = await collectWithin(session, step(small, "mapValues", itself, name), { bytes, refusal }, signal);
    for (const [key] of pairs as [unknown][]) noteKey(smallKinds, key);
    const out = new ByteWriter();
    writeColumn(out, pairs);
    const table = new Shared("broadcast", capture(new Uint8Array(out.written)));
    session.scheduler.holdings.releaseWith(table, { kind: "shared", id: table[HANDLE]().id });
    return [capture(table)];
  }

  async function verify(signal: AbortSignal | undefined) {
    const { kinds, exhausted } = sightings.value;
    if (canMatch(kinds, smallKinds)) return;
    // An action such as take() has seen only some of the keys.
    if (new Set(exhausted).size < large.layout.partitions) {
      const matchable = transform(step(large, "keys", undefined, name), name, matchableKinds, [smallKinds]);
      sightings.add({ kinds: await take(session, matchable, 1, { signal }), exhausted: [] });
    }
    requireCommonKind(name, sightings.value.kinds, smallKinds);
  }

  return transform(large, `broadcast ${name}`, probe, [name !== "join", sightings], {
    keepsKeys: true,
    lateCode,
    verify,
    classes: classesOf(lineageOf(small)),
    sides: [small],
  });
}
