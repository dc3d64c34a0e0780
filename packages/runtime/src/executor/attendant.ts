import { HEARTBEAT_INTERVAL_MS, heartbeat } from "../protocol.js";
import type { Ticket } from "../ticket.js";
import { dialDriver } from "./dial-driver.js";
import { serveScratchFiles } from "./scratch-files.js";

export interface Attendance {
  readonly filesUrl: string;
  /** Resolves when the driver has gone or has given this executor up. */
  readonly dismissed: Promise<void>;
}

/**
 * Does what must not wait for a task, which may compute for minutes on end: heartbeats, and serving files to peers.
 * `wasFree` says whether the tasks' thread has run its timers since it was last called.
 */
export async function attend(ticket: Ticket, scratch: string, wasFree = () => false): Promise<Attendance> {
  const driver = await dialDriver(ticket);
  driver.keepAlive(false);
  // Peers can reach the address from which the driver was reached, and it is loopback whenever the driver's is.
  const files = await serveScratchFiles(scratch, ticket.token, driver.localAddress);
  const timer = setInterval(() => driver.notify(heartbeat, { wasFree: wasFree() }), HEARTBEAT_INTERVAL_MS).unref();
  const dismissed = driver.closed.then(() => {
    clearInterval(timer);
    files.close();
  });
  return { filesUrl: files.url, dismissed };
}
