// A run's way from its slot to its record.
import { HeddleError } from "@heddle/base";
import type { Application } from "@heddle/scheduler";
import { terminate } from "../applications/endings.js";
import { acceptOrThrow } from "../applications/submissions.js";
import { waitOf } from "../lookup.js";
import type { Records } from "../records.js";
import type { ComingSlot, Run, StoredSchedule } from "../schedule-records.js";
import type { ScheduleEntry } from "../state/schedules.js";
import type { State } from "../state/state.js";
import { localTime } from "./calendar.js";
import { addRun, discard, endRun, markLate, runUnderWay, wake } from "./keeping.js";
import { bookingOf, startOf } from "./room.js";

const ENDINGS = { SUCCEEDED: "succeeded", FAILED: "failed", KILLED: "killed" } as const;
/** A run that is submitted this long after its slot began was not submitted on time. */
const ON_TIME_MS = 1000;
const ABSENT = "The manager was not running.";

/** Records a slot that has left `coming` without a run. */
export function miss(state: State, record: StoredSchedule, slot: ComingSlot, reason = slot.obstacle ?? ABSENT): void {
  const run = { start: startOf(state, record, slot), deadline: slot.deadline, reservationId: slot.reservationId };
  endRun(state, record, run, "missed", reason);
  addRun(state, record, run);
}

/** Call as the slot leaves `coming`. That and the application are one commit, so a crash leaves both or neither. */
export function startRun(state: State, { record, master }: ScheduleEntry, slot: ComingSlot): void {
  const { id, name, queue, priority, owner, recurrence } = record;
  const { deadline } = slot;
  const start = startOf(state, record, slot);
  const reservationId = bookingOf(state, slot)?.reservation.id;
  const env = {
    // The job was packed before it was known how many its slots would hold.
    ...(record.executors > 0 && { HEDDLE_EXECUTORS: `${record.executors}` }),
    ...master.env,
    HEDDLE_SCHEDULE_ID: id,
    HEDDLE_SLOT_TIME: localTime(deadline, recurrence.timeZone),
    HEDDLE_SLOT_START: localTime(start, recurrence.timeZone),
  };
  const submission = {
    ...{ caller: owner, name, queue, priority, reservationId, resource: master.resource, tags: [...record.tags, id] },
    applicationType: master.hasArchive ? undefined : "COMMAND",
    // The deadline is the slot's, and is kept here whatever becomes of the reservation.
    onLate: "continue",
  } as const;
  try {
    const applicationId = acceptOrThrow(state, submission, { master: { ...master, env, schedule: id } });
    const delay = state.now - start > ON_TIME_MS ? (slot.obstacle ?? ABSENT) : undefined;
    addRun(state, record, { start, deadline, reservationId, applicationId, delay });
  } catch (error) {
    if (!(error instanceof HeddleError)) throw error;
    miss(state, record, slot, `It was refused: ${error.message}`);
  }
}

/** Call once a run that is under way has passed its deadline. */
export function judgeOverdue(state: State, record: StoredSchedule, run: Run): void {
  const application = state.scheduler.applications.get(run.applicationId ?? "");
  if (!application || application.outcome) return;
  const end = (diagnostics: string) =>
    terminate(state, application.id, "DEADLINE_MISSED", { status: "KILLED", diagnostics });
  if (application.launchedAt === undefined) {
    const causes = [run.delay, waitOf(state, application.id)?.message];
    end(["It had not started by its deadline.", ...causes].filter(Boolean).join(" "));
    return;
  }
  markLate(state, record, run);
  const queue = state.scheduler.config.queues.get(record.queue);
  const usual = queue?.kind === "leaf" && queue.plan?.moveOnExpiry === false ? "kill" : "continue";
  if ((record.onLate ?? usual) === "kill") end("It passed its deadline. Reserve more time, or use --on-late continue.");
}

type Ended = Pick<Application, "id" | "outcome" | "launchedAt" | "finishedAt">;

/** Call as an application that a schedule has submitted retires. */
export function runEnded(state: State, scheduleId: string, application: Ended): void {
  const { id, outcome, launchedAt, finishedAt = state.now } = application;
  const entry = state.schedules.entries.get(scheduleId);
  const run = entry && runUnderWay(entry.record);
  if (!entry || run?.applicationId !== id || !outcome) return;
  const { record } = entry;
  const isOverdue = finishedAt >= run.deadline;
  Object.assign(run, { startedTime: launchedAt, finishedTime: finishedAt });
  if (isOverdue && launchedAt !== undefined) markLate(state, record, run);
  const isMissed = launchedAt === undefined && (isOverdue || outcome.status === "FAILED");
  endRun(state, record, run, isMissed ? "missed" : ENDINGS[outcome.status], outcome.diagnostics);
  if (record.removed) discard(state, entry);
  else wake(state, entry);
}

/** Records the runs whose applications a starting manager does not take up again. */
export function restoreRuns(state: State, { applications }: Records): void {
  const stored = new Map(applications.map((each) => [each.id, each]));
  for (const { record } of [...state.schedules.entries.values()]) {
    const { applicationId: id, start } = runUnderWay(record) ?? {};
    if (id === undefined) continue;
    const diagnostics = "The manager was restored from a backup, and has no record of how it ended.";
    const lost = { id, outcome: { status: "FAILED", diagnostics }, launchedAt: start, finishedAt: start } as const;
    runEnded(state, record.id, stored.get(id) ?? lost);
  }
}
