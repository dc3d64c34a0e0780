import { rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { killProcessesIn, processesIn, startJava } from "../hadoop/java.js";
import { type Properties, siteProperties, writeSite } from "./yarn-site.js";

export { SHARED_QUEUES } from "./yarn-site.js";

export interface YarnOptions {
  /** For the daemons and their clients, in any of the site files. */
  readonly properties?: Properties;
  /** Whether there are two ResourceManagers, `rm1` and `rm2`. */
  readonly ha?: boolean;
  /** A NodeManager of 8 GiB and 8 vcores runs on each. */
  readonly hosts?: readonly string[];
}

export type Yarn = Awaited<ReturnType<typeof startYarn>>;

const LOGGING = `log4j.rootLogger=INFO,file
log4j.appender.file=org.apache.log4j.FileAppender
log4j.appender.file.File=yarn.log
log4j.appender.file.layout=org.apache.log4j.PatternLayout
log4j.appender.file.layout.ConversionPattern=%d{ABSOLUTE} %p %c{1}: %m%n
`;

/** The REST API leaves an empty list out, and gives some lists of one as that one. */
const listOf = <T>(value: T | T[] | undefined) => [value ?? []].flat();

/** Starts a real YARN on loopback, in one JVM, and waits for its nodes. */
export async function startYarn({ properties, ha = false, hosts = ["127.0.0.2", "127.0.0.3"] }: YarnOptions = {}) {
  // A node's id is the name of its address, and some resolvers call all of loopback "localhost".
  const java = startJava("MiniYarn", [], "daemons", ["-Djdk.net.hosts.file=hosts"]);
  const { home } = java;
  writeFileSync(join(home, "hosts"), `127.0.0.1 localhost ${hostname()}\n`);
  writeFileSync(join(home, "log4j.properties"), LOGGING);
  const ids = ha ? ["rm1", "rm2"] : [""];
  const site = { ...(await siteProperties(home, ids)), ...properties };
  writeSite(home, site);
  const living = new Set(hosts);
  let folders = 0;

  async function ask(command: string, argument = ""): Promise<void> {
    java.send(`${command} ${argument}`);
    const error = await java.nextLine();
    if (error) throw new Error(`YARN could not ${command}: ${error.replaceAll("\t", "\n")}`);
  }

  const url = () => `http://${site[`yarn.resourcemanager.webapp.address${ha ? `.${ids[0]}` : ""}`]}`;

  /** Calls the REST API, at a path under /ws/v1/cluster. */
  async function rest(path: string, method = "GET", body?: unknown) {
    const headers = { accept: "application/json", "content-type": "application/json", connection: "close" };
    const reply = await fetch(`${url()}/ws/v1/cluster/${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path} gave ${reply.status}: ${text}`);
    return text === "" ? undefined : JSON.parse(text);
  }

  async function nodesRegistered(): Promise<void> {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
      const running: { nodeHostName: string }[] = (await rest("nodes?states=RUNNING")).nodes?.node ?? [];
      if ([...living].every((host) => running.some(({ nodeHostName }) => nodeHostName === host))) return;
    }
    throw new Error("The NodeManagers did not register.");
  }

  async function restartManager(whileDown?: () => unknown): Promise<void> {
    await ask("stopManager");
    try {
      await whileDown?.();
    } finally {
      await ask("startManager", ids[0]);
      await nodesRegistered();
    }
  }

  try {
    await ask("startManager", ids[0]);
    for (const host of hosts) await ask("startNode", host);
    await nodesRegistered();
  } catch (error) {
    await java.stop();
    throw error;
  }

  const confDirWith = (more: Properties) => writeSite(join(home, `conf-${folders++}`), { ...site, ...more });
  return {
    properties: site as Readonly<Properties>,
    confDir: confDirWith({}),
    /** Makes another HADOOP_CONF_DIR, with properties that only its clients have. */
    confDirWith,
    /** The daemons' own log. */
    log: join(home, "yarn.log"),
    nodes: hosts.map((host) => ({ host, localDir: join(home, host, "local"), logDir: join(home, host, "log") })),
    /** The ids of the processes that run in containers. */
    processes: (host?: string) => (host ? [host] : hosts).flatMap((each) => processesIn(join(home, each))),
    /** That of the active manager's web server. */
    url,
    rest,
    apps: async (query = "") => listOf((await rest(`apps?${query}`)).apps?.app),
    /** Those that an application holds now. */
    async containers(application: string) {
      const attempts = `apps/${application}/appattempts`;
      const [attempt] = (await rest(attempts)).appAttempts.appAttempt;
      return listOf((await rest(`${attempts}/${attempt.appAttemptId}/containers`))?.container);
    },
    reservations: async (queue = "root.booked") =>
      listOf((await rest(`reservation/list?queue=${queue}&include-resource-allocations=true`))?.reservations),
    /** The manager stays down until `whileDown` has settled. Containers live on. */
    restartManager,
    /** Stops the active manager of a pair, and makes the other active. */
    failover: (whileDown?: () => unknown) =>
      restartManager(() => {
        ids.reverse();
        return whileDown?.();
      }),
    /** Restarts the manager without its state, as if recovery were off. */
    forget: () => restartManager(() => rmSync(join(home, "state"), { recursive: true })),
    /** Makes new keys for the tokens of masters, nodes and containers. The old ones hold until `activateKeys`. */
    rollKeys: () => ask("rollKeys"),
    activateKeys: () => ask("activateKeys"),
    async refreshQueues(changes: Properties): Promise<void> {
      writeSite(home, Object.assign(site, changes));
      await ask("refreshQueues");
    },
    /** A node and its containers die without a word to the manager. */
    async killNode(host: string): Promise<void> {
      living.delete(host);
      await ask("silenceNode", host);
      await killProcessesIn(join(home, host));
      await ask("stopNode", host);
    },
    async startNode(host: string): Promise<void> {
      living.add(host);
      await ask("startNode", host);
      await nodesRegistered();
    },
    stop: java.stop,
  };
}
