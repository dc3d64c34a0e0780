// What time does to schedules: slots come, begin and pass.
import type { ComingSlot, StoredSchedule } from "../schedule-records.js";
import type { ScheduleEntry } from "../state/schedules.js";
import type { State } from "../state/state.js";
import { numberBefore } from "./calendar.js";
import { RUNS_KEPT, runUnderWay, save } from "./keeping.js";
import { bookingOf, extend, reserveAhead, startOf } from "./room.js";
import { judgeOverdue, miss, startRun } from "./runs.js";
import { holdOf } from "./standing.js";

/** Many schedules share a deadline, and other events get their turn between these. */
const REVIEWS_PER_STEP = 5;
/** How soon a change that no schedule is told of is noticed, such as the update of a reservation. */
const GLANCE_MS = 10_000;
/** The same for a run that is due and cannot start. */
const OBSTRUCTED_GLANCE_MS = 500;
const STORE_FAILING = "The manager could not write to its store.";

/** Call when the alarm rings. */
export function keepSchedules(state: State): void {
  const { schedules, alarms, now } = state;
  // A clock that was set back must not put a review off.
  const isDue = ({ reviewAt }: ScheduleEntry) => reviewAt <= now || reviewAt > now + GLANCE_MS;
  const entries = [...schedules.entries.values()].filter(({ isUnstored }) => !isUnstored);
  const due = entries.filter(isDue).sort((a, b) => a.reviewAt - b.reviewAt);
  // The scheduler would otherwise judge every plan afresh after each booking.
  state.together(() => {
    for (const entry of due.slice(0, REVIEWS_PER_STEP)) entry.reviewAt = review(state, entry);
  });
  const next = entries.reduce((soonest, each) => Math.min(soonest, isDue(each) ? now : each.reviewAt), Infinity);
  alarms.set("schedules", Math.max(1, next - now));
}

/** Returns when to do so again. */
function review(state: State, entry: ScheduleEntry): number {
  const { record } = entry;
  const { now } = state;
  const last = runUnderWay(record);
  if (last && now >= last.deadline) judgeOverdue(state, record, last);
  const moments = [now + GLANCE_MS];
  if (!record.removed) {
    const hold = holdOf(state, record, now) ?? (state.journal.isFailing ? STORE_FAILING : undefined);
    passOver(state, record);
    if (!hold) reserveAhead(state, entry);
    moments.push(entry.rebookAt, ...attend(state, entry, hold));
  }
  moments.push(runUnderWay(record)?.deadline ?? Infinity);
  return Math.min(...moments.filter((moment) => moment > now));
}

/** Records the slots that are over, however many, and adds new ones in their place. */
function passOver(state: State, record: StoredSchedule): void {
  const { coming, recurrence, restoredTime = -Infinity } = record;
  const mayHaveRun = (slot: ComingSlot) => startOf(state, record, slot) <= restoredTime;
  const unknown = "The manager was restored from a backup that does not say whether it ran, so it is not run again.";
  do {
    for (let slot = coming[0]; slot && (slot.deadline <= state.now || mayHaveRun(slot)); slot = coming[0]) {
      coming.shift();
      miss(state, record, slot, mayHaveRun(slot) ? unknown : undefined);
    }
    // After a long absence, those that would not be kept anyway are only counted.
    const uncounted = coming.length > 0 ? 0 : numberBefore(recurrence, state.now) - RUNS_KEPT - record.nextNumber;
    record.counts.missed += Math.max(0, uncounted);
    record.nextNumber += Math.max(0, uncounted);
  } while (extend(record));
}

/** Makes room for the next slot, or starts its run. Returns the moments at which there may be more to do. */
function attend(state: State, entry: ScheduleEntry, hold: string | undefined): number[] {
  const { record } = entry;
  const { now, scheduler } = state;
  const [slot] = record.coming;
  if (!slot) return [];
  const start = startOf(state, record, slot);
  const last = runUnderWay(record);
  const obstacle = hold ?? (last && `The last run, ${last.applicationId}, was still under way.`);
  if (now >= start && !obstacle) {
    record.coming.shift();
    startRun(state, entry, slot);
    return [now + 1];
  }
  if (now >= start) {
    if (slot.obstacle !== obstacle) save(state, record);
    slot.obstacle = obstacle;
    return [now + OBSTRUCTED_GLANCE_MS, slot.deadline];
  }
  const warningAt = start - scheduler.config.preemption.waitBeforeKillMs;
  const reservationId = bookingOf(state, slot)?.reservation.id;
  // Room that was cleared for a run which cannot start would be taken from the last one, or from others for nothing.
  if (now >= warningAt && !obstacle && reservationId && entry.expected !== reservationId) {
    entry.expected = reservationId;
    state.schedule({ type: "reservation-expected", reservationId });
  }
  return [warningAt, start, slot.deadline];
}
