import { rmSync, writeSync } from "node:fs";
import { messageOf } from "@heddle/base";
import { killFamily } from "../process-family.js";

/** Never throws, though stderr may lead to an owner that has died. */
export function sayWhy(error: unknown): void {
  try {
    writeSync(2, `${messageOf(error)}\n`);
  } catch {
    // Nobody is left to tell.
  }
}

/** Ends an executor whose owner is gone, and so cannot clean up after it. Works from any thread. */
export function vanish(scratch: string): void {
  try {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5, retryDelay: 5 });
    // Launchers make an executor the leader of a session, so this also ends what its tasks started.
    killFamily(process.pid);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}
