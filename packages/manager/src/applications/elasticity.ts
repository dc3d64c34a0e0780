// What drivers and the scheduler tell each other so that jobs can grow and shrink.
import { NO_RESOURCE } from "@heddle/resources";
import { type ExecutorUse, isUsableResource } from "@heddle/scheduler";
import type { Notices } from "../events.js";
import { type Driver, scopeOf, unscoped } from "../state/sessions.js";
import type { State } from "../state/state.js";

export const MAX_OFFER = 10_000;

export function reportUse(
  state: State,
  driver: Driver,
  { executors, waitingTasks, unasked }: Notices["use-reported"],
): void {
  const bounded = (count: number, most: number) => Math.min(Math.max(Math.floor(count) || 0, 0), most);
  driver.backlog = { tasks: bounded(waitingTasks, 2 ** 31), executors: bounded(unasked, MAX_OFFER) };
  const scoped = executors.map((each) => ({ ...each, requestId: `${driver.scope}/${each.requestId}` }));
  passOnUse(state, driver, scoped);
}

/** The scheduler hears of one backlog, for all of an application's drivers. */
export function passOnUse(
  state: State,
  { applicationId, resource = NO_RESOURCE }: Driver,
  executors: readonly ExecutorUse[],
): void {
  const backlog = { tasks: 0, executors: 0, resource: isUsableResource(resource) ? resource : NO_RESOURCE };
  for (const driver of state.history.applications.get(applicationId)?.drivers?.values() ?? []) {
    backlog.tasks += driver.backlog?.tasks ?? 0;
    backlog.executors += driver.backlog?.executors ?? 0;
  }
  state.schedule({ type: "use-reported", applicationId, executors, backlog });
}

/** How many executors a driver could get on an idle cluster, beside its application's master. */
export function obtainableBy({ scheduler }: State, { applicationId, resource }: Driver): number {
  if (!resource || !isUsableResource(resource)) return 0;
  return Math.min(scheduler.obtainable(applicationId, resource, true), MAX_OFFER);
}

/** Tells each driver which of its executors are wanted back. */
export function tellRecalls(state: State, applicationId: string, only?: Iterable<Driver>): void {
  for (const { session, scope } of only ?? state.history.applications.get(applicationId)?.drivers?.values() ?? []) {
    const isOwn = (requestId: string) => scopeOf(requestId) === scope;
    const recalls = state.scheduler
      .recalls(applicationId)
      .filter(({ requestId }) => isOwn(requestId))
      .map(({ requestId, others }) => ({ requestId: unscoped(requestId), others: others.filter(isOwn).map(unscoped) }));
    if (recalls.length > 0 || !only) state.send(session, { type: "recalled", recalls });
  }
}

/** Tells drivers why they wait, and those that have more to do that the cluster has grown. */
export function briefDrivers(state: State): void {
  for (const { driver } of state.sessions.values()) {
    if (!driver) continue;
    const reason = state.scheduler.why(driver.applicationId)?.message;
    if (reason && reason !== driver.told) state.send(driver.session, { type: "waiting", reason });
    driver.told = reason;
    const obtainable = driver.backlog?.executors ? obtainableBy(state, driver) : 0;
    if (obtainable <= driver.offered) continue;
    driver.offered = obtainable;
    state.send(driver.session, { type: "offered", obtainable });
  }
}
