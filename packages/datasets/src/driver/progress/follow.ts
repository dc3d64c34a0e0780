import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Pool } from "@heddle/runtime";
import { Progress } from "./dashboard.js";

/** Where `heddle run` tells of the error that ends a script, since it catches that itself. */
const SCRIPT_FAILED = "heddle:failure";

/** Has the pool's launcher follow its jobs, and the error that ends the script, if one does. */
export function followJobs(pool: Pool): Progress {
  const progress = new Progress();
  const failed = (error: unknown) => progress.driverFailed(error);
  subscribe(SCRIPT_FAILED, failed);
  process.on("uncaughtExceptionMonitor", failed);
  pool.observe({
    joined: (executor) => progress.joined(executor),
    async cleanUp() {
      unsubscribe(SCRIPT_FAILED, failed);
      process.off("uncaughtExceptionMonitor", failed);
    },
  });
  pool.follow?.(progress);
  return progress;
}
