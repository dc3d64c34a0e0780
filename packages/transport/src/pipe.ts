// One-way byte streams on bare TCP, for payloads that should land in their final array without a copy. Node reads into
// a caller's buffer only on sockets that it dialled, so the reader dials the writer.

import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { HeddleError } from "@heddle/base";
import { VERSION } from "./handshake.js";
import { watchStrangers } from "./strangers.js";

const CLAIM_BYTES = 20;
const PROOF_BYTES = 32;
/** When the kernel starts to check that a silent peer's machine is still there. A busy process passes that check. */
const KEEP_ALIVE_MS = 5000;

export interface PipeAddress {
  readonly host: string;
  readonly port: number;
}

/** Where a pipe's bytes go. */
export interface PipeReader {
  /** The space for the next read. It is asked for straight after the read before. */
  space(): Uint8Array;
  /** `count` bytes have arrived in that space. Returning false pauses the pipe. */
  filled(count: number): boolean;
  ended(): void;
}

export interface Inlet {
  resume(): void;
  destroy(): void;
}

export interface Outlet {
  /** The parts are not copied. `done` is called once they are no longer needed, whether or not they arrived. */
  write(parts: readonly Uint8Array[], done?: () => void): void;
  /** Resolves when what was written has left, or never can. */
  end(): Promise<void>;
  destroy(): void;
}

export interface PipeListener {
  readonly address: PipeAddress;
  /** Stops listening, and cuts connections that have not proved the secret. Outlets stay open. */
  close(): void;
}

const proof = (secret: string, role: "reader" | "writer", claim: Uint8Array): Buffer =>
  createHmac("sha256", secret).update(`${VERSION} ${role}`).update(claim).digest();

function outletOf(socket: Socket): Outlet {
  const closed = new Promise<void>((resolve) => socket.once("close", () => resolve()));
  return {
    write(parts, done) {
      const last = parts.length - 1;
      if (last > 0) socket.cork();
      for (const [at, part] of parts.entries()) socket.write(part, at === last ? done : undefined);
      if (last > 0) socket.uncork();
    },
    end() {
      socket.destroySoon();
      return closed;
    },
    destroy: () => void socket.destroy(),
  };
}

/** Listens on a free port of `host`, and gives `onOutlet` each reader that proves `secret`, with the number it claims. */
export async function listenForPipes(
  { host, secret }: { readonly host: string; readonly secret: string },
  onOutlet: (reader: number, outlet: Outlet) => void,
): Promise<PipeListener> {
  const server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }, (socket) => {
    let hello = Buffer.alloc(0);
    socket.on("error", () => {});
    socket.on("data", (chunk) => {
      hello = Buffer.concat([hello, chunk]);
      if (hello.length < CLAIM_BYTES + PROOF_BYTES) return;
      const [claim, given] = [hello.subarray(0, CLAIM_BYTES), hello.subarray(CLAIM_BYTES)];
      if (given.length > PROOF_BYTES || !timingSafeEqual(given, proof(secret, "reader", claim))) {
        socket.destroy();
        return;
      }
      strangers.admit(socket);
      socket.write(proof(secret, "writer", claim));
      onOutlet(claim.readUInt32LE(), outletOf(socket));
    });
  });
  const strangers = watchStrangers(server);
  await once(server.listen(0, host), "listening");
  return {
    address: { host, port: (server.address() as AddressInfo).port },
    close() {
      server.close();
      strangers.cutAll();
    },
  };
}

/** Dials a writer as reader number `id`. `opened` resolves, and `reader` is used, once both have proved `secret`. */
export function dialPipe(
  { host, port }: PipeAddress,
  { secret, id }: { readonly secret: string; readonly id: number },
  reader: PipeReader,
): Inlet & { readonly opened: Promise<void> } {
  const claim = randomBytes(CLAIM_BYTES);
  claim.writeUInt32LE(id);
  const answer = Buffer.alloc(PROOF_BYTES);
  let answered = 0;
  let proven = false;
  const socket = connect({
    host,
    port,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
    onread: {
      buffer: () => (proven ? reader.space() : answer.subarray(answered % PROOF_BYTES)),
      callback(count) {
        if (proven) return reader.filled(count);
        answered += count;
        if (answered < PROOF_BYTES) return true;
        proven = timingSafeEqual(answer, proof(secret, "writer", claim));
        if (proven) socket.emit("proven");
        else socket.destroy();
        return true;
      },
    },
  });
  socket.write(Buffer.concat([claim, proof(secret, "reader", claim)]));
  const opened = new Promise<void>((resolve, reject) => {
    socket.once("proven", resolve).on("error", (cause) => {
      reject(new HeddleError("UNREACHABLE", `Cannot connect to ${host}:${port}: ${cause.message}.`, { cause }));
    });
    socket.once("close", () => {
      if (proven) reader.ended();
      else reject(new HeddleError("UNAUTHORIZED", `${host}:${port} did not prove the secret.`));
    });
  });
  return { opened, resume: () => void socket.resume(), destroy: () => void socket.destroy() };
}
