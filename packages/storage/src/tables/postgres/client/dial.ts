// Reaching a server, and telling one that is busy from one that has gone silent.
import { connect } from "node:net";
import { retry, watchdog } from "@heddle/base";
import pg from "pg";
import { type Errand, stateOf } from "./failure.js";
import type { Server, Tls } from "./server.js";

/** The server has no connection to spare, or is starting. */
const WORTH_WAITING = ["53300", "57P03"];
const SSL_REQUEST = Buffer.from("0000000804d2162f", "hex");

/** For the catalogs. The driver's own parsers are global, and so the program may have changed them. */
const PARSERS: Readonly<Record<number, (text: string) => unknown>> = {
  ...{ 16: (text: string) => text === "t", 114: JSON.parse },
  ...{ 21: Number, 23: Number, 26: Number, 701: Number },
};
const types = { getTypeParser: (oid: number) => PARSERS[oid] ?? String } as pg.CustomTypesConfig;

const silence = ({ patienceMs }: Server) => new Error(`it has not answered for ${patienceMs / 1000} s`);

const sslOf = ({ verifies, ca, cert, key }: Tls) => ({
  ...{ ca, cert, key, rejectUnauthorized: verifies !== "nothing" },
  ...(verifies === "issuer" && { checkServerIdentity: () => undefined }),
});

/** The driver binds a login to its channel where it can, and otherwise goes on without. */
function requireBinding({ connection }: pg.Client, tls: Tls | undefined): void {
  let [isOffered, isProven] = [false, false];
  const unless = (isMet: boolean) => isMet || connection.stream.destroy(new Error("it does not offer channel binding"));
  connection.on("authenticationSASL", ({ mechanisms }) => {
    isOffered = tls !== undefined && mechanisms.includes("SCRAM-SHA-256-PLUS");
    unless(isOffered);
  });
  connection.on("authenticationSASLFinal", () => (isProven = isOffered));
  for (const event of ["authenticationCleartextPassword", "authenticationMD5Password", "authenticationOk"])
    connection.on(event, () => unless(isProven));
}

async function logIn({ server, signal }: Errand, tls: Tls | undefined): Promise<pg.Client> {
  signal?.throwIfAborted();
  const { host, port, login, channelBinding, patienceMs } = server;
  const enableChannelBinding = channelBinding !== "disable";
  const network = { host, port, keepAlive: true, keepAliveInitialDelayMillis: patienceMs };
  const client = new pg.Client({ ...network, ...login, ssl: tls ? sslOf(tls) : false, enableChannelBinding, types });
  // Whatever breaks a connection also fails its next statement.
  client.on("error", () => {});
  if (channelBinding === "require") requireBinding(client, tls);
  const giveUp = () => client.connection.stream.destroy(silence(server));
  const guard = watchdog(patienceMs, giveUp);
  signal?.addEventListener("abort", giveUp);
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  } finally {
    guard.stop();
    signal?.removeEventListener("abort", giveUp);
  }
}

export function dial(errand: Errand): Promise<pg.Client> {
  const { server, signal } = errand;
  const attempt = () =>
    logIn(errand, server.tls).catch((error) => {
      if (server.tls?.isOptional && /does not support SSL/.test(error?.message)) return logIn(errand, undefined);
      throw error;
    });
  const when = (error: unknown) => WORTH_WAITING.includes(stateOf(error) ?? "");
  return retry(attempt, { firstMs: 50, longestMs: 1000, jitter: true, withinMs: 3 * server.patienceMs, when, signal });
}

/**
 * A statement may take hours, so a long wait proves nothing. The server is then asked whether it offers TLS, which it
 * answers without starting a session. Returns the function that ends the watch.
 */
export function watchServer(server: Server, onSilence: (error: Error) => void): () => void {
  let stop: () => void;
  const wait = () => {
    stop = watchdog(server.patienceMs, knock).stop;
  };
  function knock() {
    const { host, port, patienceMs } = server;
    const socket = connect(host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port });
    const guard = watchdog(patienceMs, () => onSilence(silence(server)));
    const answered = () => {
      stop();
      wait();
    };
    stop = () => {
      guard.stop();
      socket.off("close", answered).destroy();
    };
    // Even a refusal is a sign of life.
    socket.on("error", () => {}).on("data", () => socket.destroy());
    socket.on("close", answered).write(SSL_REQUEST);
  }
  wait();
  return () => stop();
}
