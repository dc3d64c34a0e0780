import { HeddleError } from "@heddle/base";
import * as wire from "@heddle/client/protocol";
import { decodeResource, fromDriver, MAX_ARCHIVE_BYTES } from "@heddle/client/protocol";
import type { Submission } from "@heddle/manager";
import type { Accounts } from "../accounts.js";
import { callerOf } from "../callers.js";
import type { Host } from "../host.js";
import type { Tokens } from "../tokens.js";
import type { Peer, Sent } from "./peer.js";

const MAX_TAGS = 10;
/** Of a gang's members, and of a command's variables. */
const MAX_ITEMS = 10_000;

const clip = (name: string | null | undefined) => (name ?? "").slice(0, 256);

function checkCount(what: string, { length }: readonly unknown[]): void {
  if (length > MAX_ITEMS) throw new HeddleError("INVALID_REQUEST", `There may be ${MAX_ITEMS} ${what}, not ${length}.`);
}

export function serveDriver(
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
  channel.serve(wire.reportProgress, ({ fraction, error, work, trace }) => {
    // A copy, or it would keep the socket's whole buffer.
    const kept = (bytes: Uint8Array) => (bytes.length > wire.MAX_WORK_BYTES ? undefined : new Uint8Array(bytes));
    if (work.length > 0 || trace.length === 0)
      host.tell({ type: "progress-reported", session, fraction, error, work: kept(work) });
    if (trace.length > 0) host.tell({ type: "work-traced", session, trace: kept(trace) ?? new Uint8Array() });
  });
}
