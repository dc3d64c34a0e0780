// Making, resuming and removing a schedule.
import { formatDuration, HeddleError } from "@heddle/base";
import { amountOf, formatResource } from "@heddle/resources";
import { isUsableResource } from "@heddle/scheduler";
import { refuseExposed } from "../applications/confinement.js";
import { takeSession } from "../applications/drivers.js";
import { terminate } from "../applications/endings.js";
import { checkPriority } from "../applications/priorities.js";
import type { Asked, Notices, Reply } from "../events.js";
import { badRequest } from "../lookup.js";
import { KEYS } from "../records.js";
import { forgetReservation } from "../reservations/ledger.js";
import { planOf } from "../reservations/listing.js";
import { sizeSlot } from "../reservations/slots.js";
import type { StoredSchedule } from "../schedule-records.js";
import { stampOf } from "../state/ids.js";
import type { State } from "../state/state.js";
import { checkRecurrence, numberBefore, slotAt } from "./calendar.js";
import { discard, runUnderWay, save, wake } from "./keeping.js";
import { extend, reserve, startOf } from "./room.js";
import { listedSchedules, ownerOf, scheduleFor } from "./standing.js";

/** Each may hold 32 MiB of code, and a few dozen reservations. */
const MOST_PER_USER = 50;

export function submitSchedule(state: State, submission: Asked<"submit-schedule">): Reply<"submit-schedule"> {
  const { caller, name, priority, onLate, tags = [], resource, archive, key, recurrence, durationMs } = submission;
  const { schedules, journal, cluster, now } = state;
  const owner = ownerOf(caller);
  const session = takeSession(state, submission.session);
  const own = listedSchedules(state).filter(({ record }) => record.owner.user === owner.user);
  const earlier = key === undefined ? undefined : own.find(({ record }) => record.key === key)?.record;
  if (earlier) {
    save(state, earlier);
    return receiptOf(state, earlier);
  }
  if (own.length >= MOST_PER_USER) {
    const message = `User "${owner.user}" has ${MOST_PER_USER} schedules, which is the limit. Remove one.`;
    throw new HeddleError("TOO_MANY_SCHEDULES", message);
  }
  checkRecurrence(recurrence, durationMs);
  const { queue, stages, executors, noticeMs } = sizeRun(state, submission);
  const record: StoredSchedule = {
    id: `schedule_${stampOf(cluster)}_${String(schedules.issued + 1).padStart(4, "0")}`,
    ...{ key, name, queue, priority, onLate, tags, owner, recurrence, stages, durationMs, executors },
    createdTime: now,
    coming: [],
    nextNumber: firstNumber(submission, now + noticeMs),
    runs: [],
    counts: { succeeded: 0, failed: 0, killed: 0, missed: 0, late: 0 },
  };
  checkAverage(state, record);
  extend(record);
  try {
    for (const slot of record.coming) reserve(state, record, slot, now + noticeMs);
  } catch (error) {
    giveUpRoom(state, record);
    throw error;
  }

  const master = { ...submission.master, resource, hasArchive: archive !== undefined };
  const entry = schedules.add({ record, master });
  schedules.issued++;
  journal.write(KEYS.master + record.id, () => master);
  if (archive) journal.write(KEYS.archive + record.id, () => archive);
  save(state, record);
  // Nothing runs before it is stored, so that one which is refused has done nothing.
  entry.isUnstored = true;
  journal.hold(
    () => wake(state, Object.assign(entry, { isUnstored: false })),
    () => discard(state, entry),
  );
  session.silence = undefined;
  state.log("info", "schedule-created", `${record.id} was made by ${owner.user}.`, fieldsOf(record));
  return receiptOf(state, record);
}

function receiptOf(state: State, record: StoredSchedule): Reply<"submit-schedule"> {
  const [next] = record.coming;
  return { id: record.id, start: next ? startOf(state, record, next) : 0, deadline: next?.deadline ?? 0 };
}

const fieldsOf = ({ id, owner, queue }: StoredSchedule) => ({ schedule: id, user: owner.user, queue });

