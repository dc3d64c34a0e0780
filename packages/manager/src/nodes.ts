// The draining and the leaving of workers.
import { counted } from "@heddle/base";
import type { Asked } from "./events.js";
import { badRequest, nodeFor } from "./lookup.js";
import { KEYS, type StoredNode } from "./records.js";
import type { NodeEntry } from "./state/history.js";
import type { State } from "./state/state.js";

/** The node that a session speaks for. One that was given up speaks for none, even if its worker has returned. */
export function nodeOf({ sessions, history }: State, session: number): NodeEntry | undefined {
  const entry = history.nodes.get(sessions.get(session)?.nodeId ?? "");
  return entry?.session === session ? entry : undefined;
}

export function drain(state: State, { nodeId, timeoutMs }: Asked<"drain">): void {
  const entry = nodeFor(state, nodeId);
  if (entry.session === undefined) return;
  drainUntil(state, entry, Math.min(state.now + timeoutMs, entry.killAt ?? Infinity));
  saveNode(state, entry);
}

/** A worker that is lost would be drained again on its return, so its drain can be undone too. */
export function undrain(state: State, { nodeId }: Asked<"undrain">): void {
  const entry = nodeFor(state, nodeId);
  if (entry.state === "DECOMMISSIONED" || entry.state === "SHUTDOWN")
    throw badRequest(`${nodeId} has left already, and its worker has exited. Start it again with \`heddle worker\`.`);
  entry.killAt = undefined;
  if (entry.state === "DECOMMISSIONING") {
    Object.assign(entry, { state: "RUNNING", cause: "" });
    state.schedule({ type: "node-undrained", nodeId });
    state.log("info", "node-undrained", `${nodeId} takes containers again.`, { node: nodeId });
  }
  saveNode(state, entry);
}

/**
 * Lets a node's containers run until `killAt`, and then dismisses its worker. A master that may not run twice is left
 * to finish, and so are its executors there, since the node must stay for it anyway.
 */
export function drainUntil(state: State, entry: NodeEntry, killAt: number): void {
  const spared = new Set<string>();
  for (const { role, applicationId } of entry.node.containers.values())
    if (role === "master" && !state.history.applications.get(applicationId)?.master?.rerun) spared.add(applicationId);
  const except = spared.size > 0 ? `, except for ${counted(spared.size, "application")} that may not run twice` : "";
  const cause = `what it still holds at ${new Date(killAt).toISOString()} is preempted${except}`;
  Object.assign(entry, { state: "DECOMMISSIONING", killAt, cause });
  state.schedule({ type: "node-drained", nodeId: entry.node.id, killAt, spared });
  dismissIfDrained(state, entry);
}

export function dismissIfDrained(state: State, entry: NodeEntry): void {
  if (entry.state !== "DECOMMISSIONING" || entry.node.containers.size > 0) return;
  state.send(entry.session, { type: "dismiss" });
  removeNode(state, entry, "DECOMMISSIONED", "it was drained");
}

export function removeNode(state: State, entry: NodeEntry | undefined, reached: NodeEntry["state"], cause: string) {
  if (entry?.session === undefined) return;
  const { id: nodeId, strays } = entry.node;
  state.history.departNode(entry, reached, cause);
  if (entry.isChild) state.childrenAwaited++;
  for (const id of strays.keys()) state.dying.delete(id);
  saveNode(state, entry);
  state.schedule({ type: "node-removed", nodeId });
  state.log("info", "node-left", `${nodeId} has left: ${cause}.`, { node: nodeId, state: reached });
}

/** Stops holding the cluster back for the workers of the last run. They may still return. */
export function giveUpAwaited(state: State): void {
  for (const { id, host, label, capacity, pid, killAt } of state.awaited.values()) {
    const node = { id, host, label, capacity, available: capacity, containers: new Map(), strays: new Map() };
    const entry: NodeEntry = { node, pid, killAt, serial: 0, state: "LOST", heardAt: 0, cause: "" };
    state.history.departNode(entry, "LOST", "the worker did not return after the manager's restart");
    saveNode(state, entry);
  }
  state.awaited.clear();
  state.childrenAwaited = -Infinity;
}

export function saveNode({ journal }: State, entry: NodeEntry, manner: "write" | "note" = "write"): void {
  const { node, pid, killAt, session, isChild } = entry;
  const { id, host, label, capacity } = node;
  const record: StoredNode = { id, host, label, capacity, pid, killAt };
  journal[manner](KEYS.node + id, () => (session === undefined || isChild ? undefined : record));
}
