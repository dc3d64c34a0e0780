import { HeddleError } from "@heddle/base";
import { toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Container, RunningContainer } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import type { Cluster } from "./cluster.js";
import type { NodeEntry } from "./history.js";
import { log } from "./log.js";
import type { Journal } from "./state/journal.js";
import { KEYS, type StoredNode } from "./state/records.js";

export interface Registration {
  readonly host: string;
  readonly capacity: Resource;
  readonly label: string;
  readonly pid: number;
  /** It ends when this manager does, so the next one need not wait for it. */
  readonly isChild: boolean;
  /** Given by a worker that has joined before. */
  readonly former: { readonly clusterId: number; readonly nodeId: string } | undefined;
  readonly containers: readonly (RunningContainer & { readonly pid: number })[];
}

interface Program {
  readonly env?: Readonly<Record<string, string>>;
  readonly gang?: string | undefined;
  readonly command?: string[];
  readonly directory?: string | undefined;
  readonly archive?: Uint8Array | undefined;
}

/** The workers: their joining, their return after a restart of the manager, their draining and their leaving. */
export class Nodes {
  readonly channels = new Map<string, Channel>();
  /** False until the workers of the last run are back, or have been given up. Nothing is asked for meanwhile. */
  isSettled = false;
  readonly settled: Promise<void>;
  readonly #cluster: Cluster;
  readonly #journal: Journal;
  /** Those of the last run that may still return. */
  readonly #awaited: Map<string, StoredNode>;
  readonly #children = new Set<string>();
  #childrenAwaited = Number.POSITIVE_INFINITY;
  #onSettled = () => {};
  #timer: NodeJS.Timeout | undefined;

