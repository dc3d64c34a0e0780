import {
  decodeResource,
  type Endpoint,
  fromWorker,
  joinManager,
  RENEWALS_PER_LEASE,
  toWorker,
} from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";
import { watchdog } from "../watchdog.js";
import { type ContainerProcess, type ContainerProgram, startContainer } from "./container-process.js";
import type { LogStore } from "./log-store.js";

export interface NodeOptions {
  readonly host: string;
  readonly capacity: Resource;
  /** The partition that it joins, if not the default one. */
  readonly label?: string | undefined;
  readonly program: ContainerProgram;
  readonly logs: LogStore;
  warn(message: string): void;
}

export interface NodeSession {
  readonly nodeId: string;
  /** Resolves once the connection has ended, and every container with it. */
  readonly ended: Promise<void>;
  leave(): void;
}

/** Registers with the manager and runs its containers for as long as the connection lasts. */
export async function joinAsNode(endpoint: Endpoint, options: NodeOptions): Promise<NodeSession> {
  let containersEnded = Promise.resolve();
  const { channel, reply } = await joinManager(endpoint, "worker", (opened) => {
    // Before registering, because requests that were waiting for a node are granted ahead of the reply.
    containersEnded = serveContainers(opened, options);
    const { host, capacity, label } = options;
    return opened.call(fromWorker.register, { host, capacity, label, pid: process.pid });
  });

  const answers = watchdog(reply.leaseMs, () => channel.destroy("the manager went silent"));
  const beat = () => channel.call(fromWorker.heartbeat, {}).then(answers.feed, answers.stop);
  const heartbeats = setInterval(beat, reply.leaseMs / RENEWALS_PER_LEASE);
  void channel.closed.then(() => {
    clearInterval(heartbeats);
    answers.stop();
  });

  return {
    nodeId: reply.nodeId,
    ended: containersEnded,
    leave() {
      channel.notify(fromWorker.leave, {});
      void channel.close();
    },
  };
}

async function serveContainers(channel: Channel, { host, program, logs, warn }: NodeOptions): Promise<void> {
  const containers = new Map<string, ContainerProcess>();

  channel.serve(toWorker.launch, ({ containerId, resource, env }) => {
    const onLogError = (error: unknown) => warn(`Cannot keep the log of ${containerId} (${error}).`);
    const container = startContainer(program, {
      resource: decodeResource(resource),
      env: { ...process.env, HEDDLE_TOKEN: undefined, ...env, HEDDLE_EXECUTOR_HOST: host },
      output: {
        stdout: logs.open(containerId, "stdout", onLogError),
        stderr: logs.open(containerId, "stderr", onLogError),
      },
      warn,
    });
    containers.set(containerId, container);
    if (container.pid !== undefined) channel.notify(fromWorker.started, { containerId, pid: container.pid });
    void container.ended.then((exit) => {
      containers.delete(containerId);
      channel.notify(fromWorker.exited, { containerId, ...exit });
      logs.prune((id) => containers.has(id)).catch((error) => warn(`Cannot delete old logs (${error}).`));
    });
  });
  channel.serve(toWorker.kill, ({ containerId }) => containers.get(containerId)?.kill());
  channel.serve(toWorker.readLogs, ({ containerId }) => logs.read(containerId));

  // The manager has told their applications that these are lost, so none may go on.
  await channel.closed;
  for (const container of containers.values()) container.kill();
  await Promise.all([...containers.values()].map((container) => container.ended));
}
