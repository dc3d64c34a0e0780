import { once } from "node:events";
import { backoff, hasCode, messageOf, poll, watchdog } from "@heddle/base";
import { type Endpoint, fromWorker, joinManager, RENEWALS_PER_LEASE, toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";
import { type ContainerOptions, Containers } from "./containers.js";

const REJOIN_INTERVAL_MS = 500;
/** No wait mends these. */
const MISTAKES = [
  "INVALID_ADDRESS",
  "INVALID_TOKEN",
  "INVALID_STATE",
  "INVALID_CERTIFICATE",
  "UNTRUSTED_CERTIFICATE",
  "VERSION_MISMATCH",
];

export interface NodeOptions extends ContainerOptions {
  readonly capacity: Resource;
  /** The partition that it joins, if not the default one. */
  readonly label?: string | undefined;
  /** Whether it is the manager's child, and ends with it. */
  readonly isChild?: boolean;
}

export interface WorkerOptions extends NodeOptions {
  /** Called for each attempt to join, since a manager that has restarted may have another address or token. */
  findManager(): Endpoint;
  /** Makes the worker leave the cluster. */
  readonly signal: AbortSignal;
  onJoined(nodeId: string, url: string): void;
}

/** Works until stopped or drained, however long the manager is away. Rejects if it is refused. No container outlives it. */
export async function runWorker(options: WorkerOptions): Promise<"stopped" | "drained"> {
  const { signal, warn } = options;
  const containers = new Containers(options);
  let link: Link | undefined;
  try {
    for (;;) {
      const next = await joinPatiently(options, containers);
      // No sooner: a manager that was merely suspended would take the end of the old connection for this worker's.
      if (next) link?.channel.destroy();
      link = next ?? link;
      if (next && (await attend(next, options, containers))) return "drained";
      if (signal.aborted) return "stopped";
      warn("Lost the manager. Containers run on, and this worker joins again when it can.");
      await backoff(1, { firstMs: REJOIN_INTERVAL_MS, signal });
    }
  } finally {
    link?.channel.notify(fromWorker.leave, {});
    // In this order, since their logs are handed over as the containers end.
    await containers.close().finally(() => link?.channel.close());
  }
}

interface Link {
  readonly channel: Channel;
  readonly leaseMs: number;
  readonly dismissed: Promise<void>;
}

/** Undefined if the worker is stopped first. */
async function joinPatiently(options: WorkerOptions, containers: Containers): Promise<Link | undefined> {
  const { signal, warn } = options;
  let complaint: unknown;
  while (!signal.aborted) {
    try {
      return await join(options, containers);
    } catch (error) {
      const advice = containers.tenancy.refused(Object(error).code);
      // What only its operator can mend does not end the containers that it still runs.
      if (advice === "give-up" || (containers.isIdle && hasCode(error, ...MISTAKES))) throw error;
      if (advice === "start-afresh") warn(`${messageOf(error)} Ending them, and joining as a new node.`);
      else if (Object(error).code !== complaint) warn(`${messageOf(error)} Waiting for the manager.`);
      complaint = Object(error).code;
    }
    await backoff(1, { firstMs: REJOIN_INTERVAL_MS, signal });
  }
  return undefined;
}

async function join(options: WorkerOptions, containers: Containers): Promise<Link> {
  const { host, capacity, label, isChild, confinement } = options;
  const endpoint = options.findManager();
  // Containers that no manager counts must be gone before their room is offered.
  if (!containers.tenancy.membership) await containers.abandon();
  let dismissed = Promise.resolve();
  const { channel, reply } = await joinManager(endpoint, "worker", (opened) => {
    // Before registering, because an order may overtake the reply.
    containers.serve(opened, endpoint);
    dismissed = new Promise((resolve) => opened.serve(toWorker.dismiss, () => resolve()));
    const past = containers.tenancy.rejoining();
    const exits = past.exits.map(({ containerId, exit }) => ({ containerId, ...exit }));
    const own = { host, capacity, label, pid: process.pid, isChild, exposure: confinement.exposure };
    return opened.call(fromWorker.register, { ...own, ...past, exits });
  });
  containers.reportTo(channel, reply);
  options.onJoined(reply.nodeId, endpoint.url);
  return { channel, leaseMs: reply.leaseMs, dismissed };
}

/** Gives signs of life until the connection ends or falls silent, or the worker is stopped. Returns whether it was drained. */
async function attend(
  { channel, leaseMs, dismissed }: Link,
  { signal, logs }: WorkerOptions,
  { handover }: Containers,
): Promise<boolean> {
  const over = new AbortController();
  const end = () => over.abort();
  const answers = watchdog(leaseMs, end, RENEWALS_PER_LEASE);
  const heard = () => {
    answers.feed();
    logs.tick();
    void handover.offer();
  };
  const heartbeats = setInterval(
    () => channel.call(fromWorker.heartbeat, {}).then(heard, end),
    leaseMs / RENEWALS_PER_LEASE,
  );
  let wasDrained = false;
  void dismissed.then(async () => {
    wasDrained = true;
    await poll(() => !logs.isFollowed, { firstMs: 100, signal: over.signal });
    end();
  });
  void channel.closed.then(end);
  signal.addEventListener("abort", end);
  if (!signal.aborted) await once(over.signal, "abort");
  signal.removeEventListener("abort", end);
  clearInterval(heartbeats);
  answers.stop();
  return wasDrained;
}
