import { backoff, HeddleError, messageOf, retry, watchdog } from "@heddle/base";
import { type Endpoint, fromWorker, joinManager, RENEWALS_PER_LEASE, toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import { type ContainerOptions, Containers } from "./containers.js";

const REJOIN_INTERVAL_MS = 500;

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
  /** How long to keep trying once the manager is lost. Containers run on meanwhile. */
  readonly rejoinMs: number;
  /** Makes the worker leave the cluster. */
  readonly signal: AbortSignal;
  onJoined(nodeId: string, url: string): void;
}

/** Works until stopped or drained. Rejects if it cannot join, or loses the manager for good. No container outlives it. */
export async function runWorker(options: WorkerOptions): Promise<"stopped" | "drained"> {
  const containers = new Containers(options);
  try {
    let wasDrained = await serve(options, containers);
    while (!wasDrained && !options.signal.aborted) wasDrained = await serveAgain(options, containers);
    return wasDrained ? "drained" : "stopped";
  } finally {
    await containers.close();
  }
}

/** Registers, and takes orders while the connection lasts. Resolves with whether it was drained. */
async function serve(options: WorkerOptions, containers: Containers): Promise<boolean> {
  const { host, capacity, label, isChild, signal } = options;
  const endpoint = options.findManager();
  // Containers that no manager counts must be gone before their room is offered.
  if (!containers.tenancy.membership) await containers.abandon();
  let wasDrained = false;
  const { channel, reply } = await joinManager(endpoint, "worker", (opened) => {
    // Before registering, because an order may overtake the reply.
    containers.serve(opened, endpoint);
    opened.serve(toWorker.dismiss, () => {
      wasDrained = true;
      void opened.close();
    });
    const past = containers.tenancy.rejoining();
    const exits = past.exits.map(({ containerId, exit }) => ({ containerId, ...exit }));
    return opened.call(fromWorker.register, { host, capacity, label, pid: process.pid, isChild, ...past, exits });
  });
  containers.reportTo(channel, reply);
  options.onJoined(reply.nodeId, endpoint.url);

  const answers = watchdog(reply.leaseMs, () => channel.destroy("the manager went silent"), RENEWALS_PER_LEASE);
  const beat = () => channel.call(fromWorker.heartbeat, {}).then(answers.feed, answers.stop);
  const heartbeats = setInterval(beat, reply.leaseMs / RENEWALS_PER_LEASE);
  function leave(): void {
    channel.notify(fromWorker.leave, {});
    void channel.close();
  }
  if (signal.aborted) leave();
  signal.addEventListener("abort", leave);
  await channel.closed;
  signal.removeEventListener("abort", leave);
  clearInterval(heartbeats);
  answers.stop();
  return wasDrained;
}

async function serveAgain(options: WorkerOptions, containers: Containers): Promise<boolean> {
  const { signal, rejoinMs, warn } = options;
  const pacing = { firstMs: REJOIN_INTERVAL_MS, signal };
  await backoff(1, pacing);
  if (signal.aborted) return false;
  if (containers.tenancy.membership) warn("Lost the manager. Trying to join again.");
  let advice = "retry";
  function mayPass(error: unknown): boolean {
    advice = containers.tenancy.refused(Object(error).code);
    return advice === "retry";
  }
  try {
    return await retry(() => serve(options, containers), { ...pacing, withinMs: rejoinMs, when: mayPass });
  } catch (cause) {
    if (signal.aborted) return false;
    if (advice === "give-up") throw cause;
    if (advice === "retry") {
      const message = `The manager did not come back in ${rejoinMs / 1000} s. ${messageOf(cause)}`;
      throw new HeddleError("MANAGER_LOST", message, { cause });
    }
    warn(`${messageOf(cause)} Ending them, and joining as a new node.`);
    return false;
  }
}
