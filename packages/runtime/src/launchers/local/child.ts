import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Resource } from "@heddle/resources";
import { executorCommand } from "../../executor-command.js";

export type Env = Readonly<Record<string, string>>;

/** Starts an executor that does not keep this process alive. Its standard error is a pipe, as are any `more` streams. */
export function spawnChild(entry: URL, resource: Resource, env: Env, ...more: "pipe"[]): ChildProcess {
  const { command, args } = executorCommand(entry, resource);
  // In a process group of its own, so that Ctrl-C reaches the driver alone and a kill reaches all that tasks started.
  const child = spawn(command, args, {
    env: { ...process.env, HEDDLE_TOKEN: undefined, ...env },
    stdio: ["ignore", "inherit", "pipe", ...more],
    detached: true,
  });
  // A child that could not be started may have no streams at all.
  for (const pipe of child.stdio ?? []) (pipe as Socket | null)?.unref();
  child.unref();
  return child;
}

export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}
