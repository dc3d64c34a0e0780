import { Worker } from "node:worker_threads";
import type { Endpoint } from "./endpoint.js";

/** A lease is renewed this many times within its length, so that a few late renewals do not end it. */
export const RENEWALS_PER_LEASE = 5;

/** How long drivers and workers go on without their manager, so that it can be restarted. */
export const OUTAGE_MS = 60_000;

export interface Lease {
  /** With the application's own token. */
  readonly endpoint: Endpoint;
  readonly applicationId: string;
  readonly intervalMs: number;
  readonly attempts: number;
}

/**
 * Renews an application's lease from a thread of its own, so that a driver busy in synchronous code keeps it.
 * Calls `onLost` if no renewal succeeds for `outageMs`. Returns a function that stops. Keeps no process alive.
 */
export function holdLease(
  manager: Endpoint,
  {
    applicationId,
    token,
    leaseMs,
  }: { readonly applicationId: string; readonly token: string; readonly leaseMs: number },
  outageMs: number,
  onLost: (cause: Error) => void,
): () => void {
  const workerData: Lease = {
    endpoint: { ...manager, token },
    applicationId,
    intervalMs: leaseMs / RENEWALS_PER_LEASE,
    attempts: Math.ceil((RENEWALS_PER_LEASE * Math.max(outageMs, leaseMs)) / leaseMs),
  };
  // Without the driver's flags and NODE_OPTIONS, so that its loaders and preloads do not run a second time.
  const thread = new Worker(new URL("./lease.entry.js", import.meta.url), { workerData, execArgv: [], env: {} });
  thread.on("error", onLost).unref();
  return () => void thread.terminate();
}
