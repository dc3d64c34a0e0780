import { basename } from "node:path";
import { HeddleError } from "@heddle/base";
import { fromDriver } from "@heddle/client/protocol";
import { regionalEnv } from "@heddle/runtime";
import type { Command } from "commander";
import type { MasterFlags } from "../flags/master.js";
import { type DeadlineFlags, describeSlot, wishFor } from "../reservation/deadline.js";
import { inZone } from "../reservation/flags.js";
import { checkJob } from "../run/script.js";
import { packJob } from "./pack.js";
import { submitMaster, upload, withManager } from "./submit.js";

/** The variables by which the flags of `heddle run` reach connect(), and that the submission itself does not carry. */
const FORWARDED = ["HEDDLE_EXECUTORS", "HEDDLE_EXECUTOR_MEMORY"];

export interface DetachFlags extends DeadlineFlags, MasterFlags {
  readonly driverMemory?: number;
}

/** Sends a job into the cluster, where its driver runs in a container, and prints the application's id. */
export async function runDetached(job: string, args: string[], flags: DetachFlags, command: Command): Promise<void> {
  const { HEDDLE_CLUSTER: cluster, HEDDLE_QUEUE, HEDDLE_PRIORITY, HEDDLE_LABEL } = process.env;
  const wish = (flags.deadline ?? flags.duration) === undefined ? undefined : wishFor(job, flags, command);
  checkJob(job);
  if (cluster && !/^https?:/i.test(cluster)) {
    const remedy = "Start one with `heddle up`, and leave out --cluster or give its address.";
    throw new HeddleError("NO_MANAGER", `--detach needs a manager, and the ${cluster} cluster has none. ${remedy}`);
  }
  const { script, archive } = await packJob(job);
  const resource = { "memory-mb": flags.driverMemory ?? 1024, vcores: 1 };
  // The job means the same as it would here, whichever worker its driver lands on.
  const env: Record<string, string> = { ...regionalEnv(), ...flags.env };
  if (!flags.env?.LC_ALL) env.LC_ALL = flags.env?.LC_MESSAGES ?? flags.env?.LANG ?? regionalEnv().LC_ALL;
  for (const name of FORWARDED) if (process.env[name]) env[name] = process.env[name];

  const id = await withManager({}, async (channel) => {
    await upload(channel, archive);
    const driverContainers = wish ? Math.ceil(resource["memory-mb"] / wish.containerResource["memory-mb"]) : 0;
    const slot = wish && (await channel.call(fromDriver.book, { ...wish, driverContainers }).catch(inZone(flags.tz)));
    if (slot) {
      const executors = slot.executors - driverContainers;
      env.HEDDLE_EXECUTORS = String(executors);
      console.error(`heddle: ${describeSlot({ ...slot, executors }, flags.tz)}`);
    }
    return submitMaster(channel, {
      name: basename(job),
      queue: slot?.queue ?? (HEDDLE_QUEUE || "default"),
      priority: HEDDLE_PRIORITY ? Number(HEDDLE_PRIORITY) : undefined,
      label: HEDDLE_LABEL,
      reservationId: slot?.reservationId ?? flags.reservation,
      killIfLate: flags.onLate && flags.onLate === "kill",
      resource,
      command: [script, ...args],
      env,
      maxAttempts: flags.attempts,
    });
  });
  console.error(`heddle: The cluster has the job. \`heddle logs ${id} --follow\` shows what it prints.`);
  console.log(id);
}