  constructor(cluster: Cluster, journal: Journal, stored: readonly StoredNode[]) {
    this.#cluster = cluster;
    this.#journal = journal;
    this.#awaited = new Map(stored.map((node) => [node.id, node]));
    this.settled = new Promise((resolve) => (this.#onSettled = resolve));
  }

  /** Waits for the stored workers and `children` new ones, so that nothing is judged by a part of the cluster. */
  expect(children: number, timeoutMs: number, onSettled: () => void): void {
    const resolve = this.#onSettled;
    this.#onSettled = () => {
      onSettled();
      resolve();
    };
    this.#childrenAwaited = children;
    this.#timer = setTimeout(() => this.#giveUp(), timeoutMs).unref();
    this.#settleIf(this.#cluster.scheduler.applications.size === 0);
  }

  /** Returns the node's id. Workers listen on no port, so a counter stands where YARN's id has one. */
  add(registration: Registration, channel: Channel): string {
    const { host, capacity, label, pid, isChild, former } = registration;
    const { history, scheduler } = this.#cluster;
    const stored = former && this.#takeAwaited(former, pid);
    const nodeId = stored?.id ?? `${host}:${this.#cluster.count("nodeIds")}`;
    this.channels.set(nodeId, channel);
    const containers = registration.containers.filter((container) => {
      if (this.#mayRun(container)) return true;
      channel.notify(toWorker.kill, { containerId: container.id });
      return false;
    });
    this.#cluster.send({ type: "node-added", nodeId, host, capacity, label, containers });
    const node = scheduler.nodes.get(nodeId);
    if (!node) throw new TypeError(`${nodeId} was added, but has no record.`);
    const entry: NodeEntry = { node, pid, state: "RUNNING", heardAt: Date.now(), cause: "" };
    history.nodes.set(nodeId, entry);
    const held = node.containers;
    for (const { id, pid } of containers) {
      const container = held.get(id);
      if (container) history.addContainer(container, pid || undefined);
    }
    log.info({ event: "node-joined", node: nodeId, capacity, label }, `${nodeId} has joined.`);
    if (isChild) this.#children.add(nodeId);
    void this.#save(entry);
    if (stored?.killAt !== undefined) void this.drain(entry, stored.killAt);
    this.#settleIf(false);
    return nodeId;
  }

  /** Lets a node's containers run until `killAt` at most, and then dismisses its worker. Resolves once that is stored. */
  drain(entry: NodeEntry, killAt: number): Promise<void> {
    entry.state = "DECOMMISSIONING";
    entry.killAt = Math.min(killAt, entry.killAt ?? killAt);
    entry.cause = `what it still holds at ${new Date(entry.killAt).toISOString()} is preempted`;
    this.#cluster.send({ type: "node-drained", nodeId: entry.node.id, killAt: entry.killAt });
    this.dismissIfDrained(entry.node.id);
    return this.#save(entry);
  }

  dismissIfDrained(nodeId: string): void {
    const entry = this.#cluster.history.nodes.get(nodeId);
    if (entry?.state !== "DECOMMISSIONING" || entry.node.containers.size > 0) return;
    this.channels.get(nodeId)?.notify(toWorker.dismiss, {});
    this.remove(nodeId, "DECOMMISSIONED", "it was drained");
  }

  remove(nodeId: string, state: "LOST" | "SHUTDOWN" | "DECOMMISSIONED", cause: string): void {
    const entry = this.#cluster.history.nodes.get(nodeId);
    if (!entry || !this.channels.delete(nodeId)) return;
    this.#cluster.history.departNode(entry, state, cause);
    log.info({ event: "node-left", node: nodeId, state }, `${nodeId} has left: ${cause}.`);
    void this.#save(entry);
    this.#children.delete(nodeId);
    this.#cluster.send({ type: "node-removed", nodeId });
  }

  launch(
    { id, nodeId, applicationId, requestId, role, resource, startedAt }: Container,
    { gang, ...program }: Program,
  ): void {
    const container = { id, applicationId, requestId, role, resource, startedAt, gang };
    this.channels.get(nodeId)?.notify(toWorker.launch, { container, ...program });
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #takeAwaited({ clusterId, nodeId }: NonNullable<Registration["former"]>, pid: number): StoredNode {
    if (clusterId === this.#cluster.id) {
      const stored = this.#awaited.get(nodeId);
      if (stored?.pid === pid && this.#awaited.delete(nodeId)) return stored;
      // Its last connection has ended without this side's noticing.
      if (this.#cluster.history.nodes.get(nodeId)?.pid === pid) this.channels.get(nodeId)?.destroy();
    }
    throw new HeddleError("NODE_GIVEN_UP", `${nodeId} was given up, and its containers with it.`);
  }

  /** Every master was stored before it started, so one that the history does not have as live is left over. */
  #mayRun({ id, role }: RunningContainer): boolean {
    const known = this.#cluster.history.containers.get(id);
    return known ? known.exit === undefined : role !== "master";
  }

  #giveUp(): void {
    const { history } = this.#cluster;
    for (const { id, host, label, capacity, pid } of this.#awaited.values()) {
      const node = { id, host, label, capacity, available: capacity, containers: new Map() };
      const entry: NodeEntry = { node, pid, state: "LOST", heardAt: 0, cause: "" };
      history.nodes.set(id, entry);
      history.departNode(entry, "LOST", "the worker did not return after the manager's restart");
      void this.#save(entry);
    }
    this.#awaited.clear();
    this.#settleIf(true);
  }

  #settleIf(regardless: boolean): void {
    if (this.isSettled) return;
    this.isSettled = regardless || (this.#awaited.size === 0 && this.#children.size >= this.#childrenAwaited);
    if (this.isSettled) this.#onSettled();
  }

  #save({ node: { id, host, label, capacity }, pid, killAt }: NodeEntry): Promise<void> {
    const mayReturn = this.channels.has(id) && !this.#children.has(id);
    const record: StoredNode = { version: 1, id, host, label, capacity, pid, killAt };
    this.#journal.note(KEYS.nodes + id, () => (mayReturn ? record : undefined));
    return this.#journal.flush();
  }
}
