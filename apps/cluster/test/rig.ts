import { execFile, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createClient } from "@heddle/client";
import { stateFolder } from "@heddle/client/protocol";
import { onTestFinished, vi } from "vitest";
import { CLI, sandbox } from "./cluster-process.js";

export const SLOT = { "memory-mb": 1024, vcores: 1 };
export const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));

/** Whether a worker here can run a user's job unprivileged: this is root, and other accounts can read the checkout. */
export const CAN_CONFINE = spawnSync("test", ["-r", CLI], { uid: 65534, gid: 65534 }).status === 0;
/** Elsewhere, tests of other things take their users' containers on trust. */
const TRUSTING = { place: () => ({}) };

/** Retries `check` until it stops throwing, and returns its value. */
export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 20 });

/** A process that has ended but has not been collected counts as gone. */
export const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());

/** Runs a `heddle` command to its end, without holding up a manager in this process. */
export const heddle = (env, args, input = "") =>
  new Promise((resolve) => {
    const ended = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    execFile(process.execPath, [CLI, ...args], { env }, ended)
      .stdin.on("error", () => {})
      .end(input);
  });

/** A manager and workers in this process, whose containers are real processes. All of it ends with the test. */
export async function rig({ hosts = ["a"], slots = 2, command = process.execPath, ...options } = {}) {
  // Loaded here, since many files want only the helpers above.
  const { managerLauncher } = await import("../../../packages/runtime/dist/launchers/manager/launcher.js");
  const { startManager } = await import("../dist/server/server.js");
  const { executorNode } = await import("../dist/executor-node.js");
  const { runWorker } = await import("../dist/worker/worker.js");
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
    const node = executorNode(SLOT, folder);
    const ended = runWorker({
      ...node,
      confinement: CAN_CONFINE ? node.confinement : TRUSTING,
      host,
      capacity: { "memory-mb": 1024 * slots, vcores: slots },
      programs: {
        ...node.programs,
        reaper: new URL("reaper.entry.js", pathToFileURL(CLI)),
        executor: () => ({ command, args: [fixture("container.mjs")] }),
      },
      warn() {},
      findManager: () => ({ url: manager.url, token: manager.workerToken }),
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
        recalled() {},
        offered() {},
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

  /** Stops the manager as `heddle manager` stops, and starts another on its folder. */
  async function restart(changes = {}) {
    await manager.close("leave-running");
    const next = await startManager({ port: 0, folder, ...options, ...changes });
    cleanups.push(() => next.close());
    return { manager: next, token, client: createClient({ cluster: next.url, token }) };
  }

  const workers = [];
  for (const host of hosts) workers.push(await addWorker(host));
  const scratchFolders = () => readdirSync(env.TMPDIR);
  return { env, folder, manager, token, client, workers, addWorker, submit, started, restart, scratchFolders };
}
