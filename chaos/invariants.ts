import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { SeparateCluster } from "../apps/cluster/test/separate-cluster.js";
import { processesOf } from "./processes.js";

/** Each worker has room for this many containers. */
const SLOTS = 2;
const CLEAN_UP_MS = 30_000;

/** Counts real processes, not what the manager believes. */
export function checkNothingIsGrantedTwice({ env, workers }: SeparateCluster): void {
  const containers = processesOf(env.HEDDLE_STATE).filter(({ command }) => /container-(executor|driver)/.test(command));
  for (const { child, nodeId } of workers) {
    const own = containers.filter(({ parent }) => parent === child.pid);
    assert.ok(own.length <= SLOTS, `${nodeId} runs ${own.length} containers, and has room for ${SLOTS}.`);
  }
}

/** Call once all jobs and faults have ended. */
export async function checkNothingIsLeft(cluster: SeparateCluster, workerCount: number): Promise<void> {
  const { client, env, manager, workers } = cluster;
  const parts = new Set([manager, ...workers].map(({ child }) => child.pid));
  const leftovers = async () => ({
    processes: processesOf(env.HEDDLE_STATE)
      .filter(({ pid, command }) => !parts.has(pid) && !command.includes("reaper"))
      .map(({ pid, command }) => `${pid} ${command}`),
    scratch: readdirSync(env.TMPDIR).filter((name) => name.startsWith("heddle-")),
    applications: (await client.applications({ finalStatus: "UNDEFINED" })).map(({ id }) => id),
    nodes: (await client.nodes({ states: ["RUNNING", "DECOMMISSIONING"] })).map(({ usedMemoryMB }) => usedMemoryMB),
  });
  const clean = { processes: [], scratch: [], applications: [], nodes: Array(workerCount).fill(0) };
  for (const deadline = Date.now() + CLEAN_UP_MS; ; await sleep(200)) {
    try {
      return assert.deepEqual(await leftovers(), clean);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
