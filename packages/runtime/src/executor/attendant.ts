import { copyFile, decodeAddress, HEARTBEAT_INTERVAL_MS, heartbeat } from "../protocol.js";
import type { Ticket } from "../ticket.js";
import { dialDriver } from "./dial-driver.js";
import { Peers } from "./peers.js";
import { copyScratchFile, serveScratchFiles } from "./scratch-files.js";

export interface Attendance {
  readonly filesUrl: string;
  /** Resolves when the driver has gone or has given this executor up. */
  readonly dismissed: Promise<void>;
}

/**
 * Does what must not wait for a task, which may compute for minutes on end: heartbeats, and serving and taking files.
 * `wasFree` says whether the tasks' thread has run its timers since it was last called.
 */
export async function attend(ticket: Ticket, scratch: string, wasFree = () => false): Promise<Attendance> {
  const driver = await dialDriver(ticket);
  driver.keepAlive(false);
  // Peers can reach the address from which the driver was reached, and it is loopback whenever the driver's is.
  const files = await serveScratchFiles(scratch, ticket.token, driver.localAddress);
  const peers = new Peers(ticket.token);
  driver.serve(copyFile, async (request, { signal }) => {
    await copyScratchFile(scratch, request, (range) => {
      signal.throwIfAborted();
      return peers.read(decodeAddress(request.from), range);
    });
    return { url: files.url, scratch };
  });
  const beat = () => driver.notify(heartbeat, { wasFree: wasFree() });
  const timer = setInterval(beat, HEARTBEAT_INTERVAL_MS).unref();
  beat();
  const dismissed = driver.closed.then(() => {
    clearInterval(timer);
    files.close();
    peers.close();
  });
  return { filesUrl: files.url, dismissed };
}
