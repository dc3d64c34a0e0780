import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createClient } from "@heddle/client";
import { stateFolder } from "@heddle/client/protocol";
import { onTestFinished, vi } from "vitest";
import { managerLauncher } from "../../../packages/runtime/dist/launchers/manager/launcher.js";
import { executorNode } from "../dist/executor-node.js";
import { startManager } from "../dist/server/server.js";
import { LogStore } from "../dist/worker/log-store.js";
import { runWorker } from "../dist/worker/worker.js";
import { sandbox } from "./cluster-process.js";

export const SLOT = { "memory-mb": 1024, vcores: 1 };
export const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));

/** Retries `check` until it stops throwing, and returns its value. */
export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 20 });

/** A process that has ended but has not been collected counts as gone. */
export const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());

/** A manager and workers in this process, whose containers are real processes. All of it ends with the test. */
export async function rig({ hosts = ["a"], slots = 2, command = process.execPath, ...options } = {}) {
  const { env, remove } = sandbox();
  vi.stubEnv("TMPDIR", env.TMPDIR);
  const folder = stateFolder(env.HEDDLE_STATE);
  const manager = await startManager({ port: 0, folder, ...options });
  const token = readFileSync(folder.tokens.administrator, "utf8").trim();
  const client = createClient({ cluster: manager.url, token });
  const cleanups = [];
  onTestFinished(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
    await manager.close();
    vi.unstubAllEnvs();
    remove();
  });

  async function addWorker(host, overrides = {}) {
    const controller = new AbortController();
    const joins = [];
    const ended = runWorker({
      host,
      capacity: { "memory-mb": 1024 * slots, vcores: slots },
      programs: {
        ...executorNode(SLOT, folder).programs,
        executor: () => ({ command, args: [fixture("container.mjs")] }),
      },
      logs: new LogStore(folder.logs),
      warn() {},
      findManager: () => ({ url: manager.url, token: manager.workerToken }),
      rejoinMs: 0,
      signal: controller.signal,
      onJoined: (nodeId) => joins.push(nodeId),
      ...overrides,
    }).catch((error) => error);
    const stop = () => {
      controller.abort();
      return ended;
    };
    cleanups.push(stop);
    await eventually(() => joins[0].length);
    return { joins, ended, stop };
  }

  async function submit({ name = "job", resource = SLOT, url = manager.url, ...options } = {}) {
    const heard = { lost: {}, waiting: [], draining: [], reprieved: [], failed: [] };
    const launcher = managerLauncher(url, { token, ...options });
    cleanups.push(() => launcher.stop("failed"));
    const offer = await launcher.start(
      { name, resource },
      {
        lost: (id, loss) => Object.assign(heard.lost, { [id]: loss }),
        waiting: (reason) => heard.waiting.push(reason),
        failed: (error) => heard.failed.push(error),
        draining: (id) => heard.draining.push(id),
        reprieved: (id) => heard.reprieved.push(id),
      },
    );
    const [{ id }] = await client.applications({ limit: 1 });
    const launch = (requestId, ACT = "", fields = {}) =>
      launcher.launch([{ id: requestId, env: { ACT }, resource, preferredHosts: [], ...fields }]);
    return { id, offer, heard, launcher, launch };
  }

  /** Waits until an application's container has said what it found, and returns its report with that. */
  const started = (applicationId, index = 0) =>
    eventually(async () => {
      const report = async () => (await client.containers(applicationId))[index];
      const found = JSON.parse((await client.containerLogs((await report()).id)).stdout);
      return { ...(await report()), ...found };
    });

  const workers = [];
  for (const host of hosts) workers.push(await addWorker(host));
  const scratchFolders = () => readdirSync(env.TMPDIR);
  return { env, folder, manager, token, client, workers, addWorker, submit, started, scratchFolders };
}
