import { capture, HANDLE } from "@heddle/runtime";
import { collectWithin } from "../actions/collect.js";
import { ByteWriter } from "../columns/bytes.js";
import { writeColumn } from "../columns/write-column.js";
import { DatasetError } from "../error.js";
import { classesOf, lineageOf, type PlanNode } from "../plan/node.js";
import type { Session } from "../session.js";
import { Shared } from "../sharing/shared.js";
import { step, transform } from "./narrow.js";
import { itself } from "./pairings.js";
import { probe } from "./probe.js";
import type { ShuffleOptions } from "./wide.js";

export interface JoinOptions extends ShuffleOptions {
  /** Sends the other dataset, which must be small, to every executor. This one keeps its partitions and order. */
  readonly broadcast?: boolean;
}

/** How much of an executor's memory the small side may take. */
const MEMORY_SHARE = 0.25;

/** The first action on the result runs an extra job, to collect `small`. */
export function broadcastJoin(session: Session, name: string, large: PlanNode, small: PlanNode): PlanNode {
  if (name !== "join" && name !== "leftOuterJoin") {
    const message = `${name}() cannot broadcast. Only join() and leftOuterJoin() can, with the small dataset as their argument.`;
    throw new DatasetError("INVALID_ARGUMENT", message);
  }
  const share = MEMORY_SHARE * session.pool.memoryBytes;
  const bytes = Math.min(share, session.maxResultBytes);
  const refusal = () =>
    new DatasetError(
      "BROADCAST_TOO_LARGE",
      `The dataset that ${name}() is to broadcast needs more than ${Math.round(bytes / 2 ** 20)} MiB. Leave out ` +
        `"broadcast: true" to join by a shuffle, keep fewer fields, or raise ${bytes < share ? "maxResultSize" : "executorMemory"}.`,
    );
  async function lateCode(signal: AbortSignal | undefined) {
    const out = new ByteWriter();
    // A step that needs pairs, so that anything else is refused.
    writeColumn(out, await collectWithin(session, step(small, "mapValues", itself, name), { bytes, refusal }, signal));
    const table = new Shared("broadcast", capture(new Uint8Array(out.written)));
    session.scheduler.holdings.releaseWith(table, { kind: "shared", id: table[HANDLE]().id });
    return [capture(table)];
  }
  const classes = classesOf(lineageOf(small));
  return transform(large, `broadcast ${name}`, probe, [name !== "join"], {
    keepsKeys: true,
    lateCode,
    classes,
    sides: [small],
  });
}
