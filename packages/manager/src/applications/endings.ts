import type { Outcome } from "@heddle/scheduler";
import { KEYS, RELEASED } from "../records.js";
import { releaseReservation } from "../reservations/ledger.js";
import type { ApplicationEntry } from "../state/history.js";
import type { State } from "../state/state.js";

/** Ends an application. The first outcome that it is given stands. */
export function finish(state: State, applicationId: string, outcome: Outcome): void {
  state.schedule({ type: "application-finished", applicationId, outcome });
  state.save(applicationId);
}

/** Ends an application that did not ask to end, and tells its drivers why. */
export function terminate(state: State, applicationId: string, code: string, outcome: Outcome): void {
  tellDrivers(state, applicationId, code, `Application ${applicationId} has ended. ${outcome.diagnostics}`);
  finish(state, applicationId, outcome);
}

/** A script may fail after it has closed its context, and so ended its application. */
export function correctSuccess(state: State, entry: ApplicationEntry, diagnostics: string): void {
  const { application } = entry;
  if (application.state !== "FINISHED") return;
  Object.assign(application, { state: "FAILED", outcome: { status: "FAILED", diagnostics } });
  state.cluster.retired.SUCCEEDED--;
  state.cluster.retired.FAILED++;
  state.saveCluster();
  state.save(application.id, "write", entry);
}

/** Returns their sessions. */
export function tellDrivers(state: State, applicationId: string, code: string, message: string): number[] {
  const { drivers } = state.history.applications.get(applicationId) ?? {};
  const sessions = Array.from(drivers?.values() ?? [], ({ session }) => session);
  for (const session of sessions) state.send(session, { type: "terminated", code, message });
  return sessions;
}

/** Moves an application that has ended and holds nothing to the past. */
export function retire(state: State, entry: ApplicationEntry, wasCounted = false): void {
  const { id, reservationId, user, queue, state: reached, outcome, finishedAt } = entry.application;
  for (const { container } of entry.live.values()) state.history.endContainer(container, RELEASED, state.now);
  const attempt = entry.attempts.at(-1);
  if (attempt) attempt.finishedAt ??= finishedAt;
  state.history.retireApplication(entry);
  state.save(id, "write", entry);
  if (wasCounted) return;
  if (outcome) state.cluster.retired[outcome.status]++;
  state.saveCluster();
  if (entry.master) state.journal.write(KEYS.master + id, () => undefined);
  if (entry.master?.hasArchive) state.journal.write(KEYS.archive + id, () => undefined);
  entry.master = entry.drivers = entry.lease = entry.absence = undefined;
  if (reservationId && entry.ownsReservation) releaseReservation(state, reservationId);
  const fields = { application: id, user, queue, state: reached };
  state.log("info", "application-ended", `${id} has ended: ${reached}.`, fields);
}
