import type { Configuration } from "../configuration/configuration.js";

export { Configuration } from "../configuration/configuration.js";

/** All that the HDFS client reads. A `*` stands for the rest of a name. */
const READ = [
  "fs.defaultFS",
  "fs.hdfs.impl",
  "fs.permissions.umask-mode",
  "hadoop.security.authentication",
  "ipc.client.connect.timeout",
  "ipc.client.connect.max.retries",
  "ipc.client.connect.retry.interval",
  "ipc.client.rpc-timeout.ms",
  "dfs.ha.namenodes.*",
  "dfs.namenode.rpc-address.*",
  "dfs.namenode.lease-hard-limit-sec",
  "dfs.replication",
  "dfs.blocksize",
  "dfs.checksum.type",
  "dfs.bytes-per-checksum",
  "dfs.encrypt.data.transfer",
  "dfs.data.transfer.protection",
  "dfs.client-write-packet-size",
  "dfs.client.socket-timeout",
  "dfs.client.use.datanode.hostname",
  "dfs.client.block.write.retries",
  "dfs.client.max.block.acquire.failures",
  "dfs.client.retry.window.base",
  "dfs.client.failover.max.attempts",
  "dfs.client.failover.sleep.base.millis",
  "dfs.client.failover.sleep.max.millis",
];

const isRead = (name: string) =>
  READ.some((known) => (known.endsWith("*") ? name.startsWith(known.slice(0, -1)) : name === known));

/** What a client on another machine needs of a site's settings. It holds no secret, not even one inside a URL. */
export function clientSettings(configuration: Configuration): Record<string, string> {
  const names = Object.keys(configuration.properties).filter(isRead);
  return Object.fromEntries(names.map((name) => [name, (configuration.get(name) ?? "").replace(/\/\/.*@/s, "//")]));
}
