import { formatDuration, hasCode, retry, Silence } from "@heddle/base";
import { ClientError } from "@heddle/client";
import {
  decodeExitReason,
  type Endpoint,
  findManager,
  fromDriver,
  holdLease,
  joinManager,
  ProgressSender,
  RENEWALS_PER_LEASE,
  Tracer,
  throughRestarts,
  toDriver,
  userName,
} from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";
import type { ExecutorRequest, ExecutorUse, Launcher, LauncherEvents, PoolUse } from "../../launcher.js";
import { type Closed, closed, scriptFailure } from "./script-end.js";

/** Longer than the manager takes to give up on a silent worker, which is the slowest way for a container to end. */
const STOP_TIMEOUT_MS = 30_000;
/** How long a script that has succeeded waits for an absent manager, which would otherwise record it as lost. */
const LAST_WORD_MS = 15 * 60_000;
const RECONNECT_INTERVAL_MS = 500;
/** What a manager answers when it is back, and the application is not. */
const FINAL_REFUSALS = ["UNAUTHORIZED", "APPLICATION_ENDED", "ATTEMPT_ENDED"];

interface ManagerOptions {
  readonly queue?: string;
  readonly priority?: number;
  readonly label?: string;
  readonly reservationId?: string;
  readonly killIfLate?: boolean;
  readonly token?: string;
  readonly endsWithScript?: boolean;
}

/** Gets executors as containers from the Heddle manager at `url`, and outlasts any absence of it. */
export const managerLauncher = (url: string, options: ManagerOptions): Launcher => new ManagerLauncher(url, options);

/** Keeps the process alive until `work` is done, for so long at most. */
async function within(limitMs: number, work: Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, limitMs)))]);
  clearTimeout(timer);
}

/** A master that is a container may open one pool after another, and they are all one application's work. */
const tracers = new Map<string, Tracer>();

interface Admission {
  /** With the application's token. */
  readonly endpoint: Endpoint;
  readonly applicationId: string;
  readonly scope: string;
  readonly resource: Resource;
}

class ManagerLauncher implements Launcher {
  sharesPackages = false;
  isConfined = false;
  tracer: Tracer | undefined;
  readonly follow: Launcher["follow"] = (source) => this.#progress.follow(source);
  readonly #progress = new ProgressSender(() => this.#channel);
  readonly #url: string;
  readonly #options: ManagerOptions;
  /** Those that have not ended. The members of a gang share a `gang`. */
  readonly #requests = new Map<
    string,
    { readonly request: ExecutorRequest; readonly gang?: object; granted: boolean; use?: ExecutorUse }
  >();
  #backlog = { waitingTasks: 0, unasked: 0 };
  #events: LauncherEvents | undefined;
  /** Undefined while the manager is away. */
  #channel: Channel | undefined;
  readonly #silence = new Silence(RENEWALS_PER_LEASE);
  /** Whether the manager has said, since its last grant, that requests must wait. */
  #isWaiting = false;
  #reconnecting = Promise.resolve();
  #dropLease = () => {};
  #state: "running" | "stopping" | "ended" = "running";
  #admitted = false;
  #closed: Closed | undefined;

  constructor(url: string, options: ManagerOptions) {
    this.#url = url;
    this.#options = options;
  }

