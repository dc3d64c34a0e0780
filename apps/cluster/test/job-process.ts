import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { CLI, sandbox } from "./cluster-process.js";

export const until = (condition) => vi.waitUntil(condition, { timeout: 45_000, interval: 20 });

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A folder in which nothing is installed, holding `files`. `start` runs a program there, by default `heddle`. */
export function project(files = {}, extraEnv = {}, atEnd = onTestFinished) {
  const { root, env, remove } = sandbox();
  atEnd(remove);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  function start(args, command = [process.execPath, CLI]) {
    const child = spawn(command[0], [...command.slice(1), ...args], {
      cwd: root,
      env: { ...env, ...extraEnv },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
    const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
    atEnd(() => void child.kill("SIGKILL"));
    return { child, output, ended };
  }
  return { root, tmp: env.TMPDIR, start, run: (...args) => start(["run", ...args]).ended };
}
