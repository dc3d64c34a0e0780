import { counted, formatDuration, oneLine, roughDuration, table } from "@heddle/base";
import type { Client, ScheduleReport } from "@heddle/client";
import type { Result } from "../flags/cluster-command.js";
import { clockTime, zoned } from "../reservation/flags.js";

type Run = ScheduleReport["runs"][number];

const RECENT = 5;

const statusOf = ({ status, late }: Run) => (late ? `${status} (late)` : status);

/** Times are those of each schedule's own zone, in which its user gave them. */
const scheduleTable = (schedules: readonly ScheduleReport[]) =>
  table(schedules, {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    USER: ({ user }) => user,
    QUEUE: ({ queue }) => queue,
    EVERY: ({ everyMs }) => formatDuration(everyMs),
    "NEXT START": ({ upcoming: [next], timeZone }) => (next ? clockTime(next.start, timeZone) : ""),
    "LATEST RUNS": ({ runs }) => runs.slice(0, RECENT).map(statusOf).join(", "),
    NOTE: ({ held, upcoming: [next], timeZone }) => zoned(held ?? next?.problem ?? "", timeZone),
  });

function describe(schedule: ScheduleReport): string {
  const { timeZone, durationMs, executors, counts, upcoming, runs } = schedule;
  const times = {
    START: ({ start }: Pick<Run, "start">) => clockTime(start, timeZone),
    DEADLINE: ({ deadline }: Pick<Run, "deadline">) => clockTime(deadline, timeZone),
  };
  const coming = table(upcoming.slice(0, RECENT), {
    ...times,
    RESERVATION: ({ reservationId = "" }) => reservationId,
    NOTE: ({ problem = "" }) => zoned(problem, timeZone),
  });
  const past = table(runs, {
    ...times,
    STATUS: statusOf,
    TOOK: ({ startedTime, finishedTime }) =>
      startedTime && finishedTime ? roughDuration(finishedTime - startedTime) : "",
    APPLICATION: ({ applicationId = "" }) => applicationId,
    NOTE: ({ reason = "" }) => zoned(reason, timeZone),
  });
  const room = executors > 0 ? `${counted(executors, "executor")} and a driver` : "one container";
  const totals = Object.entries(counts).map(([status, count]) => `${count} ${status}`);
  return [
    scheduleTable([schedule]),
    oneLine(`Each slot holds ${room} for ${formatDuration(durationMs)}. Its time zone is ${timeZone}.`),
    `Next slots:\n${coming}`,
    runs.length > 0 ? `Runs (${totals.join(", ")}):\n${past}` : "It has had no run yet.",
  ].join("\n\n");
}

export async function show(client: Client, id: string | undefined): Promise<Result> {
  if (id !== undefined) {
    const schedule = await client.schedule(id);
    return { json: schedule, text: describe(schedule) };
  }
  const all = await client.schedules();
  return { json: all, text: all.length > 0 ? scheduleTable(all) : "There are no schedules." };
}

export async function resume(client: Client, id: string): Promise<Result> {
  const schedule = await client.resumeSchedule(id);
  return { json: schedule, text: schedule.held ? `${id} is still held. ${schedule.held}` : `Resumed ${id}.` };
}

export async function remove(client: Client, id: string): Promise<Result> {
  const { runs } = await client.removeSchedule(id);
  const running = runs.find(({ status }) => status === "running")?.applicationId;
  const note = running ? ` Its run goes on; \`heddle kill ${running}\` ends that.` : "";
  return { json: { id, removed: true, running }, text: `Removed ${id}.${note}` };
}
