import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

export interface Passage {
  /** Which way the bytes go. They may be changed. */
  readonly isRequest: boolean;
  readonly bytes: Buffer;
  /** How many went that way before them, on this connection. */
  readonly offset: number;
}

/** With `cut`, both ends are hung up on. With `stall`, the bytes and all that follow them are lost. */
type Verdict = "cut" | "stall" | false | undefined;
export type Meddle = (passage: Passage) => Verdict | Promise<Verdict>;

/** Stands before a port of a test's own server, and shows `meddle` all that passes. */
export async function tap(port: number, meddle: Meddle, at = { host: "127.0.0.1", port: 0 }) {
  const open = new Set<Socket>();
  let connections = 0;
  async function pass(from: Socket, to: Socket, isRequest: boolean) {
    let offset = 0;
    let verdict: Verdict;
    for await (const bytes of from) {
      verdict ||= await meddle({ isRequest, bytes, offset });
      if (verdict === "cut") return;
      if (!verdict) await new Promise((resolve) => to.write(bytes, resolve));
      offset += bytes.length;
    }
  }
  const server = createServer({ noDelay: true }, async (client) => {
    const upstream = connect({ host: "127.0.0.1", port, noDelay: true });
    connections++;
    open.add(client);
    await Promise.race([pass(client, upstream, true), pass(upstream, client, false)]).catch(() => {});
    for (const socket of [client, upstream]) socket.destroy();
    open.delete(client);
  });
  await once(server.listen(at), "listening");
  onTestFinished(async () => {
    for (const socket of open) socket.destroy();
    await once(server.close(), "close");
  });
  return { port: Object(server.address()).port as number, open, connections: () => connections };
}