/** What each slot must hold. Whatever would refuse every run refuses the schedule now, while somebody is there to hear. */
function sizeRun(state: State, submission: Asked<"submit-schedule">) {
  const { caller, resource, master, priority } = submission;
  const { executorResource } = master;
  if (!master.command[0]) throw badRequest("There is no command to run.");
  if (submission.label || submission.reservationId)
    throw badRequest("A schedule reserves its own room, on workers without a label. Leave out label and reservation.");
  if (!isUsableResource(resource)) throw new HeddleError("INVALID_REQUEST", "Ask for at least 1Mi and 1 vcore.");
  const driverContainers = executorResource ? Math.ceil(resource["memory-mb"] / executorResource["memory-mb"]) : 0;
  const wanted = executorResource ? { resource: executorResource } : { executors: 1 };
  const size = sizeSlot(state, { ...submission, ...wanted, driverContainers });
  if (state.scheduler.outlook(size.queue, resource).fit === 0) {
    const message = `No worker can hold a driver of ${formatResource(resource)}. Ask for less, or start a larger worker.`;
    throw new HeddleError("REQUEST_TOO_LARGE", message);
  }
  if (priority !== undefined) checkPriority(caller, size.queue, priority, state.scheduler.config);
  const exposed = caller.role !== "administrator" && refuseExposed(state, { partition: "" });
  if (exposed) throw new HeddleError(exposed.code, exposed.message);
  return { ...size, executors: executorResource ? size.executors : 0 };
}

/** The first slot that a run could still fit in. */
function firstNumber({ recurrence, durationMs }: Asked<"submit-schedule">, earliest: number): number {
  let number = Math.max(0, numberBefore(recurrence, earliest));
  while ((slotAt(recurrence, durationMs, number)?.deadline ?? 0) < earliest + durationMs) number++;
  return number;
}

/** The plan sees only a schedule's nearest slots, which at a short period are a small part of a quota's window. */
function checkAverage(state: State, { queue, owner, stages, durationMs, recurrence }: StoredSchedule): void {
  const { capacity, options } = planOf(state, queue).plan;
  const { averagePercent = 100, windowMs = 0 } = options.policy?.name === "capacity-over-time" ? options.policy : {};
  if (recurrence.everyMs >= windowMs || averagePercent >= 100) return;
  const others = listedSchedules(state)
    .map(({ record }) => record)
    .filter((each) => each.queue === queue && each.owner.user === owner.user && each.recurrence.everyMs < windowMs);
  const all = [...others, { stages, durationMs, recurrence }];
  const averageOf = (kind: string) =>
    all
      .flatMap((each) => each.stages.map((stage) => ({ ...stage, everyMs: each.recurrence.everyMs })))
      .reduce((sum, s) => sum + (amountOf(s.capability, kind) * s.containers * s.duration) / s.everyMs, 0);
  if (Object.entries(capacity).every(([kind, amount]) => 100 * averageOf(kind) <= averagePercent * amount)) return;
  throw new HeddleError(
    "RESERVATION_REFUSED",
    `The request cannot be satisfied: with ${formatDuration(durationMs)} in every ${formatDuration(recurrence.everyMs)}, ` +
      `the schedules of "${owner.user}" would hold over ${averagePercent}% of ${queue} on average. Ask for less.`,
  );
}

function giveUpRoom(state: State, { coming }: StoredSchedule): void {
  for (const { reservationId } of coming.splice(0)) if (reservationId) forgetReservation(state, reservationId);
}

/** A run that has begun is left to finish. */
export function removeSchedule(state: State, { caller, id }: Asked<"remove-schedule">): void {
  const entry = scheduleFor(state, caller, id);
  const { record } = entry;
  const run = state.scheduler.applications.get(runUnderWay(record)?.applicationId ?? "");
  record.removed = true;
  giveUpRoom(state, record);
  if (run) save(state, record);
  else discard(state, entry);
  if (run && run.launchedAt === undefined && !run.outcome)
    terminate(state, run.id, "APPLICATION_KILLED", { status: "KILLED", diagnostics: "Its schedule was removed." });
  state.log("info", "schedule-removed", `${id} was removed by ${caller.user}.`, fieldsOf(record));
}

/** Only its own user can give it a token, so nobody is made to run what they have not asked for. */
export function resumeSchedule(state: State, { caller, id }: Asked<"resume-schedule">): void {
  const entry = scheduleFor(state, caller, id);
  const { record } = entry;
  const { owner, unconfirmed } = record;
  record.unconfirmed = undefined;
  if (caller.role === "user" && owner.role === "user" && caller.user === owner.user) record.owner = ownerOf(caller);
  save(state, record);
  state.journal.undoOnFailure(() => Object.assign(record, { owner, unconfirmed }));
  wake(state, entry);
  state.log("info", "schedule-resumed", `${id} was resumed by ${caller.user}.`, fieldsOf(record));
}

/** A schedule outlasts its user's membership of a group, and the access that came with it must not. */
export function regroup(state: State, { user, groups }: Notices["groups-found"]): void {
  for (const { record } of listedSchedules(state)) {
    if (record.owner.user !== user || record.owner.groups.join() === groups.join()) continue;
    record.owner = { ...record.owner, groups };
    save(state, record);
  }
}
