import type { Application } from "@heddle/scheduler";
import { type ContainerExit, KEYS, type Records, type StoredApplication, VERSION } from "../records.js";
import { noteSlot } from "../reservations/occurrence.js";
import { type ApplicationEntry, endedApplication } from "../state/history.js";
import type { State } from "../state/state.js";
import { retire } from "./endings.js";
import { kindOf } from "./master-kinds.js";
import { awaitWorker, masterExited, requestMaster } from "./masters.js";
import { admit } from "./submissions.js";

const VANISHED: ContainerExit = { reason: "node-lost", message: "it was gone when the manager had restarted" };

/** Gives the scheduler the stored applications that had not ended, and the past any that had. */
export function restoreApplications(state: State, { applications: records, archives, masters }: Records): void {
  const { history, scheduler } = state;
  // Those that had started go first, so that they keep their places under the limits on running applications.
  const waited = ({ launchedAt }: StoredApplication) => Number(launchedAt === undefined);
  const restored = new Map(
    records.toSorted((a, b) => waited(a) - waited(b)).map((each) => [each, restore(state, each)]),
  );
  const entries = records.flatMap((record) => {
    // The scheduler's fields come along, and are replaced by its own whenever the record is written.
    const { containers, ...particulars } = record;
    const application = restored.get(record);
    return application ? { record, entry: history.addApplication(application, particulars, containers) } : [];
  });
  for (const { record, entry } of entries.sort((a, b) => (a.record.finishedAt ?? 0) - (b.record.finishedAt ?? 0))) {
    const hasEnded = entry.application.finishedAt !== undefined;
    if (!hasEnded && !entry.managed) entry.lease = state.newSilence();
    // A record of version 1 has its master within it.
    if (record.master && !masters.has(record.id)) {
      state.journal.write(KEYS.master + record.id, () => record.master);
      state.save(record.id);
    }
    if (record.version !== VERSION) convert(state, record, entry);
    noteSlot(state, entry);
    // One that the scheduler has just refused retires at its command.
    if (record.outcome) retire(state, entry, record.retired);
  }
  const isNeeded = (id: string) => scheduler.applications.has(id) || state.schedules.entries.has(id);
  for (const id of archives) if (!isNeeded(id)) state.journal.write(KEYS.archive + id, () => undefined);
  for (const id of masters) if (!isNeeded(id)) state.journal.write(KEYS.master + id, () => undefined);
}

/** Before version 3, what containers had held was known only from their application's record. */
function convert(state: State, record: StoredApplication, entry: ApplicationEntry): void {
  if (record.outcome) entry.convertedAt = state.now;
  for (const { container, exit } of record.containers)
    if (exit) state.past.meter.add(record, container.resource, container.startedAt, exit.at);
  state.save(record.id);
}

/** Call once the workers have had their chance to report the containers that still run. */
export function resumeApplications(state: State): void {
  for (const entry of state.history.applications.values()) {
    const held = new Set(Array.from(entry.application.containers.values(), ({ id }) => id));
    for (const { container } of [...entry.live.values()]) {
      if (held.has(container.id)) continue;
      // The workers of a manager that starts its own are not stored, because they end with it.
      const mayReturn = state.history.nodes.has(container.nodeId) || !state.options.children;
      if (container.role === "master" && mayReturn && awaitWorker(state, entry, container)) continue;
      state.history.endContainer(container, VANISHED, state.now);
      masterExited(state, entry, container.id, VANISHED);
    }
    requestMaster(state, entry);
  }
}

function restore(state: State, record: StoredApplication): Application {
  const { id, name, user, queue, priority, label, reservationId, onLate, outcome, submittedAt, launchedAt } = record;
  const common = { name, user, queue, priority, reservationId };
  const recovered = { submittedAt, launchedAt };
  if (outcome) return endedApplication(record, outcome);
  const { application } = admit(state, id, {
    ...common,
    ...kindOf(record.master),
    label,
    onLate,
    recovered: { ...recovered, notBefore: record.notBefore },
  });
  state.schedule({ type: "attempt-started", applicationId: id, attempt: record.attempts.at(-1)?.number ?? 1 });
  if (reservationId && record.ownsReservation && launchedAt === undefined) {
    state.schedule({ type: "reservation-expected", reservationId });
  }
  return application;
}
