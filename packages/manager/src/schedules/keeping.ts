// Storing a schedule, and what became of its slots.
import { KEYS } from "../records.js";
import { forgetReservation, releaseReservation } from "../reservations/ledger.js";
import type { Run, RunEnding, StoredSchedule } from "../schedule-records.js";
import type { ScheduleEntry } from "../state/schedules.js";
import type { State } from "../state/state.js";

export const RUNS_KEPT = 30;
const MAX_REASON_LENGTH = 1000;

export const runUnderWay = ({ runs }: StoredSchedule): Run | undefined => runs.find(({ ending }) => !ending);

export function save({ journal, schedules }: State, { id }: StoredSchedule): void {
  journal.write(KEYS.schedule + id, () => schedules.entries.get(id)?.record);
}

/** Has a schedule looked at as soon as the decision at hand is over. */
export function wake({ alarms }: State, entry: ScheduleEntry): void {
  entry.reviewAt = 0;
  alarms.clear("schedules");
  alarms.set("schedules", 0);
}

/** Leaves nothing of it: no record, no code and no environment. */
export function discard(state: State, { record }: ScheduleEntry): void {
  state.schedules.entries.delete(record.id);
  for (const prefix of [KEYS.schedule, KEYS.master, KEYS.archive])
    state.journal.write(prefix + record.id, () => undefined);
}

export function addRun(state: State, record: StoredSchedule, run: Run): void {
  const { runs } = record;
  if (runs.push(run) > RUNS_KEPT) {
    const oldest = runs.findIndex(({ ending }) => ending);
    const [{ reservationId } = {}] = runs.splice(oldest, 1);
    // A plan keeps what is over for a day, which at short periods would be thousands.
    if (reservationId) forgetReservation(state, reservationId);
  }
  save(state, record);
}

export function endRun(state: State, record: StoredSchedule, run: Run, ending: RunEnding, reason?: string): void {
  Object.assign(run, { ending, reason: reason?.slice(0, MAX_REASON_LENGTH) || undefined });
  record.counts[ending]++;
  if (ending === "succeeded") record.lastSuccessTime = run.finishedTime;
  if (run.reservationId) releaseReservation(state, run.reservationId);
  if (ending === "missed") warn(state, record, run, "missed", reason);
  save(state, record);
}

export function markLate(state: State, record: StoredSchedule, run: Run): void {
  if (run.lateness) return;
  const fact =
    state.startedAt > run.deadline
      ? "The manager was not running at its deadline, and had not heard of its end."
      : "It was still running at its deadline.";
  run.lateness = run.delay ? `${fact} Its start was put off: ${run.delay}` : fact;
  record.counts.late++;
  warn(state, record, run, "late", run.lateness);
  save(state, record);
}

function warn(state: State, { id, owner }: StoredSchedule, run: Run, what: string, why = ""): void {
  const message = `The run of ${id} that was due at ${new Date(run.deadline).toISOString()} is ${what}. ${why}`;
  state.log("warn", `run-${what}`, message, { schedule: id, user: owner.user, deadline: run.deadline });
}
