import { type CapacityConfig, CapacityConfigError, checkRefresh, withDynamicQueues } from "@heddle/capacity-config";
import type { Fault, Refusal } from "../events.js";
import type { QueueTree } from "./tree.js";

const FAULTS_NAMED = 10;
const REFUSED = "REFRESH_REFUSED";

export interface Refreshed {
  readonly config: CapacityConfig;
  readonly stopped: ReadonlySet<string>;
}

/** What the queues become under `next`, or why they must stay. With `builtIn`, the present ones came from no file. */
export function planRefresh(queues: QueueTree, next: CapacityConfig, builtIn: boolean): Refreshed | Refusal {
  const stopped = new Set(queues.stopped);
  // Nobody asked for this queue, so nobody should have to stop it before replacing it.
  if (builtIn && next.queues.get("root.default")?.kind !== "leaf") stopped.add("root.default");
  const refresh = checkRefresh(queues.config, next, { cluster: queues.cluster, stopped });
  const faults: Fault[] = refresh.diagnostics
    .filter(({ severity }) => severity === "error")
    .filter(({ code }) => !(builtIn && code === "REFRESH_CHANGES_PARENT_KIND"));

  let config = next;
  try {
    const inUse = queues.dynamicLeaves.filter((path) => queues.all.get(path)?.applications);
    if (inUse.length > 0) config = withDynamicQueues(next, inUse);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    faults.push(inUseFault(error.message, "It still has applications: wait for them to end."));
  }
  for (const { path, settings, applications } of queues.all.values()) {
    // A dynamic one that cannot be made again has been reported.
    if (settings.dynamic && config === next) continue;
    if (settings.kind !== "leaf" || applications === 0 || config.queues.get(path)?.kind === "leaf") continue;
    faults.push(
      inUseFault(`${path} still has applications, so it must stay a leaf.`, "Wait for them to end, or kill them."),
    );
  }
  return faults.length === 0 ? { config, stopped: refresh.stopped } : refreshRefusal(faults);
}

/** A fault that lies in what is running, and not in the file. */
export const inUseFault = (message: string, remedy: string): Fault => ({
  code: REFUSED,
  severity: "error",
  message,
  remedy,
});

export function refreshRefusal(faults: readonly Fault[]): Refusal {
  const named = faults
    .slice(0, FAULTS_NAMED)
    .map(({ code, message, remedy }) => `${message} ${remedy}${code === REFUSED ? "" : ` (${code})`}`);
  const more = faults.length > FAULTS_NAMED ? ` There are ${faults.length - FAULTS_NAMED} more faults.` : "";
  return { code: REFUSED, message: `The queues are unchanged. ${named.join(" ")}${more}`, faults };
}
