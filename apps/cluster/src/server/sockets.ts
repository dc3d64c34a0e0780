// The connections of drivers and workers: each method on the wire is one event or one message of the manager.
import { HeddleError } from "@heddle/base";
import * as wire from "@heddle/client/protocol";
import { decodeResource, fromDriver, fromWorker, MAX_ARCHIVE_BYTES } from "@heddle/client/protocol";
import type { Holder, Message, Submission } from "@heddle/manager";
import { acceptChannels, type Channel } from "@heddle/transport";
import type { FastifyInstance } from "fastify";
import type { Accounts } from "./accounts.js";
import { callerOf } from "./callers.js";
import type { CollectedLogs } from "./collected-logs.js";
import type { Host } from "./host.js";
import type { Tokens } from "./tokens.js";

const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
const MAX_TAGS = 10;
/** Of a gang's members, and of a command's variables. */
const MAX_ITEMS = 10_000;
const METHODS = { ...wire.toDriver, ...wire.toWorker };

/** Whose tokens open each socket. */
const ROLES = { driver: ["administrator", "user", "application"], worker: ["administrator", "worker"] };

type Sent<Method extends { request: { encode(message: never): unknown } }> = Parameters<Method["request"]["encode"]>[0];
type Peer = Readonly<{ session: number; channel: Channel; holder: Holder; managerHost(): string | undefined }>;

const clip = (name: string | null | undefined) => (name ?? "").slice(0, 256);

function checkCount(what: string, { length }: readonly unknown[]): void {
  if (length > MAX_ITEMS) throw new HeddleError("INVALID_REQUEST", `There may be ${MAX_ITEMS} ${what}, not ${length}.`);
}

/** Serves each driver and worker that proves a token, on any path but one. Returns what ends them all. */
export function acceptSockets(
  { gate, site }: FastifyInstance,
  host: Host,
  tokens: Tokens,
  logs: CollectedLogs,
  except: string,
  secretPaths: string[],
) {
  const workers = new Set<Channel>();
  let lastSession = 0;
  const cut = acceptChannels(gate.upgrades, {
    maxMessageBytes: MAX_MESSAGE_BYTES,
    except,
    authenticate(token, { url, headers }) {
      const kind = (["driver", "worker"] as const).find((each) => wire.SOCKET_PATHS[each] === url);
      const holder = site.isForeign(headers) ? undefined : tokens.identifyOnSocket(token);
      return kind && holder && ROLES[kind].includes(holder.role) ? { kind, holder } : undefined;
    },
    onChannel(channel, { kind, holder }) {
      const session = ++lastSession;
      const peer = { session, channel, holder, managerHost };
      gate.watch(channel, holder, kind);
      host.sessions.set(session, channel);
      host.tell({ type: "connected", session, kind, holder });
      void channel.closed.then(() => {
        host.sessions.delete(session);
        workers.delete(channel);
        host.tell({ type: "disconnected", session });
      });
      if (kind === "driver") return serveDriver(host, tokens, gate.accounts, peer);
      workers.add(channel);
      serveWorker(host, logs, peer);
    },
  });
  const managerHost = () => site.outerAddress(Array.from(workers, ({ localAddress }) => localAddress));
  host.send = (channel, message) => send(host, tokens, channel, message, secretPaths);

  return async () => {
    await Promise.all(Array.from(host.sessions.values(), (channel) => channel.close()));
    cut();
  };
}

function send(
  host: Host,
  tokens: Tokens,
  channel: Channel,
  message: Extract<Message, { session: number }>,
  secretPaths: string[],
): void {
  if (message.type === "close") void (message.abrupt ? channel.destroy() : channel.close());
  else if (message.type !== "launch") channel.notify<never>(METHODS[message.type], message as never);
  else if (!message.command) channel.notify(METHODS.launch, { ...message, command: [], secretPaths });
  else {
    const { session, container } = message;
    const env = { ...message.env, HEDDLE_TOKEN: tokens.ofApplication(container.applicationId) };
    try {
      const archive = message.hasArchive
        ? host.store.readArchive(message.schedule ?? container.applicationId)
        : undefined;
      channel.notify(METHODS.launch, { ...message, command: [...message.command], env, archive, secretPaths });
    } catch (error) {
      const exit = { reason: "launch-failed", message: `the manager cannot read its code (${error})` } as const;
      queueMicrotask(() => host.ask("report-exit", { session, containerId: container.id, exit }).catch(() => {}));
    }
  }
}

