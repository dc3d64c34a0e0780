// Starts a cluster, counts the words of the licence on it, and stops it again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL("..", import.meta.url));
const state = mkdtempSync(join(tmpdir(), "heddle-demo-"));
const env = { ...process.env, HEDDLE_STATE: state, HEDDLE_CLUSTER: undefined, HEDDLE_TOKEN: undefined };

function heddle(args, stdout = "inherit") {
  console.log(`\n$ heddle ${args.join(" ")}`);
  const child = spawn(process.execPath, ["dist/cli.js", ...args], { cwd, env, stdio: ["ignore", stdout, "inherit"] });
  return { child, exited: once(child, "exit").then(([code]) => code ?? 1) };
}

const cluster = heddle(["up", "--port", "0"], "pipe");
// Once the cluster stops, whatever is running on it fails, and the clean-up below follows.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cluster.child.kill());
try {
  const banner = await Promise.race([once(createInterface(cluster.child.stdout), "line"), cluster.exited]);
  const [url] = /http:\/\/[\d.:]+/.exec(String(banner)) ?? [];
  if (url) console.log(String(banner));
  const job = ["run", "examples/word-count.ts", "--cluster", url, "--", "LICENSE"];
  process.exitCode = url ? (await heddle(job).exited) || (await heddle(["apps"]).exited) : 1;
} finally {
  cluster.child.kill();
  await cluster.exited;
  rmSync(state, { recursive: true, force: true });
}
