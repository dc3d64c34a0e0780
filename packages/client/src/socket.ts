import type { HeddleError } from "@heddle/base";
import { type Channel, dial } from "@heddle/transport";
import type { Endpoint } from "./endpoint.js";
import { unauthorized, unreachable } from "./error.js";

export const SOCKET_PATHS = { driver: "/api/v1/sockets/driver", worker: "/api/v1/sockets/worker" } as const;

/** A manager that has restarted may first wait 10 s for its workers. */
const GREETING_TIMEOUT_MS = 20_000;

/** Connects to the manager and runs `greet`, the first call. If that fails or takes too long, nothing is left open. */
export async function joinManager<Reply>(
  { url, token, ca }: Endpoint,
  role: keyof typeof SOCKET_PATHS,
  greet: (channel: Channel) => Promise<Reply>,
): Promise<{ channel: Channel; reply: Reply }> {
  const channel = await dial(url + SOCKET_PATHS[role], { token, ca }).catch((error: HeddleError) => {
    if (error.code === "UNAUTHORIZED") throw unauthorized(url);
    if (error.code === "VERSION_MISMATCH") throw error;
    throw unreachable(url, error.cause instanceof Error ? error.cause : error);
  });
  const timer = setTimeout(() => channel.destroy(`the manager at ${url} did not answer`), GREETING_TIMEOUT_MS);
  try {
    return { channel, reply: await greet(channel) };
  } catch (error) {
    channel.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
