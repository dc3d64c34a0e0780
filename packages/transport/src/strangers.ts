import type { Server, Socket } from "node:net";
import { HANDSHAKE_TIMEOUT_MS } from "./handshake.js";

/** Over TLS a request's socket is not the one that was accepted, but it has the same two ends. */
const endsOf = ({ localAddress, remoteAddress, remotePort }: Socket) =>
  `${localAddress} ${remoteAddress} ${remotePort}`;

export interface Strangers {
  /** Lets a connection stay, once it has proved a secret. */
  admit(socket: Socket): void;
  cutAll(): void;
}

/** Cuts every connection to a server that has not been admitted in time, however slowly it keeps sending. */
export function watchStrangers(server: Server): Strangers {
  const waiting = new Map<string, { readonly socket: Socket; readonly timer: NodeJS.Timeout }>();
  const forget = (ends: string) => {
    clearTimeout(waiting.get(ends)?.timer);
    waiting.delete(ends);
  };
  server.on("connection", (socket) => {
    const ends = endsOf(socket);
    const isWaiting = () => waiting.get(ends)?.socket === socket;
    // What arrived while this process was busy is read first.
    const timer = setTimeout(() => setImmediate(() => isWaiting() && socket.destroy()), HANDSHAKE_TIMEOUT_MS).unref();
    waiting.set(ends, { socket, timer });
    socket.once("close", () => isWaiting() && forget(ends));
  });
  return {
    admit: (socket) => forget(endsOf(socket)),
    cutAll() {
      for (const { socket } of waiting.values()) socket.destroy();
    },
  };
}
