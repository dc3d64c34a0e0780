import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The bundled command, which users run, and which starts in half the time of the workspace's. */
export const CLI = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));

/** A temporary folder, and an environment whose state folder and TMPDIR are inside it. */
export function sandbox() {
  const root = mkdtempSync(join(tmpdir(), "heddle-test-"));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(HEDDLE_|npm_)/.test(name));
  const env = { ...Object.fromEntries(inherited), HEDDLE_STATE: join(root, "state"), TMPDIR: join(root, "tmp") };
  mkdirSync(env.TMPDIR);
  return { root, env, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Starts a `heddle` command that stays in the foreground, and resolves once it has printed an address. */
export async function startCommand(args: string[], env: NodeJS.ProcessEnv, cli = CLI) {
  const child = spawn(process.execPath, [cli, ...args], { env, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const output = { stdout: "", stderr: "" };
  // Workers inherit the pipes, so "close" also waits for them.
  const closed = once(child, "close").then(([code]) => code);
  child.stderr.on("data", (chunk) => (output.stderr += chunk));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
      const address = /(https?:\/\/[\w.]+:\d+)\D/.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    closed.then((code) => reject(new Error(`heddle ${args[0]} exited with ${code}: ${output.stderr}`)), reject);
  });
  const stop = () => {
    child.kill("SIGTERM");
    return closed;
  };
  return { url, child, output, closed, stop };
}

/**
 * Starts `heddle up` on a free port, by default with two workers of 2Gi and one vcore. `env` lets a client find it
 * and its token; containers' scratch folders appear in `env.TMPDIR`. `stop()` also deletes the temporary folders.
 */
export async function startCluster({
  workers = 2,
  resources = "memory=2Gi,vcores=1",
  flags = [] as string[],
  workerEnv = {},
} = {}) {
  const { env, remove } = sandbox();
  const args = ["up", "--port", "0", "--workers", String(workers), "--worker-resources", resources];
  const up = await startCommand([...args, ...flags], { ...env, ...workerEnv }).catch((error) => {
    remove();
    throw error;
  });
  return { ...up, env, stop: () => up.stop().finally(remove) };
}