  async start({ name, resource }: Parameters<Launcher["start"]>[0], events: LauncherEvents) {
    this.#events = events;
    const { queue = "default", priority, label, reservationId, killIfLate, token } = this.#options;
    // The script is running work already if it is this manager's container, or has had an application here.
    const { CONTAINER_ID, HEDDLE_CLUSTER } = process.env;
    const isContainer = CONTAINER_ID !== undefined && HEDDLE_CLUSTER === this.#url;
    const hasBegun = isContainer || (closed.size > 0 && this.#options.endsWithScript === true);
    await Promise.all(Array.from(closed, (each) => each.settle()));
    const submittedAt = performance.now();
    const submission = { name, user: userName(), queue, priority, label, reservationId, killIfLate };
    const target = { cluster: this.#url, token, hasBegun };
    // An application whose admission was lost on the way holds nothing, and ends with its lease.
    const { endpoint, channel, reply } = await throughRestarts(target, async () => {
      const endpoint = findManager(target);
      const submit = (opened: Channel) =>
        this.#listen(opened).call(fromDriver.submit, { ...submission, containerResource: resource });
      return { endpoint, ...(await joinManager(endpoint, "driver", submit)) };
    });
    const admission = { ...reply, resource, endpoint: { ...endpoint, token: reply.token } };
    const stopRenewing = holdLease(endpoint, reply, (cause) => this.#lose(admission, cause));
    const probes = setInterval(() => this.#probe(admission), reply.leaseMs / RENEWALS_PER_LEASE).unref();
    this.#dropLease = () => {
      stopRenewing();
      clearInterval(probes);
    };
    this.#admitted = true;
    this.tracer = tracers.get(reply.applicationId) ?? new Tracer(isContainer ? 0 : submittedAt, resource);
    if (isContainer) tracers.set(reply.applicationId, this.tracer);
    this.#progress.start(this.tracer);
    this.#adopt(channel, admission);
    // Workers can reach the address from which their manager was reached. On its machine, they can reach its own.
    const isBeside = /^(127\.|::1$)/.test(channel.localAddress ?? "");
    const driverHost = isBeside ? reply.managerHost : channel.localAddress;
    this.isConfined = reply.isConfined;
    this.sharesPackages = !driverHost && !reply.isConfined;
    return { executors: Math.max(1, reply.obtainable), ...(driverHost && { driverHost }) };
  }

  launch(requests: readonly ExecutorRequest[], { gang: together = false } = {}): void {
    const gang = together ? {} : undefined;
    const fresh = requests.filter(({ id }) => !this.#requests.has(id));
    for (const request of fresh) this.#requests.set(request.id, { request, gang, granted: false });
    this.tracer?.asked(
      fresh.map(({ id }) => id),
      together,
    );
    this.#ask(fresh, together);
  }

  /** Requests that wait with no preference are handed back, and the pool makes them again with one. */
  prefer(): void {
    if (!this.#isWaiting) return;
    for (const [id, { request, gang, granted }] of [...this.#requests]) {
      if (granted || gang || request.preferredHosts.length > 0) continue;
      this.#events?.lost(id, { reason: "preempted", message: "it is asked for again, nearer to the data" });
    }
  }

  /** A request that waits and is no longer needed is handed back, since asking again costs nothing. */
  report({ changed, ...backlog }: PoolUse): void {
    this.#backlog = backlog;
    for (const [id, use] of changed) {
      const known = this.#requests.get(id);
      if (known) known.use = use;
      if (known && !known.granted && use.use === "idle")
        this.#events?.lost(id, { reason: "preempted", message: "it is no longer needed" });
    }
    this.#reportUse(changed.keys());
  }

  async measure(): Promise<number | undefined> {
    return (await this.#channel?.call(fromDriver.measure, {}).catch(() => undefined))?.obtainable;
  }

  /** Word of its grant may have been lost with a connection. */
  joined(id: string): void {
    if (this.#requests.get(id)?.granted === false) this.#noteGrant(id);
    this.tracer?.joined(id);
  }

  #noteGrant(id: string): void {
    const known = this.#requests.get(id);
    if (known) known.granted = true;
    this.tracer?.granted(id);
    this.#isWaiting = false;
    this.#reportUse([id]);
  }

  #reportUse(ids: Iterable<string>): void {
    const executors = [...ids].flatMap((requestId) => {
      const { granted, use } = this.#requests.get(requestId) ?? {};
      return granted && use ? { requestId, ...use } : [];
    });
    this.#channel?.notify(fromDriver.reportUse, { executors, ...this.#backlog });
  }

  #ask(requests: readonly ExecutorRequest[], together: boolean): void {
    const members = requests.map(({ id, resource, env, preferredHosts }) => ({
      requestId: id,
      resource,
      env,
      preferredHosts: [...preferredHosts],
    }));
    if (together) this.#channel?.notify(fromDriver.requestGang, { members });
    else for (const member of members) this.#channel?.notify(fromDriver.requestExecutor, member);
  }

  release(id: string): void {
    this.#requests.delete(id);
    this.tracer?.gone([id]);
    this.#channel?.notify(fromDriver.release, { requestId: id });
  }

  async stop(outcome: "succeeded" | "failed"): Promise<void> {
    const wasRunning = this.#state === "running" && this.#admitted;
    if (this.#state === "running") this.#state = "stopping";
    this.tracer?.gone(this.#requests.keys());
    this.#requests.clear();
    this.#progress.finish();
    const succeeded = outcome === "succeeded";
    if (wasRunning && this.#options.endsWithScript) {
      await this.#finish(undefined, false);
      this.#awaitScript(succeeded);
    } else {
      // Only a success is worth waiting for an absent manager: a lease that runs out says the rest.
      await this.#finish(succeeded, succeeded);
      this.#end();
      if (wasRunning && succeeded) this.#awaitScript(true);
      else await this.#close();
    }
  }

  abandon(outcome: "succeeded" | "failed"): void {
    const error = scriptFailure();
    this.#progress.finish();
    // A small message reaches the kernel before `notify` returns.
    this.#channel?.notify(fromDriver.finish, { succeeded: outcome === "succeeded" && !error, error });
    this.#end();
  }

  /** Resolves once the containers are gone. Without `succeeded`, the application goes on. */
  async #finish(succeeded: boolean | undefined, waitsForManager: boolean): Promise<void> {
    async function tell(channel: Channel | undefined): Promise<boolean> {
      const answer = channel?.call(fromDriver.finish, { succeeded, error: scriptFailure() });
      return (await answer?.then(() => true).catch(({ code }) => code !== "CONNECTION_CLOSED")) ?? false;
    }
    const tellUntilHeard = async () => {
      while (!(await tell(this.#channel)) && waitsForManager && this.#admitted && this.#state !== "ended")
        await this.#reconnecting;
    };
    await within(STOP_TIMEOUT_MS, tellUntilHeard());
  }

  /** Keeps the connection, which holds no process alive, to say how the script ends. */
  #awaitScript(succeeded: boolean): void {
    let hasWaited = false;
    this.#closed = {
      settle: async () => {
        if (!this.#channel && this.#state !== "ended") await within(LAST_WORD_MS, this.#reconnecting);
        if (this.#state !== "ended") await this.#finish(succeeded, true);
        await this.#close();
      },
      onIdle: () => {
        if (this.#channel || this.#state === "ended" || hasWaited || scriptFailure()) return;
        hasWaited = true;
        const wait = `Waiting up to ${formatDuration(LAST_WORD_MS)} to tell the manager at ${this.#url}, which is away.`;
        console.error(`heddle: The job has succeeded. ${wait}`);
        void within(LAST_WORD_MS, this.#reconnecting);
      },
      onExit: () => this.abandon("succeeded"),
    };
    closed.add(this.#closed);
  }

  async #close(): Promise<void> {
    if (this.#closed) closed.delete(this.#closed);
    this.#end();
    await this.#channel?.close();
  }

  #listen(channel: Channel): Channel {
    const events = this.#events;
    channel.serve(toDriver.waiting, ({ reason }) => {
      this.#isWaiting = true;
      events?.waiting(reason);
    });
    channel.serve(toDriver.draining, ({ requestId, deadline }) => events?.draining(requestId, deadline));
    channel.serve(toDriver.reprieved, ({ requestId }) => events?.reprieved(requestId));
    channel.serve(toDriver.recalled, ({ recalls }) =>
      events?.recalled(recalls.map(({ requestId, others }) => ({ id: requestId ?? "", others: others ?? [] }))),
    );
    channel.serve(toDriver.offered, ({ obtainable }) => events?.offered(obtainable));
    channel.serve(toDriver.terminated, ({ code, message }) => this.#fail(code, message));
    channel.serve(toDriver.granted, ({ requestId }) => this.#noteGrant(requestId));
    channel.serve(toDriver.lost, ({ requestId, reason: given, message }) => {
      const reason = decodeExitReason(given);
      this.#requests.delete(requestId);
      if (reason !== "released") events?.lost(requestId, { reason, message });
    });
    return channel;
  }

  #adopt(channel: Channel, admission: Admission): void {
    this.#channel = channel;
    this.#silence.heard();
    channel.keepAlive(false);
    void channel.closed.then(() => this.#replace(channel, admission));
  }

  #probe(admission: Admission): void {
    const channel = this.#channel;
    if (channel && this.#silence.tick()) this.#replace(channel, admission);
    else channel?.call(fromDriver.probe, {}).then(() => this.#silence.heard(), Boolean);
  }

  /** A silent connection is closed only afterwards: a manager that was merely suspended would take that for the end. */
  #replace(channel: Channel, admission: Admission): void {
    if (this.#channel !== channel) return;
    this.#channel = undefined;
    // The manager that returns says again what it still wants.
    this.#events?.recalled([]);
    this.#reconnecting = this.#reconnect(admission).finally(() => channel.destroy());
  }

  async #reconnect(admission: Admission): Promise<void> {
    if (this.#state === "running")
      this.#events?.waiting(`The manager at ${this.#url} is away. Waiting for it to return.`);
    const rejoin = async () => {
      if (this.#state === "ended") return;
      const { channel, reply } = await joinManager(admission.endpoint, "driver", (opened) =>
        this.#listen(opened).call(fromDriver.reconnect, { scope: admission.scope, resource: admission.resource }),
      );
      this.#adopt(channel, admission);
      this.#probe(admission);
      this.#reconcile(new Set(reply.requestIds));
      this.#reportUse(this.#requests.keys());
    };
    const when = (error: unknown) => !hasCode(error, ...FINAL_REFUSALS);
    await retry(rejoin, { firstMs: RECONNECT_INTERVAL_MS, when, ref: false }).catch((error) =>
      this.#lose(admission, error),
    );
  }

  /** Makes what the manager holds for this driver, and what the driver has asked for, the same again. */
  #reconcile(held: ReadonlySet<string>): void {
    if (this.#state === "ended") this.#cutOff();
    for (const id of held) if (!this.#requests.has(id)) this.release(id);
    const missing = [...this.#requests.values()].filter(({ request }) => !held.has(request.id));
    const waiting = missing.filter(({ granted }) => !granted);
    for (const gang of new Set(waiting.map((each) => each.gang))) {
      const members = waiting.filter((each) => each.gang === gang).map(({ request }) => request);
      this.#ask(members, gang !== undefined);
    }
    for (const { request, granted } of missing) {
      if (!granted || !this.#requests.delete(request.id)) continue;
      this.#events?.lost(request.id, {
        reason: "node-lost",
        message: "it was gone when the manager was reached again",
      });
    }
  }

  #lose({ applicationId, endpoint }: Admission, cause: unknown): void {
    const { code, message } = Object(cause);
    const sequel =
      code === "UNAUTHORIZED"
        ? `It has ended there: \`heddle apps ${applicationId}\` says why.`
        : `${message} Run the job again.`;
    this.#fail("MANAGER_LOST", `Application ${applicationId} lost its manager at ${endpoint.url}. ${sequel}`);
    this.#cutOff();
  }

  #fail(code: string, message: string): void {
    const wasRunning = this.#state === "running";
    this.#end();
    if (wasRunning) this.#events?.failed(new ClientError(code, message));
  }

  #cutOff(): void {
    this.#end();
    this.#channel?.destroy();
  }

  #end(): void {
    this.#state = "ended";
    this.#dropLease();
  }
}