const decodeExit = ({
  containerId,
  reason,
  message,
  summary,
  code,
  leftIn,
  endedAt,
}: Sent<typeof fromWorker.exited>) => ({
  containerId: containerId ?? "",
  exit: {
    reason: wire.decodeExitReason(reason ?? ""),
    message: message ?? "",
    summary: summary || undefined,
    code: code ?? undefined,
    leftIn: leftIn || undefined,
    endedAt: endedAt || undefined,
  },
});

function serveWorker(host: Host, logs: CollectedLogs, { session, channel }: Peer): void {
  channel.serve(fromWorker.register, (sent) => {
    const { label, pid, isChild, serial, forgotUntil, former } = sent;
    return host.ask("register", {
      ...{
        session,
        host: sent.host,
        capacity: decodeResource(sent.capacity),
        label,
        pid,
        isChild,
        serial,
        forgotUntil,
      },
      exposure: sent.exposure.slice(0, 1024) || undefined,
      former: former ? { clusterId: former.clusterId ?? 0, nodeId: former.nodeId ?? "" } : undefined,
      containers: sent.containers.map(wire.decodeContainer),
      exits: sent.exits.map(decodeExit),
    });
  });
  channel.serve(fromWorker.heartbeat, () => host.tell({ type: "heard", session }));
  channel.serve(fromWorker.started, ({ containerId, pid }) =>
    host.tell({ type: "container-started", session, containerId, pid }),
  );
  channel.serve(fromWorker.exited, (sent) => host.ask("report-exit", { session, ...decodeExit(sent) }));
  channel.serve(fromWorker.offerLogs, async ({ containerId }) => ({
    isKept: await logs.collect(session, containerId),
  }));
  channel.serve(fromWorker.leave, () => host.tell({ type: "worker-left", session }));
}

