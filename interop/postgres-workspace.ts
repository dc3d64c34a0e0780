import { once } from "node:events";
import { createServer, connect as dial } from "node:net";
import { afterAll, onTestFinished } from "vitest";
import { startPostgres } from "./postgres.js";

/** A server for all the tests of a file, and the questions that they ask of it. */
export async function sharedPostgres() {
  const server = await startPostgres();
  afterAll(server.stop);
  const { sql } = server;
  /** The first column of each row. */
  const column = async (text, values) => (await sql(text, values)).map((row) => Object.values(row)[0]);
  return {
    ...server,
    column,
    count: async (table) => Number((await column(`SELECT count(*) FROM ${table}`))[0]),
    staging: () => column("SELECT relname FROM pg_class WHERE relname ~ 'heddle'"),
    /** The URL of a new user, who may have so many connections. */
    async user(name, limit = -1) {
      await sql(`CREATE USER ${name} PASSWORD '${server.password}' CONNECTION LIMIT ${limit}`);
      return server.url.replace("heddle", name);
    },
  };
}

/**
 * Stands before a test's own server. `meddle` sees what each client sends, and may have it `drop`ped, or passed on with
 * its answer lost, or may `freeze` all connections.
 */
export async function tcpRelay({ url, port }, meddle) {
  const sockets = new Set();
  let isFrozen = false;
  const server = createServer((client) => {
    const upstream = dial(port, "127.0.0.1");
    for (const socket of [client, upstream]) sockets.add(socket.on("error", () => {}));
    let isCut = false;
    client.on("data", (chunk) => {
      const action = meddle(chunk.toString("latin1"));
      isFrozen ||= action === "freeze";
      isCut ||= action === "drop" || action === "lose";
      if (!isFrozen && action !== "drop") upstream.write(chunk);
      if (isCut) client.destroy();
    });
    upstream.on("data", (chunk) => isFrozen || client.write(chunk));
    // The server is not told that a connection was cut.
    client.on("close", () => isCut || upstream.destroy());
    upstream.on("close", () => isFrozen || client.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return url.replace(`:${port}/`, `:${server.address().port}/`);
}
