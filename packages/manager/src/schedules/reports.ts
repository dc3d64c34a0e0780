import type { Caller } from "../events.js";
import { waitOf } from "../lookup.js";
import { mayManage } from "../rights.js";
import type { Run, RunEnding, StoredSchedule } from "../schedule-records.js";
import type { State } from "../state/state.js";
import { bookingOf, problemOf, startOf } from "./room.js";
import { holdOf, listedSchedules, ownedAs } from "./standing.js";

/** Oldest first. */
export const visibleSchedules = (state: State, caller: Caller): StoredSchedule[] =>
  listedSchedules(state)
    .map(({ record }) => record)
    .filter((record) => caller.role === "read-only" || mayManage(caller, ownedAs(record), state.scheduler.config));

function runReport(state: State, run: Run) {
  const { start, deadline, applicationId, ending, lateness, finishedTime } = run;
  const live = ending ? undefined : state.scheduler.applications.get(applicationId ?? "");
  const startedTime = run.startedTime ?? live?.launchedAt;
  const status: RunEnding | "waiting" | "running" = ending ?? (startedTime === undefined ? "waiting" : "running");
  const wait = live && status === "waiting" ? waitOf(state, live.id)?.message : undefined;
  const reason = [lateness, run.reason, wait].filter(Boolean).join(" ") || undefined;
  return { start, deadline, status, late: lateness !== undefined, reason, applicationId, startedTime, finishedTime };
}

/** It has neither the command nor the environment, which may hold secrets. */
export function scheduleReport(state: State, record: StoredSchedule, now: number) {
  const { id, name, owner, queue, createdTime, recurrence, durationMs, executors, counts, lastSuccessTime } = record;
  const { everyMs, timeZone } = recurrence;
  return {
    ...{ id, name, user: owner.user, queue, createdTime, everyMs, timeZone, durationMs, executors },
    held: holdOf(state, record, now),
    upcoming: record.coming.map((slot) => ({
      start: startOf(state, record, slot),
      deadline: slot.deadline,
      reservationId: bookingOf(state, slot)?.reservation.id,
      problem: problemOf(state, record, slot, now),
    })),
    runs: record.runs.map((run) => runReport(state, run)).reverse(),
    counts: { ...counts },
    lastSuccessTime,
  };
}
