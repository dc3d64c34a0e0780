// Runs the masters that are containers, attempt after attempt. The exit of the last decides the outcome.
import type { Container, Outcome } from "@heddle/scheduler";
import type { ContainerExit, MasterSpec } from "../records.js";
import { type ApplicationEntry, keepLast } from "../state/history.js";
import type { State } from "../state/state.js";
import { confinedUserOf } from "./confinement.js";
import { requestsOf } from "./drivers.js";
import { finish, tellDrivers } from "./endings.js";

const REQUEST_ID = "master";
const ATTEMPTS_KEPT = 100;
/** How long a silent worker is awaited. One whose connection closed has one lease, since it has most likely died. */
const LEASES_AWAITED = 3;

/** Asks for the master of an application that has none, and is not waiting for one. */
export function requestMaster(state: State, { application, master, attempts }: ApplicationEntry): void {
  const { id: applicationId, outcome, pending, containers } = application;
  if (!state.isSettled || state.isStopped) return;
  if (!master || outcome || pending.has(REQUEST_ID) || containers.has(REQUEST_ID)) return;
  let attempt = attempts.at(-1);
  if (attempt?.containerId && attempt.finishedAt === undefined) return;
  if (!attempt || attempt.finishedAt !== undefined) {
    attempt = { number: (attempt?.number ?? 0) + 1, startedAt: state.now, diagnostics: "" };
    keepLast(attempts, attempt, ATTEMPTS_KEPT);
  }
  state.schedule({ type: "attempt-started", applicationId, attempt: attempt.number });
  const requests = [{ id: REQUEST_ID, role: "master", resource: master.resource, preferredHosts: [] }] as const;
  state.schedule({ type: "containers-requested", applicationId, requests });
}

/** The attempt is stored before it starts, so that a restarted manager knows of every command that may be running. */
export function launchMaster(state: State, entry: ApplicationEntry, granted: Container): void {
  const { master, attempts } = entry;
  const { nodeId, host, ...container } = granted;
  const attempt = attempts.at(-1);
  if (!master || !attempt) return;
  Object.assign(attempt, { containerId: container.id, nodeId, host });
  state.save(container.applicationId);
  state.unsent.add(container.id);
  const { command, env, directory, hasArchive, follower, schedule } = master;
  const confinedUser = confinedUserOf(entry);
  const launch = { container, command, env, directory, hasArchive, follower, schedule, confinedUser };
  state.journal.hold(() => {
    const session = state.history.nodes.get(nodeId)?.session;
    if (!state.unsent.delete(container.id) || session === undefined) return;
    state.outbox.push({ type: "launch", session, ...launch });
  }, "wait");
}

/** Waits for the lost worker of a master that may not run twice, and may well still run. Returns whether it does. */
export function awaitWorker(state: State, entry: ApplicationEntry, container: Container): boolean {
  const { application, master } = entry;
  if (!master || master.rerun || application.outcome || state.dying.has(container.id)) return false;
  const wasClosed = state.history.nodes.get(container.nodeId)?.wasClosed === true;
  entry.absence = { container, wasClosed, silence: state.newSilence(wasClosed ? 1 : LEASES_AWAITED) };
  state.warned.delete(container.id);
  return true;
}

/** Call once the scheduler has let go of the container. Without an `exit` it never began, so nothing runs twice. */
export function masterExited(state: State, entry: ApplicationEntry, containerId: string, exit?: ContainerExit): void {
  const { application, master, attempts } = entry;
  const { id } = application;
  const attempt = attempts.at(-1);
  state.unsent.delete(containerId);
  // Until this is stored, its worker is the only one that could tell a restarted manager of it.
  state.save(id);
  if (!master || application.outcome || attempt?.containerId !== containerId || attempt.finishedAt !== undefined)
    return;
  entry.absence = undefined;
  attempt.finishedAt = state.now;
  if (exit?.code !== 0) attempt.diagnostics = exit ? `Its master failed: ${exit.message}` : "Its master never began.";
  const outcome = exit && outcomeOf(entry, master, exit);
  if (outcome) {
    finish(state, id, outcome);
    return;
  }
  const message = `Attempt ${attempt.number} of ${id} has ended.`;
  for (const session of tellDrivers(state, id, "ATTEMPT_ENDED", message)) state.hangUp(session);
  for (const requestId of requestsOf(application))
    state.schedule({ type: "request-released", applicationId: id, requestId });
  requestMaster(state, entry);
}

/** Undefined if there is to be another attempt. */
function outcomeOf(entry: ApplicationEntry, master: MasterSpec, exit: ContainerExit): Outcome | undefined {
  const { reason, code, message, summary, leftIn } = exit;
  const note = leftIn && `It left files in a scratch working directory. They are kept in ${leftIn}.`;
  const noted = (...texts: string[]) => [...texts, ...(note ? [note] : [])].join("\n");
  if (code === 0) return { status: "SUCCEEDED", diagnostics: noted() };
  // One that was released was killed by an earlier manager, for a reason that it did not get to store.
  if (reason === "preempted" || reason === "node-lost" || reason === "released") {
    const once = "It is not run again, since it may have done part of its work. Pass --rerun if that is safe.";
    return master.rerun
      ? undefined
      : { status: "FAILED", diagnostics: noted(`Its master was cut short: ${message || "it was killed"}. ${once}`) };
  }
  if (++entry.failures < master.maxAttempts) return undefined;
  const failed = `Its master failed${entry.failures > 1 ? ` ${entry.failures} times` : ""}`;
  entry.summary = summary && noted(`${failed}: ${summary}.`);
  return { status: "FAILED", diagnostics: noted(`${failed}: ${message}`) };
}
