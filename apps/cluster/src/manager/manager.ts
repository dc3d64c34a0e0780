import type { CapacityConfig } from "@heddle/capacity-config";
import { SOCKET_PATHS, type StateFolder } from "@heddle/client/protocol";
import { acceptChannels, type Channel } from "@heddle/transport";
import type { FastifyInstance } from "fastify";
import { ClusterError } from "../error.js";
import { isForeign, Tokens } from "./access.js";
import { Cluster } from "./cluster.js";
import { serveDriver } from "./driver-session.js";
import type { Retention } from "./history.js";
import { createHttpServer } from "./http-server.js";
import { Ledger } from "./reservations/ledger.js";
import { addReservationRoutes } from "./reservations/routes.js";
import { addRoutes } from "./routes.js";
import { checkUnclaimed, claim, loadTokens } from "./state-claim.js";
import { Store } from "./store.js";
import { serveWorker } from "./worker-session.js";

const RETENTION: Retention = { applications: 1000, containersPerApplication: 200, nodes: 100 };
const MAX_MESSAGE_BYTES = 4 * 2 ** 20;

export interface ManagerOptions {
  /** 0 picks a free one. */
  readonly port: number;
  readonly folder: StateFolder;
  /** Without one there is one queue, `default`. */
  readonly config?: CapacityConfig | undefined;
  /** How long a driver or a worker may be silent. */
  readonly leaseMs?: number;
  readonly retention?: Retention;
}

export interface Manager {
  readonly url: string;
  readonly workerToken: string;
  /** Ends every application and connection, and gives up the state folder. */
  close(): Promise<void>;
}

export async function startManager(options: ManagerOptions): Promise<Manager> {
  const { port, folder, leaseMs = 20_000, retention = RETENTION } = options;
  await checkUnclaimed(folder);
  const stored = loadTokens(folder);
  const tokens = new Tokens(stored);
  const store = new Store(folder.store);
  const cluster = new Cluster(retention, options.config);
  const ledger = new Ledger(cluster, store);
  const server = createHttpServer(tokens);
  addRoutes(server, cluster);
  addReservationRoutes(server, cluster, ledger);

  const channels = new Set<Channel>();
  const cutChannels = acceptChannels(server.server, {
    maxMessageBytes: MAX_MESSAGE_BYTES,
    authenticate(token, { url, headers }) {
      const role = isForeign(headers) ? undefined : tokens.identify(token)?.role;
      if (url === SOCKET_PATHS.driver && role === "administrator") return "driver";
      if (url === SOCKET_PATHS.worker && (role === "worker" || role === "administrator")) return "worker";
      return undefined;
    },
    onChannel(channel, peer) {
      channels.add(channel);
      void channel.closed.then(() => channels.delete(channel));
      if (peer === "driver") serveDriver(channel, cluster, ledger, tokens, leaseMs);
      else serveWorker(channel, cluster, leaseMs);
    },
  });

  async function stopServing(): Promise<void> {
    ledger.close();
    const closing = server.close();
    for (const id of [...cluster.scheduler.applications.keys()]) {
      cluster.terminate(id, "MANAGER_STOPPED", { status: "KILLED", diagnostics: "Its manager was stopped." });
    }
    await Promise.all([...channels].map((channel) => channel.close()));
    cutChannels();
    cluster.close();
    await closing;
    await store.close();
  }

  try {
    const url = await listen(server, port);
    const giveUpFolder = await claim(folder, url, stored);
    return { url, workerToken: stored.worker, close: () => stopServing().finally(giveUpFolder) };
  } catch (error) {
    await stopServing();
    throw error;
  }
}

function listen(server: FastifyInstance, port: number): Promise<string> {
  return server.listen({ host: "127.0.0.1", port }).catch((cause: NodeJS.ErrnoException) => {
    const remedy = "choose another with --port (0 picks a free one).";
    throw cause.code === "EADDRINUSE"
      ? new ClusterError("PORT_IN_USE", `Port ${port} is in use. Stop what is using it, or ${remedy}`, { cause })
      : new ClusterError("CANNOT_LISTEN", `Cannot listen on port ${port} (${cause.code}): ${remedy}`, { cause });
  });
}
