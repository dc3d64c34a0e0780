import type { CapacityConfig } from "@heddle/capacity-config";
import type { StateFolder } from "@heddle/client/protocol";
import { Site, type SiteOptions } from "./access/site.js";
import { acceptSockets } from "./access/sockets.js";
import { Tokens } from "./access/tokens.js";
import { Cluster } from "./cluster.js";
import { addDashboard } from "./dashboard/dashboard.js";
import { serveDriver } from "./driver-session.js";
import type { Retention } from "./history.js";
import { createHttpServer, listen } from "./http-server.js";
import { Ledger } from "./reservations/ledger.js";
import { addRoutes } from "./routes/routes.js";
import { checkUnclaimed, claim, loadTokens } from "./state-claim.js";
import { Store } from "./store.js";
import { serveWorker } from "./worker-session.js";

const RETENTION: Retention = { applications: 1000, containersPerApplication: 200, nodes: 100 };

export interface ManagerOptions {
  /** 0 picks a free one. */
  readonly port: number;
  readonly folder: StateFolder;
  readonly address?: SiteOptions;
  /** Without one there is one queue, `default`. */
  readonly config?: CapacityConfig | undefined;
  /** How long a driver or a worker may be silent. */
  readonly leaseMs?: number;
  readonly retention?: Retention;
  /** How many workers are about to be started as its children. */
  readonly children?: number;
}

export interface Manager {
  readonly url: string;
  readonly workerToken: string;
  /** What a client must trust, if it serves TLS. */
  readonly ca: string | undefined;
  /** A new link that opens the dashboard as the administrator. */
  dashboardLink(): string;
  /**
   * Ends every connection, and gives up the state folder. Applications are left to the next manager, except that
   * `end-running`, the default, ends those that run or whose driver waits.
   */
  close(manner?: "end-running" | "leave-running"): Promise<void>;
}

export async function startManager(options: ManagerOptions): Promise<Manager> {
  const { port, folder, leaseMs = 20_000, retention = RETENTION } = options;
  const site = new Site(options.address);
  await checkUnclaimed(folder);
  const stored = loadTokens(folder);
  const store = new Store(folder.store);
  const cluster = await Cluster.open(store, { config: options.config, retention, leaseMs });
  const ledger = new Ledger(cluster, store);
  const tokens = new Tokens(stored.administrator, store, (id) => cluster.scheduler.applications.get(id)?.user);
  cluster.masters.tokenOf = (id) => tokens.ofApplication(id);
  const server = createHttpServer(site, tokens, cluster);
  await addRoutes(server, cluster, ledger, tokens);
  const links = addDashboard(server, tokens, cluster, ledger);

  const closeSockets = acceptSockets(server, tokens, {
    driver: (channel, holder) => serveDriver(channel, holder, { cluster, ledger, tokens, site }),
    worker: (channel) => serveWorker(channel, cluster),
  });

  async function stopServing(manner = "end-running"): Promise<void> {
    ledger.close();
    for (const { id, state } of manner === "end-running" ? [...cluster.scheduler.applications.values()] : []) {
      if (state === "ACCEPTED" && cluster.history.applications.get(id)?.managed) continue;
      cluster.terminate(id, "MANAGER_STOPPED", { status: "KILLED", diagnostics: "Its manager was stopped." });
    }
    // While the port is open, no other manager takes the folder.
    await cluster.close();
    const closing = server.close();
    await closeSockets();
    await closing;
    await store.close();
  }

  let giveUpFolder = () => {};
  try {
    const url = await listen(server, port);
    const ca = site.tls?.cert;
    giveUpFolder = await claim(folder, url, stored, ca);
    await cluster.start(options.children ?? 0);
    return {
      url,
      ca,
      workerToken: tokens.ofLocalWorkers,
      dashboardLink: () => url + links.issue(stored.administrator),
      close: (manner) => stopServing(manner).finally(giveUpFolder),
    };
  } catch (error) {
    await stopServing("leave-running").finally(giveUpFolder);
    throw error;
  }
}
