// A user's container must not be able to read the administrator's token, or its worker's.
import type { Application } from "@heddle/scheduler";
import type { ApplicationEntry } from "../state/history.js";
import type { State } from "../state/state.js";

export const confinedUserOf = (entry: ApplicationEntry | undefined): string | undefined =>
  entry?.isConfined ? entry.application.user : undefined;

/** Why a user's application is refused, if it could be placed on a worker that cannot confine it. */
export function refuseExposed({ history }: State, { partition }: Pick<Application, "partition">) {
  for (const { node, state, exposure } of history.nodes.values()) {
    if (!exposure || state !== "RUNNING" || node.label !== partition) continue;
    const message = `A user's containers could read the cluster's secrets on the worker ${node.id}: ${exposure}`;
    return { code: "WORKER_UNSAFE", message };
  }
  return undefined;
}