function serveDriver(
  host: Host,
  tokens: Tokens,
  accounts: Accounts,
  { session, channel, holder, managerHost }: Peer,
): void {
  const upload: Uint8Array[] = [];
  let [uploaded, countedMib] = [0, 0];

  const submission = async (sent: Sent<typeof fromDriver.submit>): Promise<Submission & { session: number }> => ({
    session,
    caller: await callerOf(holder, host.state, sent.user),
    name: clip(sent.name),
    queue: clip(sent.queue),
    resource: decodeResource(sent.containerResource ?? {}),
    priority: sent.priority ?? undefined,
    label: clip(sent.label) || undefined,
    reservationId: clip(sent.reservationId) || undefined,
    onLate: sent.killIfLate ? "kill" : sent.killIfLate === false ? "continue" : undefined,
  });

  function request(members: readonly Sent<typeof fromDriver.requestExecutor>[], gang: boolean): void {
    checkCount("members in a gang", members);
    const requests = members.map(({ requestId, resource, preferredHosts, env }) => ({
      id: requestId ?? "",
      resource: decodeResource(resource ?? {}),
      preferredHosts: preferredHosts ?? [],
      env: env ?? {},
    }));
    host.tell({ type: "executors-requested", session, requests, gang });
  }

  channel.serve(fromDriver.submit, async (sent) => {
    const admission = await host.ask("submit", await submission(sent));
    return { ...admission, token: tokens.ofApplication(admission.applicationId), managerHost: managerHost() };
  });
  channel.serve(fromDriver.upload, ({ bytes }) => {
    host.tell({ type: "heard", session });
    if (uploaded + bytes.length > MAX_ARCHIVE_BYTES || holder.applicationId)
      throw new HeddleError("JOB_TOO_LARGE", `A job's code may come to ${MAX_ARCHIVE_BYTES / 2 ** 20} MiB at most.`);
    const account = accounts.of(holder);
    for (; countedMib * 2 ** 20 < uploaded + bytes.length; countedMib++) {
      account.checkRoom("MiB of code being uploaded");
      void channel.closed.then(account.hold("MiB of code being uploaded"));
    }
    uploaded += bytes.length;
    upload.push(bytes);
  });
  async function commandSubmission(sent: Sent<typeof fromDriver.submitCommand>) {
    const { directory, maxAttempts, follower } = sent;
    const [command, env, rerun] = [sent.command ?? [], sent.env ?? {}, sent.rerun ?? false];
    checkCount("variables", Object.keys(env));
    const master = { command, env, directory: directory || undefined, maxAttempts: maxAttempts || 1, rerun };
    const executorResource = sent.executorResource?.vcores ? decodeResource(sent.executorResource) : undefined;
    return {
      ...(await submission(sent.submission ?? {})),
      key: clip(sent.key) || undefined,
      tags: (sent.tags ?? []).slice(0, MAX_TAGS).map(clip),
      master: { ...master, follower: clip(follower), executorResource },
      archive: uploaded > 0 ? Buffer.concat(upload.splice(0)) : undefined,
    };
  }
  channel.serve(fromDriver.submitCommand, async (sent) => host.ask("submit-command", await commandSubmission(sent)));
  channel.serve(fromDriver.submitSchedule, async (sent) => {
    const { master, everyMs, deadline, durationMs, executors } = sent;
    const recurrence = { everyMs, deadline, timeZone: clip(sent.timeZone), arrival: sent.arrival ?? undefined };
    return host.ask("submit-schedule", {
      ...(await commandSubmission(master ?? {})),
      recurrence,
      durationMs,
      executors,
    });
  });
  channel.serve(fromDriver.recall, ({ key }) => host.ask("recall", { key }));
  channel.serve(fromDriver.book, async (sent) => {
    const { executors, driverContainers, durationMs, deadline } = sent;
    return host.ask("book", { ...(await submission(sent)), executors, driverContainers, durationMs, deadline });
  });
  channel.serve(fromDriver.resume, async ({ reservationId }) =>
    host.ask("resume", { session, caller: await callerOf(holder, host.state), reservationId }),
  );
  channel.serve(fromDriver.reconnect, ({ scope, resource }) =>
    host.ask("reconnect", { session, scope, resource: decodeResource(resource) }),
  );
  channel.serve(fromDriver.probe, () => host.tell({ type: "probed", session }));
  channel.serve(fromDriver.requestExecutor, (member) => request([member], false));
  channel.serve(fromDriver.requestGang, ({ members }) => request(members, true));
  channel.serve(fromDriver.release, ({ requestId }) => host.tell({ type: "executor-released", session, requestId }));
  channel.serve(fromDriver.measure, () => host.ask("measure", { session }));
  channel.serve(fromDriver.reportUse, ({ executors: sent, waitingTasks, unasked }) => {
    checkCount("executors in a report", sent);
    const executors = sent.map(
      ({ requestId, use, isFragile, holdsData }) =>
        ({
          requestId: requestId ?? "",
          use: use === "idle" || use === "busy" ? use : "kept",
          isFragile: isFragile ?? false,
          holdsData: holdsData ?? false,
        }) as const,
    );
    host.tell({ type: "use-reported", session, executors, waitingTasks, unasked });
  });
  channel.serve(fromDriver.finish, ({ succeeded, error }) =>
    host.ask("finish", { session, succeeded: succeeded ?? undefined, error }),
  );
  channel.serve(wire.reportProgress, ({ fraction, error, work: bytes }) => {
    // A copy, or it would keep the socket's whole buffer.
    const work = bytes.length > wire.MAX_WORK_BYTES ? undefined : new Uint8Array(bytes);
    host.tell({ type: "progress-reported", session, fraction, error, work });
  });
}
