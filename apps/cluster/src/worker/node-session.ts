import { watchdog } from "@heddle/base";
import { type Endpoint, fromWorker, joinManager, RENEWALS_PER_LEASE, toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { ContainerOptions, Containers } from "./containers.js";

export interface NodeOptions extends ContainerOptions {
  readonly capacity: Resource;
  /** The partition that it joins, if not the default one. */
  readonly label?: string | undefined;
  /** Whether it is the manager's child, and ends with it. */
  readonly isChild?: boolean;
}

export interface Membership {
  readonly clusterId: number;
  readonly nodeId: string;
}

export interface NodeSession {
  readonly membership: Membership;
  /** Resolves once the connection has ended. */
  readonly ended: Promise<"drained" | "disconnected">;
  leave(): void;
}

/** Registers with the manager, as the `former` node if that is given, and takes its orders while the connection lasts. */
export async function joinAsNode(
  endpoint: Endpoint,
  { host, capacity, label, isChild }: NodeOptions,
  containers: Containers,
  former: Membership | undefined,
): Promise<NodeSession> {
  let drained = false;
  const { channel, reply } = await joinManager(endpoint, "worker", (opened) => {
    // Before registering, because requests that were waiting for a node are granted ahead of the reply.
    containers.serve(opened, endpoint);
    opened.serve(toWorker.dismiss, () => {
      drained = true;
      void opened.close();
    });
    const registration = { host, capacity, label, pid: process.pid, isChild, former, containers: containers.grants };
    return opened.call(fromWorker.register, registration);
  });
  containers.reportTo(channel);

  const answers = watchdog(reply.leaseMs, () => channel.destroy("the manager went silent"));
  const beat = () => channel.call(fromWorker.heartbeat, {}).then(answers.feed, answers.stop);
  const heartbeats = setInterval(beat, reply.leaseMs / RENEWALS_PER_LEASE);

  return {
    membership: { clusterId: reply.clusterId, nodeId: reply.nodeId },
    ended: channel.closed.then(() => {
      clearInterval(heartbeats);
      answers.stop();
      return drained ? "drained" : "disconnected";
    }),
    leave() {
      channel.notify(fromWorker.leave, {});
      void channel.close();
    },
  };
}
