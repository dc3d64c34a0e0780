// The workers: their joining, their return after a restart of the manager, their draining and their leaving.
import { HeddleError } from "@heddle/base";
import { formatResource } from "@heddle/resources";
import { isUsableResource, type RunningContainer } from "@heddle/scheduler";
import type { Asked, Registration, Reply } from "./events.js";
import { nodeFor, sessionFor } from "./lookup.js";
import { KEYS, type StoredNode } from "./records.js";
import type { NodeEntry } from "./state/history.js";
import type { State } from "./state/state.js";
import { isLabel } from "./tenancy.js";

export const nodeOf = ({ sessions, history }: State, session: number): NodeEntry | undefined =>
  history.nodes.get(sessions.get(session)?.nodeId ?? "");

function faultOf({ host, label, capacity, containers = [] }: Registration): string | undefined {
  if (!/^[^\s/]{1,255}$/.test(host)) return "The worker's host name is not usable.";
  if (label && !isLabel(label)) return "The worker's label is not usable.";
  if (!isUsableResource(capacity))
    return `A worker with ${formatResource(capacity)} could run nothing. Give it memory and vcores.`;
  const isPossible = containers.every(({ resource }) => isUsableResource(resource));
  return isPossible ? undefined : "The worker holds a container of a size that cannot have been granted.";
}

export function register(state: State, registration: Asked<"register">): Reply<"register"> {
  const { host, capacity, label = "", pid, isChild, former } = registration;
  const { history } = state;
  const session = sessionFor(state, registration.session);
  const fault = session.nodeId ? `This worker is already registered, as ${session.nodeId}.` : faultOf(registration);
  if (fault) throw new HeddleError("INVALID_NODE", fault);
  const stored = takeAwaited(state, registration);
  if (!stored && state.journal.isFailing) {
    throw new HeddleError("STORE_FAILED", "The manager cannot write to its store, so it takes no new worker.");
  }
  // Workers listen on no port, so a counter stands where YARN's id has one.
  const nodeId = stored?.id ?? `${host}:${state.count("nodeIds")}`;
  session.nodeId = nodeId;
  const reported = (former && registration.containers) || [];
  const [containers, strays]: [RunningContainer[], RunningContainer[]] = [[], []];
  for (const { pid, ...container } of reported) {
    // Every master was stored before it started, so one that the history does not have as live is left over.
    const known = history.containers.get(container.id);
    ((known ? !known.exit : container.role !== "master") ? containers : strays).push(container);
  }
  state.schedule({ type: "node-added", nodeId, host, capacity, label, containers, strays });
  const node = state.scheduler.nodes.get(nodeId);
  if (!node) throw new TypeError(`${nodeId} was added, but has no record.`);
  const entry: NodeEntry = { node, pid, isChild, session: session.id, state: "RUNNING", heardAt: state.now, cause: "" };
  history.nodes.set(nodeId, entry);
  const held = node.containers;
  for (const { id, pid } of reported) {
    const container = held.get(id);
    if (container) history.addContainer(container, pid || undefined);
  }
  // The room of these may have been given away already, so they end within this step.
  for (const each of registration.exits ?? []) state.agenda.push({ type: "exited", nodeId, ...each });
  if (isChild) state.childrenAwaited--;
  if (!stored) {
    save(state, entry);
    state.journal.undoOnFailure(() => removeNode(state, entry, "LOST", "the manager could not store it"));
  } else if (stored.killAt !== undefined) drainUntil(state, entry, stored.killAt);
  state.log("info", "node-joined", `${nodeId} has joined.`, { node: nodeId, capacity, label });
  return { nodeId, leaseMs: state.leaseMs, clusterId: state.cluster.id };
}

function takeAwaited(state: State, { former, pid }: Registration): StoredNode | undefined {
  if (!former) return undefined;
  const { clusterId, nodeId } = former;
  if (clusterId === state.cluster.id) {
    const [stored, present] = [state.awaited.get(nodeId), state.history.nodes.get(nodeId)];
    if (stored?.pid === pid && state.awaited.delete(nodeId)) return stored;
    // Its last connection has ended without this side's noticing.
    if (present?.pid === pid && present.session !== undefined) state.hangUp(present.session, true);
  }
  throw new HeddleError("NODE_GIVEN_UP", `${nodeId} was given up, and its containers with it.`);
}

export function drain(state: State, { nodeId, timeoutMs }: Asked<"drain">): void {
  const entry = nodeFor(state, nodeId);
  if (entry.session === undefined) return;
  drainUntil(state, entry, Math.min(state.now + timeoutMs, entry.killAt ?? Infinity));
  save(state, entry);
}

/** Lets a node's containers run until `killAt` at most, and then dismisses its worker. */
function drainUntil(state: State, entry: NodeEntry, killAt: number): void {
  const cause = `what it still holds at ${new Date(killAt).toISOString()} is preempted`;
  Object.assign(entry, { state: "DECOMMISSIONING", killAt, cause });
  state.schedule({ type: "node-drained", nodeId: entry.node.id, killAt });
  dismissIfDrained(state, entry);
}

export function dismissIfDrained(state: State, entry: NodeEntry): void {
  if (entry.state !== "DECOMMISSIONING" || entry.node.containers.size > 0) return;
  state.send(entry.session, { type: "dismiss" });
  removeNode(state, entry, "DECOMMISSIONED", "it was drained");
}

export function removeNode(state: State, entry: NodeEntry | undefined, reached: NodeEntry["state"], cause: string) {
  if (entry?.session === undefined) return;
  const { id: nodeId } = entry.node;
  state.history.departNode(entry, reached, cause);
  if (entry.isChild) state.childrenAwaited++;
  save(state, entry);
  state.schedule({ type: "node-removed", nodeId });
  state.log("info", "node-left", `${nodeId} has left: ${cause}.`, { node: nodeId, state: reached });
}

/** Stops waiting for the workers of the last run. */
export function giveUpAwaited(state: State): void {
  for (const { id, host, label, capacity, pid } of state.awaited.values()) {
    const node = { id, host, label, capacity, available: capacity, containers: new Map(), strays: new Map() };
    const entry: NodeEntry = { node, pid, state: "LOST", heardAt: 0, cause: "" };
    state.history.departNode(entry, "LOST", "the worker did not return after the manager's restart");
    save(state, entry);
  }
  state.awaited.clear();
  state.childrenAwaited = -Infinity;
}

function save({ journal }: State, { node, pid, killAt, session, isChild }: NodeEntry): void {
  const { id, host, label, capacity } = node;
  const record: StoredNode = { id, host, label, capacity, pid, killAt };
  journal.write(KEYS.node + id, () => (session === undefined || isChild ? undefined : record));
}
