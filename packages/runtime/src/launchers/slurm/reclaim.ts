import { rm } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { persist } from "../engines/retry.js";
import { listJobs, slurm } from "./commands.js";

/** A node's epilog, or a node that is down, can keep a cancelled job in the queue for much longer. */
const PATIENCE_MS = 20_000;

/** Cancels an application's jobs, waits for them to leave the queue, and deletes its folder. */
export async function reclaim({ application, folder }: { application: string; folder: string }): Promise<void> {
  try {
    const deadline = performance.now() + PATIENCE_MS;
    for (let pause = 100; performance.now() < deadline; pause = Math.min(2 * pause, 2000)) {
      const jobs = await persist(() => listJobs(application));
      if (jobs.length === 0) return;
      const live = jobs.filter(({ state }) => state !== "COMPLETING").map(({ id }) => id.replace(/_.*/, ""));
      if (live.length > 0) await persist(() => slurm("scancel", ["--quiet", ...new Set(live)]));
      await setTimeout(pause);
    }
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
