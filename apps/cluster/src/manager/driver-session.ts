import { randomBytes } from "node:crypto";
import { HeddleError, watchdog } from "@heddle/base";
import { decodeResource, fromDriver, MAX_ARCHIVE_BYTES, reportProgress } from "@heddle/client/protocol";
import { parseReservationId } from "@heddle/reservations";
import { formatResource, type Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";
import { callerOf, type Holder } from "./access/caller.js";
import type { Site } from "./access/site.js";
import type { Tokens } from "./access/tokens.js";
import type { Driver, Request } from "./applications/drivers.js";
import { type Receipt, type Submission, submitDriven } from "./applications/submissions.js";
import type { Cluster } from "./cluster.js";
import type { ApplicationEntry } from "./history.js";
import type { Ledger } from "./reservations/ledger.js";
import { serveSlot } from "./reservations/slot-session.js";

const MAX_NAME_LENGTH = 256;
const MAX_TAGS = 10;
const MAX_OFFER = 10_000;
const clip = (name: string) => name.slice(0, MAX_NAME_LENGTH);

type Sent<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | null };
type Amounts = Readonly<Record<string, number>>;
type ExecutorMessage = Sent<{ requestId: string; resource: Amounts; preferredHosts: string[]; env: Request["env"] }>;
type SubmissionMessage = Sent<
  Record<"name" | "user" | "queue" | "label" | "reservationId", string> & { priority: number; killIfLate: boolean }
>;

const executor = ({ requestId, resource, preferredHosts, env }: ExecutorMessage): Request => ({
  id: requestId ?? "",
  role: "executor",
  resource: decodeResource(resource ?? {}),
  preferredHosts: preferredHosts ?? [],
  env: env ?? {},
});

function accepted({ id, refusal }: Receipt): string {
  if (refusal) throw new HeddleError(refusal.code, refusal.message);
  return id;
}

const attemptOf = ({ attempts }: ApplicationEntry) => `${attempts.at(-1)?.number}.`;

interface Parts {
  readonly cluster: Cluster;
  readonly ledger: Ledger;
  readonly tokens: Tokens;
  readonly site: Site;
}

