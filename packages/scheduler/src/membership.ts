import type { Allocator } from "./allocation/allocator.js";
import { unreserve } from "./allocation/asks.js";
import type { Lifecycle } from "./applications/lifecycle.js";
import type { EventOf } from "./events.js";
import { type Grant, isGrant, type NodeRecord } from "./model/holders.js";
import { admit } from "./model/masters.js";
import { NodeOf } from "./model/nodes.js";
import { charge, relist } from "./model/standing.js";
import type { RunningContainer } from "./records.js";
import type { State } from "./state.js";
import { Tally } from "./tally.js";
import type { Timer } from "./timers.js";

/** Takes nodes into the cluster, with whatever they hold, and out of it. */
export class Membership {
  readonly #state: State;
  readonly #allocator: Allocator;
  readonly #lifecycle: Lifecycle;
  /** The node of each stray, by its id. */
  readonly #strays = new Map<string, NodeRecord>();
  /** The applications that each draining node lets finish. */
  readonly #spared = new Map<NodeRecord, ReadonlySet<string>>();
  /** When each draining node's containers are preempted. */
  readonly #killings = new Map<NodeRecord, Timer>();

  constructor(state: State, allocator: Allocator, lifecycle: Lifecycle) {
    this.#state = state;
    this.#allocator = allocator;
    this.#lifecycle = lifecycle;
  }

  add({ nodeId, host, capacity, label = "", containers = [], strays = [] }: EventOf<"node-added">): void {
    const { nodes, draining, queues } = this.#state;
    if (nodes.has(nodeId) || draining.has(nodeId)) return;
    const node = new NodeOf(nodeId, host, capacity, queues.partition(label), this.#state.nextSequence());
    nodes.set(nodeId, node);
    node.partition.add(node);
    queues.invalidate();
    if (containers.length > 0) queues.settle();
    for (const container of containers) this.#adopt(node, container);
    for (const container of strays) this.#turnAway(node, container);
  }

  strayGone(id: string): void {
    const node = this.#strays.get(id);
    const stray = node?.strays.get(id);
    if (!node || !stray) return;
    this.#strays.delete(id);
    node.strays.delete(id);
    this.#allocator.vacate(node, Tally.of(stray.resource));
  }

  drain({ nodeId, killAt, spared }: EventOf<"node-drained">): void {
    const { nodes, draining, timers } = this.#state;
    const node = nodes.get(nodeId) ?? draining.get(nodeId);
    if (!node) return;
    this.#withdraw(node);
    draining.set(nodeId, node);
    if (spared?.size) this.#spared.set(node, spared);
    timers.clear(this.#killings.get(node));
    const timer = timers.set(killAt, () => {
      for (const grant of node.grants) {
        if (grant.dying || spared?.has(grant.application.id)) continue;
        grant.dying = true;
        const preempted = `Its node, ${nodeId}, was drained.`;
        this.#state.commands.push({ type: "kill", container: grant.container, preempted });
      }
    });
    this.#killings.set(node, timer);
  }

  undrain(id: string): void {
    const { nodes, draining, queues } = this.#state;
    const node = draining.get(id);
    if (!node) return;
    this.#endDrain(node);
    node.draining = false;
    nodes.set(id, node);
    node.partition.add(node);
    queues.invalidate();
  }

  #endDrain(node: NodeRecord): void {
    this.#state.draining.delete(node.id);
    this.#state.timers.clear(this.#killings.get(node));
    this.#killings.delete(node);
    this.#spared.delete(node);
  }

  remove(id: string): void {
    const { nodes, draining, commands } = this.#state;
    const node = nodes.get(id) ?? draining.get(id);
    if (!node) return;
    this.#withdraw(node);
    this.#endDrain(node);
    for (const stray of node.strays.keys()) this.#strays.delete(stray);
    for (const grant of [...node.grants]) {
      commands.push({ type: "report-lost", container: grant.container });
      this.#lifecycle.containerGone(grant);
    }
  }

  /** A master that is left to finish may need executors for that. If no other node has taken them, its own does. */
  serveSpared(): void {
    for (const [node, spared] of this.#spared) {
      for (const { container, application } of [...node.grants]) {
        if (container.role !== "master" || !spared.has(application.id) || application.waiting === 0) continue;
        for (const ask of new Set(application.requests.values()))
          if (!isGrant(ask) && node.partition.slots(node.free, ask.size) >= ask.count)
            this.#allocator.grantOn(ask, node);
      }
    }
  }

  /** Adds the containers of draining nodes, since preempting one would make no room. */
  withDraining(grants: ReadonlySet<Grant>): ReadonlySet<Grant> {
    const { draining } = this.#state;
    return draining.size === 0
      ? grants
      : new Set([...grants, ...[...draining.values()].flatMap((node) => node.grants)]);
  }

  #withdraw(node: NodeRecord): void {
    const { nodes, queues } = this.#state;
    if (!nodes.delete(node.id)) return;
    const ask = node.reservedFor;
    if (ask) {
      unreserve(ask);
      relist(ask.application);
    }
    node.partition.remove(node);
    node.draining = true;
    queues.invalidate();
  }

  #turnAway(node: NodeRecord, { gang, ...reported }: RunningContainer): void {
    const container = { ...reported, nodeId: node.id, host: node.host };
    if (node.strays.has(container.id)) return;
    this.#strays.set(container.id, node);
    node.strays.set(container.id, container);
    node.partition.occupy(node, Tally.of(container.resource), 1);
    this.#state.commands.push({ type: "kill", container });
  }

  #adopt(node: NodeRecord, { gang, ...reported }: RunningContainer): void {
    const container = { ...reported, nodeId: node.id, host: node.host };
    const application = this.#state.applications.get(container.applicationId);
    const isMaster = container.role === "master";
    if (
      !application ||
      application.outcome ||
      application.share.partition !== node.partition ||
      application.requests.has(container.requestId) ||
      (isMaster && application.master)
    ) {
      this.#turnAway(node, reported);
      return;
    }
    const size = Tally.of(container.resource);
    const grant = {
      container,
      application,
      node,
      size,
      gang: gang && `${application.id} ${gang}`,
      dying: false,
      onNode: 0,
      seat: 0,
      use: undefined,
    };
    node.hold(grant);
    node.partition.occupy(node, size, 1);
    application.requests.set(container.requestId, grant);
    application.running.add(size);
    charge(application, size, 1);
    application.state = "RUNNING";
    application.launchedAt ??= container.startedAt;
    if (isMaster) {
      application.master = { size, admitted: false };
      admit(application);
    }
    relist(application);
  }
}
