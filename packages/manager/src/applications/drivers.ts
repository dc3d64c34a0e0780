// The drivers that are connected, what they ask for, and the leases of those that run outside the cluster.
import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { Application, Container } from "@heddle/scheduler";
import type { Asked, Notices, Reply } from "../events.js";
import { findApplication, sessionFor } from "../lookup.js";
import { type ContainerExit, RELEASED } from "../records.js";
import type { ApplicationEntry } from "../state/history.js";
import { type Driver, type Session, scopeOf, unscoped } from "../state/sessions.js";
import type { State } from "../state/state.js";
import { confinedUserOf } from "./confinement.js";
import { passOnUse, tellRecalls } from "./elasticity.js";
import { correctSuccess, finish, terminate } from "./endings.js";

const MAX_ERROR_LENGTH = 300;
const MAX_DIAGNOSTICS_LENGTH = 2048;

const attemptOf = ({ attempts }: ApplicationEntry) => `${attempts.at(-1)?.number}.`;

/** Those that wait come first. Released in this order, none is granted the room of another. */
export const requestsOf = ({ pending, containers }: Application): string[] => [
  ...pending.keys(),
  ...Array.from(containers.values(), ({ requestId }) => requestId),
];

function ownRequests({ scheduler }: State, { applicationId, scope }: Driver): string[] {
  const application = scheduler.applications.get(applicationId);
  return application
    ? requestsOf(application)
        .filter((id) => scopeOf(id) === scope)
        .map(unscoped)
    : [];
}

const driverOf = ({ history }: State, { applicationId, requestId }: Container): Driver | undefined =>
  history.applications.get(applicationId)?.drivers?.get(scopeOf(requestId));

export function takeSession(state: State, id: number): Session {
  const session = sessionFor(state, id);
  if (session.isUsed) throw new HeddleError("ALREADY_SUBMITTED", "This connection has been used. Open another.");
  session.isUsed = true;
  return session;
}

export function running(state: State, id = ""): ApplicationEntry {
  const entry = findApplication(state, id);
  const outcome = entry?.application.outcome;
  if (entry && !outcome) return entry;
  throw new HeddleError("APPLICATION_ENDED", `The application has ended. ${outcome?.diagnostics ?? ""}`);
}

/** Makes a session a driver of an application: a new one, or in place of the one that had the `former` scope. */
export function attach(
  state: State,
  session: Session,
  entry: ApplicationEntry,
  resource: Resource | undefined,
  former?: string,
): Driver {
  const scope = former ?? `${attemptOf(entry)}e${state.cluster.epoch}_${session.id}`;
  entry.drivers ??= new Map();
  const replaced = entry.drivers.get(scope);
  if (replaced) {
    for (const id of [...replaced.waiting.keys()]) release(state, replaced, id);
    state.hangUp(replaced.session, true);
  }
  const own = { session: session.id, applicationId: entry.application.id, scope, resource, offered: 0 };
  session.driver = { ...own, waiting: new Map(), finishing: [], mayBeAbandoned: former !== undefined };
  session.silence = undefined;
  entry.drivers.set(scope, session.driver);
  return session.driver;
}

export function reconnect(state: State, { session: id, scope, resource }: Asked<"reconnect">): Reply<"reconnect"> {
  const session = takeSession(state, id);
  const entry = running(state, session.holder.applicationId);
  if (!/^\d+\.\w{1,32}$/.test(scope) || !scope.startsWith(attemptOf(entry))) {
    throw new HeddleError("ATTEMPT_ENDED", "The application has gone on with another attempt.");
  }
  entry.lease?.heard();
  const driver = attach(state, session, entry, resource, scope);
  // It may have missed a warning or a reprieve, and the warnings of a manager that has restarted are void.
  for (const container of entry.application.containers.values())
    if (scopeOf(container.requestId) === scope) tellWarning(state, container);
  tellRecalls(state, entry.application.id, [driver]);
  return { requestIds: ownRequests(state, driver) };
}

/** Tells a container's driver whether it is about to be preempted. */
export function tellWarning(state: State, container: Container): void {
  const [deadline, requestId] = [state.warned.get(container.id)?.killAt, unscoped(container.requestId)];
  const session = driverOf(state, container)?.session;
  state.send(
    session,
    deadline === undefined ? { type: "reprieved", requestId } : { type: "draining", requestId, deadline },
  );
}

/** The driver of a session that has just spoken. */
export function speaker(state: State, session: number): Driver {
  const { driver } = sessionFor(state, session);
  if (!driver) throw new HeddleError("NOT_SUBMITTED", "This connection has no application. Submit one first.");
  driver.mayBeAbandoned = false;
  return driver;
}

