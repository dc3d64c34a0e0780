import { addResources, fitsIn, NO_RESOURCE, type Resource, subtractResources } from "@heddle/resources";
import { refuseSize, resolveQueue, unknownQueue } from "./admission.js";
import type { Refusal, SchedulerCommand, SchedulerEvent } from "./events.js";
import { containerId } from "./ids.js";
import { chooseNode } from "./placement.js";
import type {
  Application,
  ApplicationRecord,
  Container,
  ContainerRequest,
  Node,
  NodeRecord,
  Outcome,
} from "./records.js";
import { explainWait } from "./waiting.js";

type EventOf<Type> = Extract<SchedulerEvent, { type: Type }>;

/** Decides which containers run where. The same events at the same times always give the same commands. */
export class Scheduler {
  readonly #nodes = new Map<string, NodeRecord>();
  readonly #applications = new Map<string, ApplicationRecord>();
  readonly #containers = new Map<string, Container>();
  readonly #beingKilled = new Set<string>();
  #commands: SchedulerCommand[] = [];
  #now = 0;

  /** Running nodes, in the order in which they joined. */
  get nodes(): ReadonlyMap<string, Node> {
    return this.#nodes;
  }

  /** Applications that have not retired, oldest first. */
  get applications(): ReadonlyMap<string, Application> {
    return this.#applications;
  }

  /** Applies one event at time `now` (milliseconds), and grants everything that then fits. */
  handle(event: SchedulerEvent, now: number): SchedulerCommand[] {
    this.#commands = [];
    this.#now = now;
    this.#apply(event);
    this.#allocate();
    return this.#commands;
  }

  #apply(event: SchedulerEvent): void {
    if (event.type === "node-added") this.#addNode(event);
    else if (event.type === "node-removed") this.#removeNode(event.nodeId);
    else if (event.type === "application-submitted") this.#submit(event);
    else if (event.type === "container-exited") this.#free(this.#containers.get(event.containerId));
    else {
      const application = this.#applications.get(event.applicationId);
      if (!application || application.outcome) return;
      if (event.type === "application-finished") this.#finish(application, event.outcome);
      else if (event.type === "request-released") this.#release(application, event.requestId);
      else for (const request of event.requests) this.#request(application, request);
    }
  }

  #addNode({ nodeId: id, host, capacity }: EventOf<"node-added">): void {
    if (!this.#nodes.has(id)) this.#nodes.set(id, { id, host, capacity, available: capacity, containers: new Map() });
  }

  #removeNode(id: string): void {
    for (const container of this.#nodes.get(id)?.containers.values() ?? []) {
      this.#commands.push({ type: "report-lost", container });
      this.#free(container);
    }
    this.#nodes.delete(id);
  }

  #submit({ applicationId: id, name, user, queue, containerResource }: EventOf<"application-submitted">): void {
    if (this.#applications.has(id)) return;
    const path = resolveQueue(queue);
    const application: ApplicationRecord = {
      id,
      name,
      user,
      queue: path ?? queue,
      state: "ACCEPTED",
      outcome: undefined,
      submittedAt: this.#now,
      launchedAt: undefined,
      finishedAt: undefined,
      pending: new Map(),
      waitingReason: undefined,
      containers: new Map(),
      allocated: NO_RESOURCE,
      granted: 0,
      containersPerNode: new Map(),
    };
    this.#applications.set(id, application);
    const refusal = path ? containerResource && refuseSize(containerResource, this.#nodes) : unknownQueue(queue);
    if (!refusal) return;
    this.#commands.push({ type: "refuse-application", applicationId: id, refusal });
    this.#finish(application, { status: "FAILED", diagnostics: refusal.message });
  }

  #request(application: ApplicationRecord, request: ContainerRequest): void {
    const refusal: Refusal | undefined =
      application.pending.has(request.id) || application.containers.has(request.id)
        ? { code: "INVALID_REQUEST", message: `The request id "${request.id}" is in use. Give each request its own.` }
        : refuseSize(request.resource, this.#nodes);
    if (!refusal) application.pending.set(request.id, request);
    else this.#commands.push({ type: "refuse-request", applicationId: application.id, requestId: request.id, refusal });
  }

  #release(application: ApplicationRecord, requestId: string): void {
    application.pending.delete(requestId);
    const container = application.containers.get(requestId);
    if (!container || this.#beingKilled.has(container.id)) return;
    this.#beingKilled.add(container.id);
    this.#commands.push({ type: "kill", container });
  }

  #finish(application: ApplicationRecord, outcome: Outcome): void {
    application.outcome = outcome;
    application.pending.clear();
    application.waitingReason = undefined;
    for (const requestId of application.containers.keys()) this.#release(application, requestId);
    this.#retireIfDone(application);
  }

  #retireIfDone(application: ApplicationRecord): void {
    if (!application.outcome || application.containers.size > 0) return;
    application.state = application.outcome.status === "SUCCEEDED" ? "FINISHED" : application.outcome.status;
    application.finishedAt = this.#now;
    this.#applications.delete(application.id);
    this.#commands.push({ type: "retire", application });
  }

  #free(container: Container | undefined): void {
    const node = container && this.#nodes.get(container.nodeId);
    const application = container && this.#applications.get(container.applicationId);
    if (!container || !node || !application) return;
    this.#containers.delete(container.id);
    this.#beingKilled.delete(container.id);
    node.containers.delete(container.id);
    node.available = addResources(node.available, container.resource);
    application.containers.delete(container.requestId);
    application.allocated = subtractResources(application.allocated, container.resource);
    const siblings = (application.containersPerNode.get(node.id) ?? 0) - 1;
    if (siblings > 0) application.containersPerNode.set(node.id, siblings);
    else application.containersPerNode.delete(node.id);
    this.#retireIfDone(application);
  }

  /** First come, first served, except that a request with no room does not hold up a smaller one behind it. */
  #allocate(): void {
    // Room only shrinks during a pass, so nothing as large as a size that failed needs a search of the nodes.
    const noRoomFor: Resource[] = [];
    for (const application of this.#applications.values()) {
      for (const request of application.pending.values()) {
        if (noRoomFor.some((size) => fitsIn(size, request.resource))) continue;
        const node = chooseNode(request, application, this.#nodes.values());
        if (node) this.#grant(application, request, node);
        else noRoomFor.push(request.resource);
      }
    }
    for (const application of this.#applications.values()) this.#explain(application);
  }

  #grant(application: ApplicationRecord, request: ContainerRequest, node: NodeRecord): void {
    const container: Container = {
      id: containerId(application.id, ++application.granted),
      applicationId: application.id,
      requestId: request.id,
      role: request.role,
      resource: request.resource,
      nodeId: node.id,
      host: node.host,
      startedAt: this.#now,
    };
    this.#containers.set(container.id, container);
    node.containers.set(container.id, container);
    node.available = subtractResources(node.available, request.resource);
    application.pending.delete(request.id);
    application.containers.set(request.id, container);
    application.allocated = addResources(application.allocated, request.resource);
    application.containersPerNode.set(node.id, (application.containersPerNode.get(node.id) ?? 0) + 1);
    application.state = "RUNNING";
    application.launchedAt ??= this.#now;
    this.#commands.push({ type: "launch", container });
  }

  #explain(application: ApplicationRecord): void {
    const [oldest] = application.pending.values();
    const reason = oldest && explainWait(application.id, oldest.resource, this.#nodes);
    if (reason && reason !== application.waitingReason) {
      this.#commands.push({ type: "report-waiting", applicationId: application.id, reason });
    }
    application.waitingReason = reason;
  }
}
