import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

/**
 * Makes Linux namespaces of these kinds, which last until the test ends or this process does. It takes root, and
 * changes nothing outside them. `enter` is the start of a command line that runs a program inside.
 */
export async function namespaces({ onTestFinished }, ...kinds) {
  const flags = kinds.map((kind) => `--${kind}`);
  const holder = spawn("unshare", [...flags, "sh", "-c", "echo; exec cat"], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(holder, "close");
  onTestFinished(() => void holder.stdin.end());
  await Promise.race([once(holder.stdout, "data"), closed]);
  if (holder.exitCode !== null) throw new Error("This test needs to make namespaces: run it as root.");
  const enter = ["nsenter", "--target", String(holder.pid), ...flags];
  const shell = (script) => void execFileSync(enter[0], [...enter.slice(1), "sh", "-ec", script], { stdio: "pipe" });
  return { pid: holder.pid, enter, shell };
}
