import type { IncomingHttpHeaders } from "node:http";

/**
 * Whether a request may come from a web page elsewhere: directly (its Origin), or through a name that its owner
 * points at loopback (its Host). Any port is allowed, so that the manager can be reached through a tunnel.
 */
export function isForeign({ host = "", origin }: IncomingHttpHeaders): boolean {
  const isLoopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);
  return !isLoopback || (origin !== undefined && origin !== `http://${host}`);
}
