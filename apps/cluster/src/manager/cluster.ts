import { toDriver, toWorker } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import {
  applicationId,
  type Container,
  type ContainerRequest,
  type Outcome,
  Scheduler,
  type SchedulerCommand,
  type SchedulerEvent,
} from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { ClusterError } from "../error.js";
import { type ContainerExit, History, type Retention } from "./history.js";

type Environment = Readonly<Record<string, string>>;

interface Submission {
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly containerResource: Resource;
}

export interface Driver {
  readonly channel: Channel;
  renewLease(): void;
  onRetired(): void;
}

/** Feeds the scheduler what drivers and workers say, and carries out its commands. */
export class Cluster {
  readonly id = Date.now();
  readonly scheduler = new Scheduler();
  readonly history: History;
  readonly workers = new Map<string, Channel>();
  /** An environment holds a secret, so it is kept only while its request waits. */
  readonly #drivers = new Map<string, Driver & { readonly environments: Map<string, Environment> }>();
  #submitted = 0;
  #joined = 0;

  constructor(retention: Retention) {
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

  request(applicationId: string, request: ContainerRequest, env: Environment): void {
    this.#drivers.get(applicationId)?.environments.set(request.id, env);
    this.#dispatch({ type: "containers-requested", applicationId, requests: [request] });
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
    const message = `Application ${applicationId} has ended. ${outcome.diagnostics}`;
    this.#drivers.get(applicationId)?.channel.notify(toDriver.terminated, { code, message });
    this.finish(applicationId, outcome);
  }

  /** Returns the node's id. Workers listen on no port, so a counter stands where YARN's id has one. */
  addNode(host: string, capacity: Resource, pid: number, channel: Channel): string {
    const nodeId = `${host}:${++this.#joined}`;
    this.workers.set(nodeId, channel);
    this.#dispatch({ type: "node-added", nodeId, host, capacity });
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
    this.#reportExit(container, expected ? { reason: "released", message: "" } : exit);
    this.#dispatch({ type: "container-exited", containerId });
  }

  #reportExit(container: Container, exit: ContainerExit): void {
    this.history.endContainer(container, exit);
    this.#drivers
      .get(container.applicationId)
      ?.channel.notify(toDriver.lost, { requestId: container.requestId, ...exit });
  }

  #dispatch(event: SchedulerEvent): SchedulerCommand[] {
    const commands = this.scheduler.handle(event, Date.now());
    for (const command of commands) this.#execute(command);
    return commands;
  }

  #execute(command: SchedulerCommand): void {
    switch (command.type) {
      case "launch":
        this.#launch(command.container);
        break;
      case "kill":
        this.workers.get(command.container.nodeId)?.notify(toWorker.kill, { containerId: command.container.id });
        break;
      case "report-lost": {
        const { nodeId } = command.container;
        const message = `its node ${nodeId} has gone: ${this.history.nodes.get(nodeId)?.cause}`;
        this.#reportExit(command.container, { reason: "node-lost", message });
        break;
      }
      case "report-waiting":
        this.#drivers.get(command.applicationId)?.channel.notify(toDriver.waiting, { reason: command.reason });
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
