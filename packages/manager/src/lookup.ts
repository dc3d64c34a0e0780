import { HeddleError } from "@heddle/base";
import { parseApplicationId } from "@heddle/scheduler";
import type { Caller } from "./events.js";
import type { ContainerEntry } from "./records.js";
import { checkManages } from "./rights.js";
import { type ApplicationEntry, endedApplication, type NodeEntry } from "./state/history.js";
import type { Session } from "./state/sessions.js";
import type { State } from "./state/state.js";

export const badRequest = (message: string) => new HeddleError("BAD_REQUEST", message);
export const notFound = (message: string) => new HeddleError("NOT_FOUND", message);

/** Any application that is kept. The entry of one that has left memory is a copy. */
export function findApplication({ history, past }: State, id = ""): ApplicationEntry | undefined {
  const known = history.applications.get(id);
  const record = known ? undefined : past.application(id);
  if (!record?.outcome) return known;
  const application = endedApplication(record, record.outcome);
  return { ...record, application, live: new Map(), ended: [...record.containers], isShelved: true };
}

export function findContainer(
  state: State,
  id: string,
): { entry: ContainerEntry; owner: ApplicationEntry } | undefined {
  const [, numbers] = /^container(?:_e\d+)?(_\d+_\d+)_\d+_\d+$/.exec(id) ?? [];
  const owner = findApplication(state, parseApplicationId(`application${numbers}`));
  const entry = owner?.live.get(id) ?? owner?.ended.find(({ container }) => container.id === id);
  return owner && entry && { entry, owner };
}

export function applicationIdIn({ cluster }: State, text: string): string {
  const id = parseApplicationId(text);
  if (id) return id;
  throw badRequest(`"${text}" is not an application id, which looks like application_${cluster.id}_0001.`);
}

/** The application that a caller names, if it may manage that. */
export function applicationFor(state: State, caller: Caller, text: string): ApplicationEntry {
  const id = applicationIdIn(state, text);
  const entry = findApplication(state, id);
  if (!entry) throw notFound(`app with id: ${id} not found`);
  checkManages(caller, entry.application, state.scheduler.config);
  return entry;
}

/** The container that a caller names, if it may manage that one's application. */
export function containerFor(state: State, caller: Caller, id: string): ContainerEntry {
  const found = findContainer(state, id);
  if (!found) throw notFound(`container with id: ${id} not found`);
  checkManages(caller, found.owner.application, state.scheduler.config);
  return found.entry;
}

export function nodeFor({ history }: State, id: string): NodeEntry {
  if (!/^.+:\d+$/.test(id)) throw badRequest(`"${id}" is not a node id, which looks like HOST:NUMBER.`);
  const entry = history.nodes.get(id);
  if (!entry) throw notFound(`nodeId, ${id}, is not found`);
  return entry;
}

export function sessionFor({ sessions }: State, id: number): Session {
  const session = sessions.get(id);
  if (session) return session;
  throw new HeddleError("CONNECTION_CLOSED", "The connection was closed.");
}

/** Why an application waits, if it does. */
export function waitOf(
  { history, scheduler }: State,
  id: string,
): { message: string; limit?: string; setting?: string } | undefined {
  const nodeId = history.applications.get(id)?.absence?.container.nodeId;
  const message = `Its worker, ${nodeId}, is out of touch. It may still run there, and goes on if that returns soon.`;
  return nodeId ? { limit: "worker-away", message } : scheduler.why(id);
}
