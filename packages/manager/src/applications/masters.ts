// Runs the masters that are containers, attempt after attempt. The exit of the last decides the outcome.
import type { Container } from "@heddle/scheduler";
import type { ContainerExit } from "../records.js";
import { type ApplicationEntry, keepLast } from "../state/history.js";
import type { State } from "../state/state.js";
import { requestsOf } from "./drivers.js";
import { finish, tellDrivers } from "./endings.js";

const REQUEST_ID = "master";
const ATTEMPTS_KEPT = 100;

/** Asks for the master of an application that has none, and is not waiting for one. */
export function requestMaster(state: State, { application, master, attempts }: ApplicationEntry): void {
  const { id: applicationId, outcome, pending, containers } = application;
  if (!state.isSettled || state.isStopped) return;
  if (!master || outcome || pending.has(REQUEST_ID) || containers.has(REQUEST_ID)) return;
  let attempt = attempts.at(-1);
  if (!attempt || attempt.finishedAt !== undefined) {
    attempt = { number: (attempt?.number ?? 0) + 1, startedAt: state.now, diagnostics: "" };
    keepLast(attempts, attempt, ATTEMPTS_KEPT);
  }
  state.schedule({ type: "attempt-started", applicationId, attempt: attempt.number });
  const requests = [{ id: REQUEST_ID, role: "master", resource: master.resource, preferredHosts: [] }] as const;
  state.schedule({ type: "containers-requested", applicationId, requests });
}

/** The attempt is stored before it starts, so that a restarted manager knows of every command that may be running. */
export function launchMaster(state: State, { master, attempts }: ApplicationEntry, granted: Container): void {
  const { nodeId, host, ...container } = granted;
  const attempt = attempts.at(-1);
  if (!master || !attempt) return;
  Object.assign(attempt, { containerId: container.id, nodeId, host });
  state.save(container.applicationId);
  state.unsent.add(container.id);
  const { command, env, directory, hasArchive } = master;
  state.journal.hold(() => {
    const session = state.history.nodes.get(nodeId)?.session;
    if (!state.unsent.delete(container.id) || session === undefined) return;
    state.outbox.push({ type: "launch", session, container, command, env, directory, hasArchive });
  }, "wait");
}

/** Call once the scheduler has let go of the container. */
export function masterExited(state: State, entry: ApplicationEntry, containerId: string, exit: ContainerExit): void {
  const { application, master, attempts } = entry;
  const { id } = application;
  const attempt = attempts.at(-1);
  state.unsent.delete(containerId);
  // Until this is stored, its worker is the only one that could tell a restarted manager of it.
  state.save(id);
  if (!master || application.outcome || attempt?.containerId !== containerId || attempt.finishedAt !== undefined)
    return;
  attempt.finishedAt = state.now;
  if (exit.code !== 0) attempt.diagnostics = `Its master failed: ${exit.message}`;
  // As in YARN, what the cluster did to a master is not held against it.
  const isBlameless = exit.reason === "preempted" || exit.reason === "node-lost";
  if (exit.code === 0) finish(state, id, { status: "SUCCEEDED", diagnostics: "" });
  else if (!isBlameless && ++entry.failures >= master.maxAttempts) {
    const failed = `Its master failed${entry.failures > 1 ? ` ${entry.failures} times` : ""}`;
    entry.summary = exit.summary && `${failed}: ${exit.summary}.`;
    finish(state, id, { status: "FAILED", diagnostics: `${failed}: ${exit.message}` });
  } else {
    const message = `Attempt ${attempt.number} of ${id} has ended.`;
    for (const session of tellDrivers(state, id, "ATTEMPT_ENDED", message)) state.hangUp(session);
    for (const requestId of requestsOf(application))
      state.schedule({ type: "request-released", applicationId: id, requestId });
    requestMaster(state, entry);
  }
}
