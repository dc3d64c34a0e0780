import { type CapacityConfig, parseConfig } from "@heddle/capacity-config";
import type { StateFolder } from "@heddle/client/protocol";
import { Manager, type ManagerOptions, readRecords, standingQueues } from "@heddle/manager";
import { VERSION } from "@heddle/transport";
import { CollectedLogs } from "./collected-logs.js";
import { addDashboard } from "./dashboard/dashboard.js";
import { FEED_PATH } from "./dashboard/feed.js";
import { Host } from "./host.js";
import { createHttpServer, listen } from "./http-server.js";
import { createApi } from "./routes/api.js";
import { addApplicationRoutes } from "./routes/applications.js";
import { addBackupRoute } from "./routes/backup.js";
import { addClusterRoutes } from "./routes/cluster.js";
import { addLogRoutes } from "./routes/container-logs.js";
import { addMonitoringRoutes } from "./routes/monitoring.js";
import { addQueueRoutes } from "./routes/queues.js";
import { addReservationRoutes } from "./routes/reservations.js";
import { addScheduleRoutes } from "./routes/schedules.js";
import { addSubmissionRoutes } from "./routes/submit.js";
import { addTokenRoutes } from "./routes/tokens.js";
import { addUsageRoute } from "./routes/usage.js";
import { watchScheduleGroups } from "./schedule-groups.js";
import { Site, type SiteOptions } from "./site.js";
import { acceptSockets } from "./sockets/sockets.js";
import { checkUnclaimed, claim, loadToken } from "./state-claim.js";
import { Store } from "./store.js";
import { hashOf, Tokens } from "./tokens.js";

export interface ServerOptions extends Omit<ManagerOptions, "fileHash" | "version"> {
  /** 0 picks a free one. */
  readonly port: number;
  readonly folder: StateFolder;
  readonly address?: SiteOptions;
}

const hashOfQueues = ({ properties }: CapacityConfig): string =>
  hashOf(JSON.stringify(Array.from(properties, ([name, { value }]) => `${name}=${value}`).sort()));

async function restore(store: Store, options: ManagerOptions): Promise<Host> {
  try {
    const records = readRecords(store.read(), store.path, store);
    const fileHash = options.config && hashOfQueues(options.config);
    const text = standingQueues(records, fileHash);
    const config = text === undefined ? options.config : await parseConfig(text);
    return new Host(new Manager(records, { ...options, config, fileHash, version: VERSION }, Date.now()), store);
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function startManager({ port, folder, address, ...options }: ServerOptions) {
  const site = new Site(address);
  await checkUnclaimed(folder);
  const administrator = loadToken(folder);
  const host = await restore(new Store(folder.store), options);
  const tokens = new Tokens(administrator, host.state);
  const logs = new CollectedLogs(host);
  const server = createHttpServer(site, tokens, host.state);
  const api = await createApi(server);
  addMonitoringRoutes(api, host);
  addClusterRoutes(api, host);
  addQueueRoutes(api, host);
  addApplicationRoutes(api, host);
  addLogRoutes(api, host, logs);
  addUsageRoute(api, host);
  addSubmissionRoutes(api, host);
  addReservationRoutes(api, host);
  addScheduleRoutes(api, host);
  addTokenRoutes(api, host);
  addBackupRoute(api, host);
  const links = addDashboard(server, tokens, host.state);
  const closeSockets = acceptSockets(server, host, tokens, logs, FEED_PATH, [
    folder.tokens.administrator,
    folder.store,
  ]);
  const stopWatchingGroups = watchScheduleGroups(host);
  let giveUpFolder = () => {};

  /** Applications are left to the next manager, except that `end-running` ends those that run or whose driver waits. */
  async function close(manner: "end-running" | "leave-running" = "end-running"): Promise<void> {
    stopWatchingGroups();
    // While the port is open, no other manager takes the folder.
    await host.close(manner === "end-running");
    await Promise.all([server.close(), closeSockets(), logs.close()])
      .then(() => host.store.close())
      .finally(giveUpFolder);
  }

  try {
    const [url, ca] = [await listen(server, port), site.tls?.cert];
    giveUpFolder = await claim(folder, url, administrator, ca);
    await host.open();
    logs.tidy();
    const dashboardLink = () => url + links.issue(administrator);
    return { url, ca, workerToken: tokens.ofLocalWorkers, dashboardLink, close };
  } catch (error) {
    await close("leave-running");
    throw error;
  }
}
