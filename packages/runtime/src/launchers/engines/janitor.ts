import { spawn, spawnSync } from "node:child_process";
import { writeSync } from "node:fs";
import type { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import { messageOf } from "@heddle/base";
import { JANITOR_ENTRY } from "../../executor-command.js";
import type { Estate } from "../kind.js";

const SWEEP_TIMEOUT_MS = 60_000;

export interface Janitor {
  /** The driver has cleaned up by itself. */
  dismiss(): Promise<void>;
  /** Cleans up before it returns, for a driver that is exiting: in a pod, no process would outlive it. */
  sweepNow(lastWords?: string): void;
  complain(error: unknown): void;
}

/** Tells the user what is left, and how to remove it. */
export function complain(estate: Estate, error: unknown): void {
  writeSync(2, `heddle: Cleaning up failed. ${messageOf(error)} To finish it: ${estate.remedy}\n`);
}

/** Starts a process that deletes the estate when its input closes, which even a driver's SIGKILL brings about. */
export function hireJanitor(estate: Estate): Janitor {
  const args = [fileURLToPath(JANITOR_ENTRY), JSON.stringify(estate)];
  // In a session of its own, so that it outlives Ctrl-C and a closed terminal.
  const child = spawn(process.execPath, args, { stdio: ["pipe", "ignore", "ignore"], detached: true });
  const gone = new Promise<void>((resolve) => child.once("exit", () => resolve()).once("error", () => resolve()));
  (child.stdin as Socket | null)?.unref();
  child.unref();
  return {
    dismiss() {
      child.kill("SIGKILL");
      return gone;
    },
    sweepNow(lastWords = "") {
      const { error, signal } = spawnSync(process.execPath, args, {
        input: lastWords,
        stdio: ["pipe", "ignore", "inherit"],
        timeout: SWEEP_TIMEOUT_MS,
      });
      if (!error && !signal) child.kill("SIGKILL");
    },
    complain: (error) => complain(estate, error),
  };
}
