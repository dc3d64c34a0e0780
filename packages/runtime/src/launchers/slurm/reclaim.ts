import { rm } from "node:fs/promises";
import { poll } from "@heddle/base";
import { persist } from "../engines/retry.js";
import { listJobs, slurm } from "./commands.js";

/** A node's epilog, or a node that is down, can keep a cancelled job in the queue for much longer. */
const PATIENCE_MS = 20_000;

/** Cancels an application's jobs, waits for them to leave the queue, and deletes its folder. */
export async function reclaim({ application, folder }: { application: string; folder: string }): Promise<void> {
  async function cancelLive(): Promise<boolean> {
    const jobs = await persist(() => listJobs(application));
    const live = jobs.filter(({ state }) => state !== "COMPLETING").map(({ id }) => id.replace(/_.*/, ""));
    if (live.length > 0) await persist(() => slurm("scancel", ["--quiet", ...new Set(live)]));
    return jobs.length === 0;
  }
  try {
    await poll(cancelLive, { firstMs: 100, longestMs: 2000, withinMs: PATIENCE_MS });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
