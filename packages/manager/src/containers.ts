// A container's way from its grant to its end, whichever its role.
import type { Container } from "@heddle/scheduler";
import { executorExited, launchExecutor } from "./applications/drivers.js";
import { awaitWorker, launchMaster, masterExited } from "./applications/masters.js";
import type { Asked, Notices } from "./events.js";
import { findContainer, notFound, sessionFor } from "./lookup.js";
import { dismissIfDrained, nodeOf } from "./nodes.js";
import { type ContainerExit, KEYS, RELEASED, VERSION } from "./records.js";
import type { NodeEntry } from "./state/history.js";
import type { State } from "./state/state.js";

const MAX_MESSAGE_LENGTH = 2048;
const UNHEARD: ContainerExit = { reason: "node-lost", message: "its worker never heard of it" };

export function launch(state: State, container: Container): void {
  const entry = state.history.addContainer(container);
  state.save(container.applicationId, "note");
  if (container.role === "master" && entry) launchMaster(state, entry, container);
  else launchExecutor(state, container);
}

export function killContainer(state: State, container: Container, cause: string | undefined): void {
  const { id: containerId, applicationId, nodeId } = container;
  const application = state.history.applications.get(applicationId)?.application;
  // One that its driver gives up once it has been warned has only gone early.
  const preempted = cause ?? (application?.outcome ? undefined : state.warned.get(containerId)?.reason);
  if (preempted !== undefined && application) state.activity.preempted(container, application, preempted, state.now);
  state.dying.set(containerId, preempted);
  if (state.unsent.delete(containerId)) state.agenda.push({ type: "exited", nodeId, containerId });
  else state.send(state.history.nodes.get(nodeId)?.session, { type: "kill", containerId });
}

/** A worker is believed only about the containers that it holds, here and below. */
export function containerStarted(state: State, { session, containerId, pid }: Notices["container-started"]): void {
  const entry = state.history.containers.get(containerId);
  if (entry && entry.container.nodeId === nodeOf(state, session)?.node.id) entry.pid = pid;
}

export function reportExit(state: State, { session, containerId, exit }: Asked<"report-exit">): void {
  sessionFor(state, session);
  containerExited(state, nodeOf(state, session), containerId, exit);
  // Its worker forgets it on the reply, so a master's end must be stored by then, even if it was heard of before.
  const known = state.history.containers.get(containerId)?.container;
  if (known?.role === "master") state.save(known.applicationId);
}

export function logCollected(state: State, { containerId: id, bytes }: Asked<"log-collected">): void {
  const { entry, owner } = findContainer(state, id) ?? {};
  if (!owner) throw notFound(`container with id: ${id} not found`);
  state.past.keepLog({ user: owner.application.user, id, at: entry?.exit?.at ?? state.now }, bytes);
  // Its worker will not offer it again, so the reply waits for the store.
  state.journal.write(KEYS.version, () => VERSION);
}

const clipped = ({ message, summary, leftIn, ...rest }: ContainerExit): ContainerExit => ({
  ...rest,
  message: message.slice(0, MAX_MESSAGE_LENGTH),
  summary: summary?.slice(0, MAX_MESSAGE_LENGTH),
  leftIn: leftIn?.slice(0, MAX_MESSAGE_LENGTH),
});

/** Without an `exit`, it never began. */
export function containerExited(state: State, entry: NodeEntry | undefined, containerId: string, exit?: ContainerExit) {
  const stray = entry?.node.strays.get(containerId);
  if (stray) {
    state.dying.delete(containerId);
    state.schedule({ type: "container-exited", container: stray });
  }
  const container = entry?.node.containers.get(containerId);
  if (!entry || !container) return;
  const explained = exit && { ...explain(state, container, clipped(exit)), endedAt: exit.endedAt };
  state.schedule({ type: "container-exited", container });
  containerEnded(state, container, explained);
  dismissIfDrained(state, entry);
}

/** Adds what the worker cannot know: why the container was killed. */
function explain({ scheduler, dying }: State, { id, applicationId }: Container, exit: ContainerExit): ContainerExit {
  const { code, reason, leftIn } = exit;
  const cause = code === 0 ? undefined : dying.get(id)?.replace(/\.$/, "");
  if (cause !== undefined) return { reason: "preempted", message: `it was preempted. ${cause}`, leftIn };
  // Executors end themselves as their driver lets go, and may beat the kill that is on its way.
  const isExpected = reason === "exited" && (dying.has(id) || scheduler.applications.get(applicationId)?.outcome);
  return isExpected && dying.get(id) === undefined ? { ...RELEASED, leftIn } : exit;
}

/** Its node has left the scheduler. */
export function containerLost(state: State, container: Container): void {
  const { id, applicationId, nodeId, role } = container;
  const node = state.history.nodes.get(nodeId);
  const owner = state.history.applications.get(applicationId);
  const exit = { reason: "node-lost", message: `its node ${nodeId} has gone: ${node?.cause}` } as const;
  if (state.unsent.has(id)) containerEnded(state, container, undefined);
  else if (role !== "master" || node?.state !== "LOST" || !owner || !awaitWorker(state, owner, container))
    containerEnded(state, container, exit);
}

/** Call once the scheduler has let go of it. Without an `exit`, it never began. */
export function containerEnded(state: State, container: Container, exit: ContainerExit | undefined): void {
  const shown =
    exit ?? (state.dying.has(container.id) && state.dying.get(container.id) === undefined ? RELEASED : UNHEARD);
  state.dying.delete(container.id);
  state.warned.delete(container.id);
  const entry = state.history.endContainer(container, shown, state.now);
  state.save(container.applicationId, "note");
  if (container.role === "master" && entry) masterExited(state, entry, container.id, exit);
  else executorExited(state, container, shown);
}

/** Gives up the masters whose workers have stayed away. A manager that is itself cut off blames nobody for silence. */
export function tickAbsences(state: State, isCutOff: boolean): void {
  for (const { absence } of state.history.applications.values()) {
    if (!absence || (isCutOff && !absence.wasClosed) || !absence.silence.tick()) continue;
    const message = `its worker, ${absence.container.nodeId}, was lost and has not returned`;
    containerEnded(state, absence.container, { reason: "node-lost", message });
  }
}
