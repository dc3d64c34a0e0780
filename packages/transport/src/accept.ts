import { type EventEmitter, once } from "node:events";
import type { IncomingMessage, RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { type AddressInfo, isIP, type Socket } from "node:net";
import { Channel } from "./channel.js";
import { isLoopback, serverTls } from "./encryption.js";
import { DEFAULT_MAX_MESSAGE_BYTES, HANDSHAKE_MAX_BYTES, VERSION, VERSION_HEADER } from "./handshake.js";
import { isSameSecret, tokenOf } from "./secret.js";
import { watchStrangers } from "./strangers.js";
import { WebSocketServer } from "./ws.js";

// From Node 22 on, an import of it also loads `fetch`, whose WebAssembly reserves more addresses than YARN allows.
const { createServer, STATUS_CODES } = process.getBuiltinModule("node:http");

export interface AcceptOptions<Peer> {
  /** Says who holds this token, or `undefined` to refuse. No message is read from a refused connection. */
  authenticate(token: string, request: IncomingMessage): Peer | undefined;
  onChannel(channel: Channel, peer: Peer): void;
  /** A larger message ends the connection. Default: 1 GiB. */
  readonly maxMessageBytes?: number;
  /** A path whose upgrades are left to another listener. */
  readonly except?: string;
}

/** Takes over the WebSocket upgrades of an HTTP server. Returns a function that cuts every channel it accepted. */
export function acceptChannels<Peer>(server: EventEmitter, options: AcceptOptions<Peer>): () => void {
  const maxPayload = options.maxMessageBytes ?? DEFAULT_MAX_MESSAGE_BYTES;
  const sockets = new WebSocketServer({ noServer: true, perMessageDeflate: false, maxPayload });
  server.on("upgrade", (request: IncomingMessage, socket: Socket, head: Buffer) => {
    if (options.except !== undefined && request.url === options.except) return;
    const refuse = (status: number, headers = "") => {
      socket.on("error", () => {});
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}Connection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    };
    // Only browsers send an Origin, and no web page has business here.
    if (request.headers.origin !== undefined) return refuse(403);
    const token = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const peer = token === undefined ? undefined : options.authenticate(token, request);
    if (peer === undefined) return refuse(401);
    if (request.headers[VERSION_HEADER] !== VERSION) return refuse(426, `${VERSION_HEADER}: ${VERSION}\r\n`);
    sockets.handleUpgrade(request, socket, head, (ws) => options.onChannel(new Channel(ws, socket), peer));
  });
  return () => {
    for (const ws of sockets.clients) ws.terminate();
  };
}

export interface ListenOptions<Peer> extends Omit<AcceptOptions<Peer>, "authenticate"> {
  /** What callers must prove. Unless both hosts are loopback, it is also the key that encrypts every connection. */
  readonly secret: string;
  /** Says who a caller that has proved the secret is, or `undefined` to refuse. */
  identify(request: IncomingMessage): Peer | undefined;
  /** The address to bind. Default: loopback. */
  readonly host?: string;
  /** Default: a free one. */
  readonly port?: number;
  /** The name or address in `url`, where others know this machine by another than `host`. */
  readonly advertisedHost?: string;
}

export interface Listener {
  readonly url: string;
  /** Stops listening and cuts every channel. */
  close(): void;
}

/** Accepts the channels of `dialPeer` on a port of its own. The listening socket alone does not keep the process alive. */
export async function listen<Peer>(options: ListenOptions<Peer>): Promise<Listener> {
  const { host = "127.0.0.1", advertisedHost = host, secret } = options;
  const isPlain = isLoopback(host) && isLoopback(advertisedHost);
  const limits = { maxHeaderSize: HANDSHAKE_MAX_BYTES };
  const refuse: RequestListener = (_, response) => response.writeHead(401, { connection: "close" }).end();
  const server = isPlain
    ? createServer(limits, refuse)
    : createTlsServer({ ...limits, noDelay: true, ...serverTls(secret) }, refuse);
  // A web page reaches a port through a name that its owner points at this machine. Others may know an outer address by any.
  const names = ["localhost", host, advertisedHost].map((name) => name.toLowerCase());
  const takesAnyName = options.advertisedHost === undefined && !isLoopback(host);
  const isOwn = (authority = "") => {
    const name = authority.toLowerCase().replace(/^\[|\]?:\d+$|\]$/g, "");
    return takesAnyName || isIP(name) !== 0 || names.includes(name);
  };
  const strangers = watchStrangers(server);
  // An upgrade is either proved or refused on the spot.
  server.on("upgrade", (request) => strangers.admit(request.socket));
  // A stranger who connects and says nothing must not keep the process alive. A channel does, until told otherwise.
  server.on("connection", (socket: Socket) => socket.unref());
  const cutChannels = acceptChannels(server, {
    ...options,
    authenticate: (token, request) =>
      isOwn(request.headers.host) && isSameSecret(token, tokenOf(secret)) ? options.identify(request) : undefined,
    onChannel(channel, peer) {
      channel.keepAlive(true);
      options.onChannel(channel, peer);
    },
  });
  await once(server.listen(options.port ?? 0, host), "listening");
  server.unref();
  const { port } = server.address() as AddressInfo;
  return {
    // Only an IPv6 address has a colon, and isIPv6() takes milliseconds to compile its pattern.
    url: `${isPlain ? "ws" : "wss"}://${advertisedHost.includes(":") ? `[${advertisedHost}]` : advertisedHost}:${port}`,
    close() {
      cutChannels();
      server.close().closeAllConnections();
      strangers.cutAll();
    },
  };
}
