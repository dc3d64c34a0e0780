import { HeddleError, watchdog } from "@heddle/base";
import { decodeExitReason, decodeResource, fromWorker } from "@heddle/client/protocol";
import { formatResource } from "@heddle/resources";
import { isUsableResource } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { isLabel } from "../label.js";
import type { Cluster } from "./cluster.js";

const MAX_MESSAGE_LENGTH = 2048;

/** Serves one worker's connection. Its node runs as long as the connection and the heartbeats last. */
export function serveWorker(channel: Channel, cluster: Cluster): void {
  const { leaseMs, nodes, history } = cluster;
  // No node has this id, so whatever a worker says before it has registered is ignored.
  let nodeId = "";

  const heartbeats = watchdog(leaseMs, () => {
    nodes.remove(nodeId, "LOST", `the worker was silent for ${leaseMs / 1000} s`);
    channel.destroy();
  });

  channel.serve(fromWorker.register, ({ host, capacity: amounts, label, pid, isChild, former, containers }) => {
    const capacity = decodeResource(amounts);
    if (nodeId) throw new HeddleError("INVALID_NODE", `This worker is already registered, as ${nodeId}.`);
    if (!/^[^\s/]{1,255}$/.test(host)) throw new HeddleError("INVALID_NODE", "The worker's host name is not usable.");
    if (label && !isLabel(label)) throw new HeddleError("INVALID_NODE", "The worker's label is not usable.");
    if (!isUsableResource(capacity)) {
      const message = `A worker with ${formatResource(capacity)} could run nothing. Give it memory and vcores.`;
      throw new HeddleError("INVALID_NODE", message);
    }
    const held = (former ? containers : []).map((container) => ({
      id: container.id ?? "",
      applicationId: container.applicationId ?? "",
      requestId: container.requestId ?? "",
      role: container.role === "master" ? ("master" as const) : ("executor" as const),
      resource: decodeResource(container.resource ?? {}),
      startedAt: container.startedAt ?? 0,
      gang: container.gang || undefined,
      pid: container.pid ?? 0,
    }));
    if (!held.every(({ resource }) => isUsableResource(resource))) {
      throw new HeddleError("INVALID_NODE", "The worker holds a container of a size that cannot have been granted.");
    }
    const was = former ? { clusterId: former.clusterId ?? 0, nodeId: former.nodeId ?? "" } : undefined;
    nodeId = nodes.add({ host, capacity, label, pid, isChild, former: was, containers: held }, channel);
    return { nodeId, leaseMs, clusterId: cluster.id };
  });

  channel.serve(fromWorker.heartbeat, () => {
    heartbeats.feed();
    const entry = history.nodes.get(nodeId);
    if (entry) entry.heardAt = Date.now();
  });

  channel.serve(fromWorker.started, ({ containerId, pid }) => cluster.containerStarted(nodeId, containerId, pid));

  channel.serve(fromWorker.exited, async ({ containerId, reason, message, code }) => {
    const exit = { reason: decodeExitReason(reason), message: message.slice(0, MAX_MESSAGE_LENGTH) };
    cluster.containerExited(nodeId, containerId, { ...exit, code: code ?? undefined });
    // Until a master's end is stored, its worker is the only one that could tell a restarted manager of it.
    const { container } = history.containers.get(containerId) ?? {};
    if (container?.role === "master") await cluster.save(container.applicationId);
  });

  channel.serve(fromWorker.leave, () => nodes.remove(nodeId, "SHUTDOWN", "the worker was stopped"));

  void channel.closed.then(() => {
    heartbeats.stop();
    nodes.remove(nodeId, "LOST", "the worker's connection closed");
  });
}
