import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { markup } from "../../packages/base/src/escapes.js";
import { freePorts } from "../ports.js";

/** One that is `undefined` is left out, so that Hadoop's default holds. */
export type Properties = Record<string, string | number | boolean | undefined>;

const MANAGER = "yarn.resourcemanager";
const CAPACITY = "yarn.scheduler.capacity";
const PREEMPTION = `${MANAGER}.monitor.capacity.preemption`;
const SERVICES = ["", "scheduler.", "resource-tracker.", "admin.", "webapp."];

/** Where YARN's defaults would have a test wait. */
export const HASTE: Properties = {
  [`${MANAGER}.nodemanagers.heartbeat-interval-ms`]: 100,
  [`${MANAGER}.connect.retry-interval.ms`]: 100,
  [`${MANAGER}.work-preserving-recovery.scheduling-wait-ms`]: 500,
  [`${MANAGER}.reservation-system.planfollower.time-step`]: 200,
  [`${PREEMPTION}.monitoring_interval`]: 200,
  [`${PREEMPTION}.max_wait_before_kill`]: 5000,
  [`${PREEMPTION}.total_preemption_per_round`]: 1,
  [`${PREEMPTION}.natural_termination_factor`]: 1,
  "yarn.nodemanager.container-monitor.interval-ms": 250,
  "ipc.client.connect.retry.interval": 100,
};

/** Preemption, and four queues of 4 GiB that may each grow to the whole cluster. `root.booked` takes reservations. */
export const SHARED_QUEUES: Properties = {
  [`${MANAGER}.scheduler.monitor.enable`]: true,
  [`${MANAGER}.reservation-system.enable`]: true,
  [`${CAPACITY}.maximum-am-resource-percent`]: 1,
  [`${CAPACITY}.root.queues`]: "default,etl,urgent,booked",
  [`${CAPACITY}.root.booked.reservable`]: true,
  ...Object.fromEntries(
    ["default", "etl", "urgent", "booked"].flatMap((queue) => [
      [`${CAPACITY}.root.${queue}.capacity`, 25],
      [`${CAPACITY}.root.${queue}.user-limit-factor`, 4],
    ]),
  ),
};

/** A site on loopback that keeps its state in `home`. `ids` are those of a pair of managers, or one that is empty. */
export async function siteProperties(home: string, ids: readonly string[]): Promise<Properties> {
  const keys = ids.flatMap((id) => SERVICES.map((service) => `${MANAGER}.${service}address${id && `.${id}`}`));
  const ports = await freePorts(keys.length);
  return {
    ...Object.fromEntries(keys.map((key, at) => [key, `127.0.0.1:${ports[at]}`])),
    ...(ids.length > 1 && {
      [`${MANAGER}.ha.enabled`]: true,
      [`${MANAGER}.ha.rm-ids`]: ids.join(),
      [`${MANAGER}.ha.automatic-failover.enabled`]: false,
      [`${MANAGER}.cluster-id`]: "test",
    }),
    ...HASTE,
    [`${MANAGER}.recovery.enabled`]: true,
    [`${MANAGER}.fs.state-store.uri`]: `file://${home}/state`,
    [`${CAPACITY}.root.queues`]: "default",
    [`${CAPACITY}.root.default.capacity`]: 100,
    "hadoop.tmp.dir": `${home}/tmp`,
    "yarn.node-attribute.fs-store.root-dir": `file://${home}/attributes`,
    // Otherwise Hadoop 3.4.2 leaves both memory checks to cgroups, even where it uses none.
    "yarn.nodemanager.resource.memory.enforced": false,
    // A test machine's disk may well be nine tenths full.
    "yarn.nodemanager.disk-health-checker.enable": false,
  };
}

const FILES = { "capacity-scheduler": `${CAPACITY}.`, "yarn-site": "yarn.", "hdfs-site": "dfs.", "core-site": "" };

/** Writes each property to the file where a site would have it. */
export function writeSite(folder: string, properties: Properties): string {
  mkdirSync(folder, { recursive: true });
  const fileOf = (name: string) => Object.entries(FILES).find(([, prefix]) => name.startsWith(prefix))?.[0];
  for (const file of Object.keys(FILES)) {
    const elements = Object.entries(properties)
      .filter(([name, value]) => value !== undefined && fileOf(name) === file)
      .map(([name, value]) => `  <property><name>${name}</name><value>${markup(`${value}`)}</value></property>\n`);
    writeFileSync(join(folder, `${file}.xml`), `<configuration>\n${elements.join("")}</configuration>\n`);
  }
  return folder;
}
