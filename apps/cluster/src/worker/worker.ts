import { setTimeout as sleep } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import type { Endpoint } from "@heddle/client/protocol";
import { Containers } from "./containers.js";
import { joinAsNode, type Membership, type NodeOptions, type NodeSession } from "./node-session.js";

const REJOIN_INTERVAL_MS = 500;

export interface WorkerOptions extends NodeOptions {
  /** Called for each attempt to join, since a manager that has restarted may have another address or token. */
  findManager(): Endpoint;
  /** How long to keep trying once the manager is lost. Containers run on meanwhile. */
  readonly rejoinMs: number;
  /** Makes the worker leave the cluster. */
  readonly signal: AbortSignal;
  onJoined(nodeId: string, url: string): void;
}

/** Works until stopped or drained. Rejects if it cannot join, or loses the manager for good. No container outlives it. */
export async function runWorker(options: WorkerOptions): Promise<"stopped" | "drained"> {
  const { signal } = options;
  const containers = new Containers(options);
  try {
    let session: NodeSession | undefined = await join(options, containers, undefined);
    while (session) {
      if (signal.aborted) session.leave();
      signal.addEventListener("abort", session.leave);
      const end = await session.ended;
      signal.removeEventListener("abort", session.leave);
      if (end === "drained") return end;
      session = await rejoin(options, containers, session.membership);
    }
    return "stopped";
  } finally {
    await containers.close();
  }
}

async function join(options: WorkerOptions, containers: Containers, former: Membership | undefined) {
  const endpoint = options.findManager();
  // Containers that no manager counts must be gone before their room is offered.
  if (!former) await containers.abandon();
  const session = await joinAsNode(endpoint, options, containers, former);
  options.onJoined(session.membership.nodeId, endpoint.url);
  return session;
}

/** Resolves with undefined if the worker is told to stop. */
async function rejoin(
  options: WorkerOptions,
  containers: Containers,
  last: Membership,
): Promise<NodeSession | undefined> {
  const { signal, rejoinMs } = options;
  let former: Membership | undefined = last;
  const deadline = performance.now() + rejoinMs;
  for (let attempt = 1; ; attempt++) {
    await sleep(REJOIN_INTERVAL_MS, undefined, { signal }).catch(() => {});
    if (signal.aborted) return undefined;
    if (attempt === 1) options.warn("Lost the manager. Trying to join again.");
    try {
      return await join(options, containers, former);
    } catch (cause) {
      const { code, message } = Object(cause);
      if (code === "UNAUTHORIZED") throw cause;
      if (code === "NODE_GIVEN_UP") {
        options.warn(`${message} Ending them, and joining as a new node.`);
        former = undefined;
      } else if (performance.now() >= deadline) {
        throw new HeddleError("MANAGER_LOST", `The manager did not come back in ${rejoinMs / 1000} s. ${message}`, {
          cause,
        });
      }
    }
  }
}
