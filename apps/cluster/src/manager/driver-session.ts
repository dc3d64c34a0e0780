import { decodeResource, fromDriver, reportProgress } from "@heddle/client/protocol";
import { parseReservationId } from "@heddle/reservations";
import type { Channel } from "@heddle/transport";
import { ClusterError } from "../error.js";
import { watchdog } from "../watchdog.js";
import { callerOf, type Holder } from "./access/caller.js";
import type { Tokens } from "./access/tokens.js";
import type { Cluster, Request } from "./cluster.js";
import type { Ledger } from "./reservations/ledger.js";
import { serveSlot } from "./reservations/slot-session.js";

const MAX_NAME_LENGTH = 256;
const MAX_OFFER = 10_000;
const clip = (name: string) => name.slice(0, MAX_NAME_LENGTH);

interface ExecutorMessage {
  readonly requestId?: string | null;
  readonly resource?: Readonly<Record<string, number>> | null;
  readonly preferredHosts?: readonly string[] | null;
  readonly env?: Readonly<Record<string, string>> | null;
}

const executor = ({ requestId, resource, preferredHosts, env }: ExecutorMessage): Request => ({
  id: requestId ?? "",
  role: "executor",
  resource: decodeResource(resource ?? {}),
  preferredHosts: preferredHosts ?? [],
  env: env ?? {},
});

/** Serves one driver's connection. Its application lasts as long as the connection and the lease do. */
export function serveDriver(
  channel: Channel,
  holder: Holder,
  cluster: Cluster,
  ledger: Ledger,
  tokens: Tokens,
  leaseMs: number,
): void {
  let applicationId: string | undefined;
  let gone = false;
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

  serveSlot(channel, holder, cluster, ledger, lease.stop);

  channel.serve(fromDriver.submit, async (submission) => {
    const { name, user, queue, priority, label, containerResource: amounts, reservationId, killIfLate } = submission;
    const caller = await callerOf(holder, cluster.scheduler.config, user);
    if (gone) throw new ClusterError("NOT_SUBMITTED", "The connection has closed.");
    if (applicationId) throw new ClusterError("ALREADY_SUBMITTED", `This connection belongs to ${applicationId}.`);
    ledger.checkUse(reservationId, caller);
    const containerResource = decodeResource(amounts);
    const id = cluster.submit(
      {
        name: clip(name),
        user: caller.user,
        groups: caller.groups,
        queue: clip(queue),
        priority: priority ?? undefined,
        label: label ? clip(label) : undefined,
        containerResource,
        reservationId: reservationId ? (parseReservationId(reservationId) ?? clip(reservationId)) : undefined,
        onLate: killIfLate ? "kill" : killIfLate === false ? "continue" : undefined,
      },
      { channel, renewLease: lease.feed, onRetired },
    );
    applicationId = id;
    const obtainable = Math.min(cluster.scheduler.obtainable(id, containerResource), MAX_OFFER);
    return { applicationId, token: tokens.ofApplication(id), leaseMs, obtainable };
  });

  channel.serve(fromDriver.requestExecutor, (request) => cluster.request(submitted(), [executor(request)], false));

  channel.serve(fromDriver.requestGang, ({ members }) => cluster.request(submitted(), members.map(executor), true));

  channel.serve(fromDriver.release, ({ requestId }) => cluster.release(submitted(), requestId));

  channel.serve(reportProgress, (progress) =>
    cluster.activity.report(cluster.history.applications.get(submitted())?.application, progress),
  );

  channel.serve(fromDriver.finish, ({ succeeded }) => {
    lease.stop();
    cluster.finish(
      submitted(),
      succeeded ? { status: "SUCCEEDED", diagnostics: "" } : { status: "FAILED", diagnostics: "Its driver failed." },
    );
    return retired;
  });

  void channel.closed.then(() => {
    gone = true;
    lease.stop();
    const diagnostics = "Its driver went away without ending it.";
    if (applicationId) cluster.finish(applicationId, { status: "FAILED", diagnostics });
  });
}
