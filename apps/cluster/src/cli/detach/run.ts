import { basename } from "node:path";
import { hasCode } from "@heddle/base";
import { fromDriver } from "@heddle/client/protocol";
import { regionalEnv } from "@heddle/runtime";
import { executorResourceOf, type RunOptions, type Slot } from "@heddle/runtime/options";
import type { Channel } from "@heddle/transport";
import type { Command } from "commander";
import type { MasterFlags } from "../flags/master.js";
import type { ScheduleFlags } from "../flags/schedule.js";
import { type DeadlineFlags, describeSlot, managerOf, wishFor } from "../reservation/deadline.js";
import { inZone } from "../reservation/flags.js";
import type { Wish } from "../reservation/slot.js";
import { checkJob } from "../run/script.js";
import { packJob } from "./pack.js";
import { slotsOf, submitSchedule } from "./schedule.js";
import { submitMaster, upload } from "./submit.js";

export interface DetachFlags extends DeadlineFlags, MasterFlags, ScheduleFlags {
  readonly driverMemory?: number;
}

/** Sends a job into the cluster, where its driver runs in a container, and prints the application's or the schedule's id. */
export async function runDetached(
  job: string,
  args: string[],
  options: RunOptions,
  flags: DetachFlags,
  command: Command,
): Promise<void> {
  const slots = (flags.every ?? flags.arrival) === undefined ? undefined : slotsOf(flags, command);
  const isOnce = !slots && (flags.deadline ?? flags.duration) !== undefined;
  const wish = isOnce ? wishFor(job, options, flags, command) : undefined;
  checkJob(job);
  const cluster = managerOf(options, "--detach needs a manager");
  const { script, archive } = await packJob(job);
  const resource = { "memory-mb": flags.driverMemory ?? 1024, vcores: 1 };
  // The job means the same as it would here, whichever worker its driver lands on.
  const env: Record<string, string> = { ...regionalEnv(), ...flags.env };
  if (!flags.env?.LC_ALL) env.LC_ALL = flags.env?.LC_MESSAGES ?? flags.env?.LANG ?? regionalEnv().LC_ALL;
  const master = {
    name: basename(job),
    queue: options.queue ?? "default",
    priority: options.priority,
    label: options.label,
    reservationId: flags.reservation,
    killIfLate: flags.onLate && flags.onLate === "kill",
    resource,
    executorResource: executorResourceOf(options),
    command: [script, ...args],
    env,
    maxAttempts: flags.attempts,
    rerun: flags.rerun,
  };
  // The other options are the submission's own.
  const { executors, minExecutors, parallelism, executorMemory, executorResources } = options;
  const isReserved = (slots ?? wish ?? flags.reservation) !== undefined;
  const packed = (most = executors) =>
    archive({ executors: most, minExecutors, parallelism, executorMemory, executorResources, isReserved });
  if (slots) return console.log(await submitSchedule({ cluster }, slots, { ...master, executors, archive: packed() }));

  let slot: Slot | undefined;
  /** A submission that is tried again takes up the slot that it has booked, unless that was given back meanwhile. */
  async function hold(channel: Channel, request: Wish & { driverContainers: number }): Promise<Slot> {
    const book = () => channel.call(fromDriver.book, request).catch(inZone(flags.tz));
    if (!slot) return book();
    return channel.call(fromDriver.resume, slot).catch((error) => {
      if (hasCode(error, "UNKNOWN_RESERVATION")) return book();
      throw error;
    });
  }

  const id = await submitMaster({ cluster }, async (channel) => {
    const driverContainers = wish ? Math.ceil(resource["memory-mb"] / wish.containerResource["memory-mb"]) : 0;
    slot = wish && (await hold(channel, { ...wish, driverContainers }));
    const booked = slot && { ...slot, executors: slot.executors - driverContainers };
    if (booked) console.error(`heddle: ${describeSlot(booked, flags.tz)}`);
    await upload(channel, packed(booked?.executors));
    return slot ? { ...master, queue: slot.queue, reservationId: slot.reservationId } : master;
  });
  console.error(`heddle: The cluster has the job. \`heddle logs ${id} --follow\` shows what it prints.`);
  console.log(id);
}
