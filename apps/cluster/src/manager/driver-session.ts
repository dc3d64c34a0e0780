import { decodeResource, fromDriver } from "@heddle/client/protocol";
import { containersThatFit } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { ClusterError } from "../error.js";
import { watchdog } from "../watchdog.js";
import type { Tokens } from "./access.js";
import type { Cluster } from "./cluster.js";

const MAX_NAME_LENGTH = 256;
const clip = (name: string) => name.slice(0, MAX_NAME_LENGTH);

/** Serves one driver's connection. Its application lasts as long as the connection and the lease do. */
export function serveDriver(channel: Channel, cluster: Cluster, tokens: Tokens, leaseMs: number): void {
  let applicationId: string | undefined;
  let onRetired = () => {};
  const retired = new Promise<void>((resolve) => {
    onRetired = resolve;
  });
  const submitted = (): string => {
    if (applicationId) return applicationId;
    throw new ClusterError("NOT_SUBMITTED", "This connection has no application. Submit one first.");
  };

  const lease = watchdog(leaseMs, () => {
    const diagnostics = `Its driver was silent for ${leaseMs / 1000} s, as a suspended process is.`;
    if (applicationId) cluster.terminate(applicationId, "LEASE_EXPIRED", { status: "FAILED", diagnostics });
    void channel.close();
  });

  channel.serve(fromDriver.submit, ({ name, user, queue, containerResource: amounts }) => {
    if (applicationId) throw new ClusterError("ALREADY_SUBMITTED", `This connection belongs to ${applicationId}.`);
    const containerResource = decodeResource(amounts);
    const id = cluster.submit(
      { name: clip(name), user: clip(user), queue: clip(queue), containerResource },
      { channel, renewLease: lease.feed, onRetired },
    );
    applicationId = id;
    void retired.then(() => tokens.revoke(id));
    return {
      applicationId,
      token: tokens.issue(id),
      leaseMs,
      containersThatFit: containersThatFit(containerResource, cluster.scheduler.nodes.values()),
    };
  });

  channel.serve(fromDriver.requestExecutor, ({ requestId: id, resource, preferredHosts, env }) =>
    cluster.request(submitted(), { id, role: "executor", resource: decodeResource(resource), preferredHosts }, env),
  );

  channel.serve(fromDriver.release, ({ requestId }) => cluster.release(submitted(), requestId));

  channel.serve(fromDriver.finish, ({ succeeded }) => {
    lease.stop();
    cluster.finish(
      submitted(),
      succeeded ? { status: "SUCCEEDED", diagnostics: "" } : { status: "FAILED", diagnostics: "Its driver failed." },
    );
    return retired;
  });

  void channel.closed.then(() => {
    lease.stop();
    const diagnostics = "Its driver went away without ending it.";
    if (applicationId) cluster.finish(applicationId, { status: "FAILED", diagnostics });
  });
}
