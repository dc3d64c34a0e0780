import { decodeExitReason, decodeResource, fromWorker } from "@heddle/client/protocol";
import { formatResource } from "@heddle/resources";
import { isUsableResource } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { ClusterError } from "../error.js";
import { isLabel } from "../label.js";
import { watchdog } from "../watchdog.js";
import type { Cluster } from "./cluster.js";

const MAX_MESSAGE_LENGTH = 2048;

/** Serves one worker's connection. Its node runs as long as the connection and the heartbeats last. */
export function serveWorker(channel: Channel, cluster: Cluster, leaseMs: number): void {
  // No node has this id, so whatever a worker says before it has registered is ignored.
  let nodeId = "";

  const heartbeats = watchdog(leaseMs, () => {
    cluster.removeNode(nodeId, "LOST", `the worker was silent for ${leaseMs / 1000} s`);
    channel.destroy();
  });

  channel.serve(fromWorker.register, ({ host, capacity: amounts, label, pid }) => {
    const capacity = decodeResource(amounts);
    if (nodeId) throw new ClusterError("INVALID_NODE", `This worker is already registered, as ${nodeId}.`);
    if (!/^[^\s/]{1,255}$/.test(host)) throw new ClusterError("INVALID_NODE", "The worker's host name is not usable.");
    if (label && !isLabel(label)) throw new ClusterError("INVALID_NODE", "The worker's label is not usable.");
    if (!isUsableResource(capacity)) {
      const message = `A worker with ${formatResource(capacity)} could run nothing. Give it memory and vcores.`;
      throw new ClusterError("INVALID_NODE", message);
    }
    nodeId = cluster.addNode(host, capacity, label, pid, channel);
    return { nodeId, leaseMs };
  });

  channel.serve(fromWorker.heartbeat, () => {
    heartbeats.feed();
    const entry = cluster.history.nodes.get(nodeId);
    if (entry) entry.heardAt = Date.now();
  });

  channel.serve(fromWorker.started, ({ containerId, pid }) => cluster.containerStarted(nodeId, containerId, pid));

  channel.serve(fromWorker.exited, ({ containerId, reason, message }) =>
    cluster.containerExited(nodeId, containerId, {
      reason: decodeExitReason(reason),
      message: message.slice(0, MAX_MESSAGE_LENGTH),
    }),
  );

  channel.serve(fromWorker.leave, () => cluster.removeNode(nodeId, "SHUTDOWN", "the worker was stopped"));

  void channel.closed.then(() => {
    heartbeats.stop();
    cluster.removeNode(nodeId, "LOST", "the worker's connection closed");
  });
}
