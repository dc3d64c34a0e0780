import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { hostname } from "node:os";

/** This machine's address on the way to `host`, or its name if there is no way. Connecting over UDP sends nothing. */
export async function addressTowards(host: string): Promise<string> {
  const found = await lookup(host.replace(/^\[|\]$/g, "")).catch(() => undefined);
  if (!found) return hostname();
  const socket = createSocket(found.family === 6 ? "udp6" : "udp4");
  try {
    socket.connect(9, found.address);
    await once(socket, "connect");
    return socket.address().address;
  } catch {
    return hostname();
  } finally {
    socket.close();
  }
}