export function requestExecutors(state: State, notice: Notices["executors-requested"]): void {
  const { session, requests: asked, gang } = notice;
  const { applicationId, scope, waiting } = speaker(state, session);
  const requests = asked.map(({ id, resource, preferredHosts, env }) => {
    waiting.set(id, { env, gang: gang ? `${scope}/${asked[0]?.id}` : undefined });
    return { id: `${scope}/${id}`, role: "executor" as const, resource, preferredHosts };
  });
  state.schedule({ type: "containers-requested", applicationId, requests, gang });
}

export function release(state: State, { applicationId, scope, waiting }: Driver, id: string): void {
  waiting.delete(id);
  state.schedule({ type: "request-released", applicationId, requestId: `${scope}/${id}` });
}

export function reportProgress(state: State, { session, fraction, error, work }: Notices["progress-reported"]): void {
  const entry = state.history.applications.get(speaker(state, session).applicationId);
  if (!entry) return;
  entry.progress = { fraction: Math.min(Math.max(fraction || 0, 0), 1), error: error.slice(0, MAX_ERROR_LENGTH) };
  if (work) state.past.reported(entry.application.id, "work", work);
}

export function keepTrace(state: State, { session, trace }: Notices["work-traced"]): void {
  const { applicationId } = speaker(state, session);
  if (state.history.applications.has(applicationId)) state.past.reported(applicationId, "trace", trace);
}

export function finishDriver(state: State, { session, succeeded, error, call }: Asked<"finish">): void {
  const driver = speaker(state, session);
  const entry = findApplication(state, driver.applicationId);
  const failure = error ? `Its driver failed: ${error.slice(0, MAX_DIAGNOSTICS_LENGTH)}` : "Its driver failed.";
  driver.finishing.push(call);
  if (succeeded === false && entry && !entry.managed) correctSuccess(state, entry, failure);
  if (succeeded === undefined) releaseAll(state, driver);
  else end(state, driver, succeeded ? undefined : failure);
  answerIfEmpty(state, driver);
}

export function driverGone(state: State, driver: Driver): void {
  for (const call of driver.finishing.splice(0)) state.refuse(call, "CONNECTION_CLOSED", "The connection was closed.");
  const drivers = state.history.applications.get(driver.applicationId)?.drivers;
  if (drivers?.get(driver.scope) !== driver) return;
  drivers.delete(driver.scope);
  if (driver.backlog) passOnUse(state, driver, []);
  if (driver.mayBeAbandoned) return;
  end(state, driver, "Its driver went away without ending it.");
}

/** A master that is a container may connect again, and ends its application by exiting. */
function end(state: State, driver: Driver, failure: string | undefined): void {
  if (!state.history.applications.get(driver.applicationId)?.managed) {
    finish(state, driver.applicationId, { status: failure ? "FAILED" : "SUCCEEDED", diagnostics: failure ?? "" });
  }
  releaseAll(state, driver);
}

function releaseAll(state: State, driver: Driver): void {
  for (const id of ownRequests(state, driver)) release(state, driver, id);
}

function answerIfEmpty(state: State, driver: Driver): void {
  if (driver.finishing.length === 0 || ownRequests(state, driver).length > 0) return;
  state.save(driver.applicationId);
  for (const call of driver.finishing.splice(0)) state.reply(call);
}

export function launchExecutor(state: State, granted: Container): void {
  const { nodeId, host, ...container } = granted;
  const [driver, requestId] = [driverOf(state, granted), unscoped(granted.requestId)];
  const request = driver?.waiting.get(requestId);
  if (!driver || !request) {
    state.agenda.push({ type: "exited", nodeId, containerId: container.id, exit: RELEASED });
    return;
  }
  driver.waiting.delete(requestId);
  // The driver hears first, so that after a restart it never asks again for an executor that may have run.
  state.send(driver.session, { type: "granted", requestId });
  const { env, gang } = request;
  const confinedUser = confinedUserOf(state.history.applications.get(container.applicationId));
  const worker = state.history.nodes.get(nodeId)?.session;
  state.send(worker, { type: "launch", container: { ...container, gang }, env, confinedUser });
}

export function executorExited(state: State, container: Container, { reason, message }: ContainerExit): void {
  const driver = driverOf(state, container);
  if (!driver) return;
  state.send(driver.session, { type: "lost", requestId: unscoped(container.requestId), reason, message });
  answerIfEmpty(state, driver);
}

export function tickLeases(state: State): void {
  const diagnostics = `Its driver was silent for ${state.leaseMs / 1000} s, as a suspended process is.`;
  for (const { application, lease, drivers } of state.history.applications.values()) {
    if (application.outcome || !lease?.tick()) continue;
    terminate(state, application.id, "LEASE_EXPIRED", { status: "FAILED", diagnostics });
    for (const { session } of drivers?.values() ?? []) state.hangUp(session);
  }
}

/** TCP gives up on a link that stays cut, so until a driver speaks again only its lease says whether it lives. */
export function distrustConnections({ sessions }: State): void {
  for (const { driver } of sessions.values()) if (driver) driver.mayBeAbandoned = true;
}
