import { setTimeout as sleep } from "node:timers/promises";
import type { Endpoint } from "@heddle/client/protocol";
import { ClusterError } from "../error.js";
import { joinAsNode, type NodeOptions, type NodeSession } from "./node-session.js";

const REJOIN_INTERVAL_MS = 500;

export interface WorkerOptions extends NodeOptions {
  /** Called for each attempt to join, since a manager that has restarted may have another address or token. */
  findManager(): Endpoint;
  /** How long to keep trying once the manager is lost. */
  readonly rejoinMs: number;
  /** Makes the worker leave the cluster. */
  readonly signal: AbortSignal;
  onJoined(nodeId: string, url: string): void;
}

/** Works until told to stop. Rejects if it cannot join, or loses the manager for good. No container outlives it. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { signal } = options;
  let session: NodeSession | undefined = await join(options);
  while (session) {
    if (signal.aborted) session.leave();
    signal.addEventListener("abort", session.leave);
    await session.ended;
    signal.removeEventListener("abort", session.leave);
    session = await rejoin(options);
  }
}

async function join(options: WorkerOptions): Promise<NodeSession> {
  const endpoint = options.findManager();
  const session = await joinAsNode(endpoint, options);
  options.onJoined(session.nodeId, endpoint.url);
  return session;
}

/** Resolves with undefined if the worker is told to stop. */
async function rejoin(options: WorkerOptions): Promise<NodeSession | undefined> {
  const { signal, rejoinMs } = options;
  const deadline = performance.now() + rejoinMs;
  for (let attempt = 1; ; attempt++) {
    await sleep(REJOIN_INTERVAL_MS, undefined, { signal }).catch(() => {});
    if (signal.aborted) return undefined;
    if (attempt === 1) options.warn("Lost the manager, and ended this worker's containers. Trying to join again.");
    try {
      return await join(options);
    } catch (cause) {
      if (performance.now() < deadline) continue;
      const last = cause instanceof Error ? cause.message : cause;
      throw new ClusterError("MANAGER_LOST", `The manager did not come back in ${rejoinMs / 1000} s. ${last}`, {
        cause,
      });
    }
  }
}
