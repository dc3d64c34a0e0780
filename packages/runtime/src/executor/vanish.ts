import { rmSync } from "node:fs";
import { killFamily } from "../process-family.js";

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
