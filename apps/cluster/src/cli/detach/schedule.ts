import { randomUUID } from "node:crypto";
import { formatDuration } from "@heddle/base";
import type { ClientOptions } from "@heddle/client";
import { fromDriver, throughRestarts } from "@heddle/client/protocol";
import type { Command } from "commander";
import type { ScheduleFlags } from "../flags/schedule.js";
import { asUsage, clockTime, inZone } from "../reservation/flags.js";
import { parseTime, parseTimeZone, zoneIn } from "../reservation/time.js";
import { encodeMaster, type MasterSubmission, uncertain, upload, withManager } from "./submit.js";

/** The slots that the flags ask for, in the zone of whoever gives them. */
export function slotsOf({ every, deadline, duration, arrival, tz }: ScheduleFlags, command: Command) {
  if (every === undefined || deadline === undefined || duration === undefined)
    command.error("error: give --every, --deadline and --duration, such as --every 1d --deadline 06:00 --duration 20m");
  return asUsage(command, () => {
    const context = { now: Date.now(), timeZone: parseTimeZone(tz ?? zoneIn(deadline)) };
    const after = arrival === undefined ? undefined : parseTime(arrival, context);
    const first = { arrival: after, deadline: parseTime(deadline, { ...context, after }) };
    return { everyMs: every, durationMs: duration, timeZone: context.timeZone, ...first };
  });
}

interface Job extends MasterSubmission {
  readonly archive?: Buffer;
  /** How many to reserve. By default, all that the queue guarantees. */
  readonly executors?: number | undefined;
}

/** Makes a schedule once, even if the manager restarts meanwhile, and resolves with its id once that is stored. */
export async function submitSchedule(options: ClientOptions, slots: ReturnType<typeof slotsOf>, job: Job) {
  const { archive, executors, ...master } = job;
  const { timeZone, everyMs } = slots;
  const request = { ...slots, executors, master: encodeMaster(master, randomUUID()) };
  let mayHaveArrived = false;
  const { id, start, deadline } = await throughRestarts(options, () =>
    withManager(options, async (channel) => {
      if (archive) await upload(channel, archive);
      mayHaveArrived = true;
      return channel.call(fromDriver.submitSchedule, request);
    }),
  ).catch((error) => inZone(timeZone)(mayHaveArrived ? uncertain(error, "schedules") : error));
  console.error(
    `heddle: It runs every ${formatDuration(everyMs)}, in the time zone ${timeZone}. The first run starts at ` +
      `${clockTime(start, timeZone)}, and is due by ${clockTime(deadline, timeZone)}.\n` +
      `heddle: \`heddle schedules ${id}\` shows its runs, and \`heddle schedules remove ${id}\` stops it.`,
  );
  return id;
}
