import { rmSync } from "node:fs";

/** Ends an executor whose owner is gone, and so cannot clean up after it. Works from any thread. */
export function vanish(scratch: string): void {
  try {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5, retryDelay: 5 });
    // Launchers make an executor the leader of a process group, so this also ends what its tasks started.
    process.kill(-process.pid, "SIGKILL");
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}
