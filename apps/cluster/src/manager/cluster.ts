import type { CapacityConfig } from "@heddle/capacity-config";
import { toDriver, toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import {
  applicationId,
  type Container,
  type ContainerRequest,
  type Outcome,
  type ReservationEvent,
  Scheduler,
  type SchedulerCommand,
  type SchedulerEvent,
} from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { ClusterError } from "../error.js";
import { Activity } from "./dashboard/activity.js";
import { type ContainerExit, History, type Retention } from "./history.js";

type Environment = Readonly<Record<string, string>>;

/** Events that come together change the reasons for waiting once. */
const EXPLAIN_AFTER_MS = 100;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export type Request = ContainerRequest & { readonly env: Environment };

interface Submission {
  readonly name: string;
  readonly user: string;
  readonly groups: readonly string[];
  readonly queue: string;
  readonly priority: number | undefined;
  readonly label: string | undefined;
  readonly containerResource: Resource;
  readonly reservationId: string | undefined;
  readonly onLate: "continue" | "kill" | undefined;
}

export interface Driver {
  readonly channel: Channel;
  renewLease(): void;
  onRetired(): void;
}

interface Session extends Driver {
  /** An environment holds a secret, so it is kept only while its request waits. */
  readonly environments: Map<string, Environment>;
  /** The last reason for waiting that it was given. */
  told?: string | undefined;
}

/** Feeds the scheduler what drivers and workers say, and carries out its commands. */
export class Cluster {
  readonly id = Date.now();
  readonly scheduler: Scheduler;
  readonly history: History;
  readonly activity = new Activity();
  readonly workers = new Map<string, Channel>();
  onReservationDropped = (_id: string, _reason: string | undefined) => {};
  readonly #drivers = new Map<string, Session>();
  /** Why, by the id of each container that is being killed by preemption. */
  readonly #preempted = new Map<string, string>();
  #wake: NodeJS.Timeout | undefined;
  #explaining: NodeJS.Timeout | undefined;
  #submitted = 0;
  #joined = 0;

  constructor(retention: Retention, config: CapacityConfig | undefined) {
    this.scheduler = new Scheduler(config);
    this.history = new History(retention);
  }

  get applicationsSubmitted(): number {
    return this.#submitted;
  }

  /** Returns the new application's id, or throws the scheduler's refusal. */
  submit(submission: Submission, driver: Driver): string {
    const id = applicationId(this.id, ++this.#submitted);
    const commands = this.#dispatch({ type: "application-submitted", applicationId: id, ...submission });
    const refused = commands.find((command) => command.type === "refuse-application");
    if (refused) throw new ClusterError(refused.refusal.code, refused.refusal.message);
    const application = this.scheduler.applications.get(id);
    if (application) this.history.addApplication(application);
    this.#drivers.set(id, { ...driver, environments: new Map() });
    return id;
  }

  request(applicationId: string, asked: readonly Request[], gang: boolean): void {
    const requests = asked.map(({ env, ...request }) => {
      this.#drivers.get(applicationId)?.environments.set(request.id, env);
      return request;
    });
    this.#dispatch({ type: "containers-requested", applicationId, requests, gang });
  }

  /** Replaces the queues, or throws the scheduler's refusal. */
  refresh(config: CapacityConfig): void {
    const refused = this.#dispatch({ type: "queues-refreshed", config }).find((c) => c.type === "refuse-refresh");
    if (refused) throw new ClusterError("BAD_REQUEST", refused.refusal.message);
  }

  send(event: ReservationEvent): void {
    this.#dispatch(event);
  }

  close(): void {
    clearTimeout(this.#wake);
    clearTimeout(this.#explaining);
  }

  release(applicationId: string, requestId: string): void {
    this.#drivers.get(applicationId)?.environments.delete(requestId);
    this.#dispatch({ type: "request-released", applicationId, requestId });
  }

  renewLease(applicationId: string): void {
    this.#drivers.get(applicationId)?.renewLease();
  }

  /** Ends an application. The first outcome that it is given stands. */
  finish(applicationId: string, outcome: Outcome): void {
    this.#dispatch({ type: "application-finished", applicationId, outcome });
  }

  /** Ends an application that did not ask to end, and tells its driver why. */
  terminate(applicationId: string, code: string, outcome: Outcome): void {
    this.#tellOfEnd(applicationId, code, outcome.diagnostics);
    this.finish(applicationId, outcome);
  }

  /** Returns the node's id. Workers listen on no port, so a counter stands where YARN's id has one. */
  addNode(host: string, capacity: Resource, label: string, pid: number, channel: Channel): string {
    const nodeId = `${host}:${++this.#joined}`;
    this.workers.set(nodeId, channel);
    this.#dispatch({ type: "node-added", nodeId, host, capacity, label });
    const node = this.scheduler.nodes.get(nodeId);
    if (node) this.history.nodes.set(nodeId, { node, pid, state: "RUNNING", heardAt: Date.now(), cause: "" });
    return nodeId;
  }

  removeNode(nodeId: string, state: "LOST" | "SHUTDOWN", cause: string): void {
    const entry = this.history.nodes.get(nodeId);
    if (!entry || !this.workers.delete(nodeId)) return;
    this.history.departNode(entry, state, cause);
    this.#dispatch({ type: "node-removed", nodeId });
  }

  // A worker is believed only about the containers that it holds.
  containerStarted(nodeId: string, containerId: string, pid: number): void {
    const entry = this.history.containers.get(containerId);
    if (entry?.container.nodeId === nodeId) entry.pid = pid;
  }

  containerExited(nodeId: string, containerId: string, exit: ContainerExit): void {
    const container = this.scheduler.nodes.get(nodeId)?.containers.get(containerId);
    if (!container) return;
    // Executors end themselves as their driver lets go, and may beat the kill that is on its way.
    const expected = exit.reason === "exited" && this.scheduler.applications.get(container.applicationId)?.outcome;
    const cause = this.#preempted.get(containerId);
    if (cause !== undefined)
      this.#reportExit(container, { reason: "preempted", message: `it was preempted. ${cause.replace(/\.$/, "")}` });
    else this.#reportExit(container, expected ? { reason: "released", message: "" } : exit);
    this.#dispatch({ type: "container-exited", container });
  }

  #tellOfEnd(applicationId: string, code: string, diagnostics: string): void {
    const message = `Application ${applicationId} has ended. ${diagnostics}`;
    this.#drivers.get(applicationId)?.channel.notify(toDriver.terminated, { code, message });
  }

  #reportExit(container: Container, exit: ContainerExit): void {
    this.#preempted.delete(container.id);
    this.history.endContainer(container, exit);
    this.#drivers
      .get(container.applicationId)
      ?.channel.notify(toDriver.lost, { requestId: container.requestId, ...exit });
  }

  #dispatch(event: SchedulerEvent): SchedulerCommand[] {
    const commands = this.scheduler.handle(event, Date.now());
    for (const command of commands) this.#execute(command);
    clearTimeout(this.#wake);
    const { wakeAt } = this.scheduler;
    if (wakeAt !== undefined) {
      const delay = Math.min(Math.max(1, wakeAt - Date.now()), LONGEST_TIMEOUT_MS);
      this.#wake = setTimeout(() => this.#dispatch({ type: "time-passed" }), delay).unref();
    }
    this.#explaining ??= setTimeout(() => this.#explainWaits(), EXPLAIN_AFTER_MS).unref();
    return commands;
  }

  #explainWaits(): void {
    this.#explaining = undefined;
    for (const [id, driver] of this.#drivers) {
      const reason = this.scheduler.why(id)?.message;
      if (reason && reason !== driver.told) driver.channel.notify(toDriver.waiting, { reason });
      driver.told = reason;
    }
  }

  #execute(command: SchedulerCommand): void {
    switch (command.type) {
      case "launch":
        this.#launch(command.container);
        break;
      case "warn": {
        const { applicationId, requestId } = command.container;
        this.#drivers.get(applicationId)?.channel.notify(toDriver.draining, { requestId, deadline: command.killAt });
        break;
      }
      case "reprieve": {
        const { applicationId, requestId } = command.container;
        this.#drivers.get(applicationId)?.channel.notify(toDriver.reprieved, { requestId });
        break;
      }
      case "kill":
        if (command.preempted !== undefined) this.#preempted.set(command.container.id, command.preempted);
        this.activity.killed(command, this.scheduler.applications);
        this.workers.get(command.container.nodeId)?.notify(toWorker.kill, { containerId: command.container.id });
        break;
      case "report-lost": {
        const { nodeId } = command.container;
        const message = `its node ${nodeId} has gone: ${this.history.nodes.get(nodeId)?.cause}`;
        this.#reportExit(command.container, { reason: "node-lost", message });
        break;
      }
      case "report-expired":
        this.#tellOfEnd(
          command.applicationId,
          command.late ? "DEADLINE_MISSED" : "LIFETIME_EXCEEDED",
          command.diagnostics,
        );
        break;
      case "drop-reservation":
        this.onReservationDropped(command.reservationId, command.reason);
        break;
      case "refuse-request": {
        // After this event's other commands, which were decided while the application still ran.
        const { code, message } = command.refusal;
        queueMicrotask(() => this.terminate(command.applicationId, code, { status: "FAILED", diagnostics: message }));
        break;
      }
      case "retire":
        this.history.retireApplication(command.application);
        this.#drivers.get(command.application.id)?.onRetired();
        this.#drivers.delete(command.application.id);
        break;
    }
  }

  #launch(container: Container): void {
    const { id: containerId, applicationId, requestId, nodeId, role, resource } = container;
    const environments = this.#drivers.get(applicationId)?.environments;
    this.history.addContainer(container);
    this.workers
      .get(nodeId)
      ?.notify(toWorker.launch, { containerId, role, resource, env: environments?.get(requestId) });
    environments?.delete(requestId);
  }
}
