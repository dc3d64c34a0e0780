// A container's way from its grant to its end, whichever its role.
import type { Container } from "@heddle/scheduler";
import { executorExited, launchExecutor } from "./applications/drivers.js";
import { launchMaster, masterExited } from "./applications/masters.js";
import { RELEASED } from "./applications/recovery.js";
import type { Asked, Notices } from "./events.js";
import { sessionFor } from "./lookup.js";
import { dismissIfDrained, nodeOf } from "./nodes.js";
import type { ContainerExit } from "./records.js";
import type { NodeEntry } from "./state/history.js";
import type { State } from "./state/state.js";

const MAX_MESSAGE_LENGTH = 2048;

export function launch(state: State, container: Container): void {
  const entry = state.history.addContainer(container);
  state.save(container.applicationId, "note");
  if (container.role === "master" && entry) launchMaster(state, entry, container);
  else launchExecutor(state, container);
}

export function killContainer(state: State, container: Container, preempted: string | undefined): void {
  const { id: containerId, applicationId, nodeId } = container;
  const application = state.history.applications.get(applicationId)?.application;
  if (preempted !== undefined && application) {
    state.preempted.set(containerId, preempted);
    state.activity.preempted(container, application, preempted, state.now);
  }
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

const clipped = ({ message, summary, ...rest }: ContainerExit): ContainerExit => ({
  ...rest,
  message: message.slice(0, MAX_MESSAGE_LENGTH),
  summary: summary?.slice(0, MAX_MESSAGE_LENGTH),
});

export function containerExited(state: State, entry: NodeEntry | undefined, containerId: string, given = RELEASED) {
  const stray = entry?.node.strays.get(containerId);
  if (stray) state.schedule({ type: "container-exited", container: stray });
  const container = entry?.node.containers.get(containerId);
  if (!entry || !container) return;
  // Executors end themselves as their driver lets go, and may beat the kill that is on its way.
  const isExpected = given.reason === "exited" && state.scheduler.applications.get(container.applicationId)?.outcome;
  const cause = given.code === 0 ? undefined : state.preempted.get(containerId)?.replace(/\.$/, "");
  state.schedule({ type: "container-exited", container });
  if (cause !== undefined)
    containerEnded(state, container, { reason: "preempted", message: `it was preempted. ${cause}` });
  else containerEnded(state, container, isExpected ? RELEASED : clipped(given));
  dismissIfDrained(state, entry);
}

/** Call once the scheduler has let go of it. */
export function containerEnded(state: State, container: Container, exit: ContainerExit): void {
  state.preempted.delete(container.id);
  state.warned.delete(container.id);
  const entry = state.history.endContainer(container, exit, state.now);
  state.save(container.applicationId, "note");
  if (container.role === "master" && entry) masterExited(state, entry, container.id, exit);
  else executorExited(state, container, exit);
}
