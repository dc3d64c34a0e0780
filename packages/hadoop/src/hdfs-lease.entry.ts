import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import type { Renewal } from "./hdfs-lease.js";

const { properties, authority, user, clientName, intervalMs, openFiles }: Renewal = workerData;

async function untilDue(): Promise<void> {
  do await sleep(intervalMs);
  while (Atomics.load(openFiles, 0) === 0);
}

// Most jobs end before the first renewal, and never pay for loading the client here.
await untilDue();
const { Configuration } = await import("./configuration/configuration.js");
const { Namenode } = await import("./hdfs/namenode.js");
const { ONCE } = await import("./rpc/client.js");
const namenode = new Namenode(new Configuration(properties), authority, user);

for (; ; await untilDue()) {
  // The writer's own calls find out whether the namenode is away, or the lease lost.
  await namenode.call("renewLease", { clientName }, ONCE).catch(() => {});
}