/** Serves one driver's connection, or one that submits a command. */
export function serveDriver(channel: Channel, holder: Holder, { cluster, ledger, tokens, site }: Parts): void {
  const { leaseMs, history, drivers } = cluster;
  let driver: Driver | undefined;
  let state: "new" | "taken" | "closed" = "new";
  /** A driver that had given up waiting for its reconnection closes the connection, and has not gone away. */
  let mayBeAbandoned = false;
  const upload: Uint8Array[] = [];
  let uploaded = 0;

  const idle = watchdog(leaseMs, () => void channel.close());
  // An application's token is for that application alone.
  const slot = holder.applicationId ? undefined : serveSlot(channel, holder, cluster, ledger, idle.stop);

  function take(): void {
    if (state !== "new") throw new HeddleError("ALREADY_SUBMITTED", "This connection has been used. Open another.");
    state = "taken";
    idle.stop();
  }

  function connected(): Driver {
    mayBeAbandoned = false;
    if (driver) return driver;
    throw new HeddleError("NOT_SUBMITTED", "This connection has no application. Submit one first.");
  }

  function running(id: string | undefined): ApplicationEntry {
    const entry = history.applications.get(id ?? "");
    if (entry && !entry.application.outcome) return entry;
    throw new HeddleError(
      "APPLICATION_ENDED",
      `The application has ended. ${entry?.application.outcome?.diagnostics ?? ""}`,
    );
  }

  function connect({ application }: ApplicationEntry, scope: string): Driver {
    const joined = drivers.connect(application.id, scope, channel);
    void channel.closed.then(() => {
      if (drivers.disconnect(joined) && !mayBeAbandoned) void end(joined, "Its driver went away without ending it.");
    });
    return joined;
  }

  /** A master that is a container may connect again, and ends its application by exiting. */
  function end(ending: Driver, failure: string | undefined): Promise<void> {
    if (!history.applications.get(ending.applicationId)?.managed) {
      cluster.finish(ending.applicationId, { status: failure ? "FAILED" : "SUCCEEDED", diagnostics: failure ?? "" });
    }
    return ending.releaseAll();
  }

  async function checked(message: SubmissionMessage): Promise<Submission> {
    if (holder.applicationId) throw new HeddleError("FORBIDDEN", "An application's token cannot submit another.");
    const { name, queue, priority, label, reservationId, killIfLate } = message;
    const caller = await callerOf(holder, cluster.scheduler.config, message.user ?? undefined);
    ledger.checkUse(reservationId ?? "", caller);
    return {
      name: clip(name ?? ""),
      user: caller.user,
      groups: caller.groups,
      queue: clip(queue ?? ""),
      priority: priority ?? undefined,
      label: label ? clip(label) : undefined,
      reservationId: reservationId ? (parseReservationId(reservationId) ?? clip(reservationId)) : undefined,
      onLate: killIfLate ? "kill" : killIfLate === false ? "continue" : undefined,
    };
  }

  channel.serve(fromDriver.submit, async (message) => {
    take();
    await cluster.nodes.settled;
    const resource = decodeResource(message.containerResource);
    const joins = history.applications.get(holder.applicationId ?? "")?.managed;
    const entry = running(
      joins ? holder.applicationId : accepted(await submitDriven(cluster, await checked(message), resource)),
    );
    const { id: applicationId } = entry.application;
    const obtainable = offer(cluster, entry, resource);
    driver = connect(entry, attemptOf(entry) + randomBytes(6).toString("hex"));
    const token = tokens.ofApplication(applicationId);
    const managerHost = site.outerAddress([...cluster.nodes.channels.values()].map((each) => each.localAddress));
    return { applicationId, token, leaseMs, obtainable, scope: driver.scope, managerHost };
  });

  channel.serve(fromDriver.reconnect, async ({ scope }) => {
    take();
    await cluster.nodes.settled;
    const entry = running(holder.applicationId);
    if (!/^\d+\.\w{1,32}$/.test(scope) || !scope.startsWith(attemptOf(entry))) {
      throw new HeddleError("ATTEMPT_ENDED", "The application has gone on with another attempt.");
    }
    mayBeAbandoned = true;
    driver = connect(entry, scope);
    drivers.renewLease(driver.applicationId);
    return { requestIds: driver.requests };
  });

  channel.serve(fromDriver.upload, ({ bytes }) => {
    idle.feed();
    uploaded += bytes.length;
    if (uploaded <= MAX_ARCHIVE_BYTES && !holder.applicationId) return void upload.push(bytes);
    throw new HeddleError("JOB_TOO_LARGE", `A job's code may come to ${MAX_ARCHIVE_BYTES / 2 ** 20} MiB at most.`);
  });

  channel.serve(fromDriver.submitCommand, async ({ submission, command, env, directory, maxAttempts, tags }) => {
    take();
    if (!command[0]) throw new HeddleError("BAD_REQUEST", "There is no command to run.");
    const resource = decodeResource(submission?.containerResource ?? {});
    const asked = await checked(submission ?? {});
    const receipt = await cluster.submitCommand({
      ...asked,
      tags: tags.slice(0, MAX_TAGS).map(clip),
      master: { command, env, resource, directory: directory || undefined, maxAttempts: maxAttempts || 1 },
      ...(uploaded > 0 ? { archive: Buffer.concat(upload.splice(0)) } : { type: "COMMAND" }),
      ownsReservation: slot?.holds(asked.reservationId),
    });
    const applicationId = accepted(receipt);
    slot?.handOver(asked.reservationId);
    return { applicationId };
  });

  channel.serve(fromDriver.probe, () => {
    mayBeAbandoned = false;
  });

  channel.serve(fromDriver.requestExecutor, (request) => connected().request([executor(request)], false));

  channel.serve(fromDriver.requestGang, ({ members }) => connected().request(members.map(executor), true));

  channel.serve(fromDriver.release, ({ requestId }) => connected().release(requestId));

  channel.serve(reportProgress, (progress) =>
    cluster.activity.report(history.applications.get(connected().applicationId)?.application, progress),
  );

  channel.serve(fromDriver.finish, async ({ succeeded }) => {
    await end(connected(), succeeded ? undefined : "Its driver failed.");
    await cluster.save(connected().applicationId);
  });

  void channel.closed.then(() => {
    state = "closed";
    idle.stop();
  });
}

/** How many executors the application could get on an idle cluster, beside its master. */
function offer({ scheduler }: Cluster, { application, master }: ApplicationEntry, resource: Resource): number {
  const whole = Math.min(scheduler.obtainable(application.id, resource), MAX_OFFER);
  if (!master) return whole;
  const left = scheduler.obtainable(application.id, resource, true);
  if (left > 0 || whole === 0 || scheduler.config.calculator.name !== "dominant") return Math.min(left, whole);
  throw new HeddleError(
    "REQUEST_TOO_LARGE",
    `An executor of ${formatResource(resource)} can never fit beside the driver, which holds ` +
      `${formatResource(master.resource)}. Ask for less, start more workers, or run the driver outside the cluster.`,
  );
}
