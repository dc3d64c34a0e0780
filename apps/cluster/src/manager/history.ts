import type { ExitReason } from "@heddle/client";
import type { Application, Container, Node } from "@heddle/scheduler";

export interface Retention {
  readonly applications: number;
  readonly containersPerApplication: number;
  readonly nodes: number;
}

export interface ContainerExit {
  readonly reason: ExitReason;
  readonly message: string;
}

export interface ContainerEntry {
  readonly container: Container;
  pid?: number;
  exit?: ContainerExit & { readonly at: number };
}

export interface ApplicationEntry {
  /** The scheduler's own record, which it keeps up to date until the application retires. */
  readonly application: Application;
  readonly live: Map<string, ContainerEntry>;
  readonly ended: ContainerEntry[];
}

export interface NodeEntry {
  readonly node: Node;
  readonly pid: number;
  state: "RUNNING" | "LOST" | "SHUTDOWN";
  heardAt: number;
  /** Why it is no longer running. */
  cause: string;
}

/** What is running, and a bounded number of the applications, containers and nodes that have ended. */
export class History {
  readonly applications = new Map<string, ApplicationEntry>();
  readonly nodes = new Map<string, NodeEntry>();
  readonly containers = new Map<string, ContainerEntry>();
  /** Counts of all that ever retired, whether or not they are still kept. */
  readonly retired = { SUCCEEDED: 0, FAILED: 0, KILLED: 0 };
  readonly #retention: Retention;
  readonly #retiredApplications: ApplicationEntry[] = [];
  readonly #departedNodes: NodeEntry[] = [];

  constructor(retention: Retention) {
    this.#retention = retention;
  }

  addApplication(application: Application): ApplicationEntry {
    const entry = this.applications.get(application.id) ?? { application, live: new Map(), ended: [] };
    this.applications.set(application.id, entry);
    return entry;
  }

  retireApplication(application: Application): void {
    if (application.outcome) this.retired[application.outcome.status]++;
    const dropped = keepLast(this.#retiredApplications, this.addApplication(application), this.#retention.applications);
    if (!dropped) return;
    this.applications.delete(dropped.application.id);
    for (const { container } of dropped.ended) this.containers.delete(container.id);
  }

  addContainer(container: Container): void {
    const entry = { container };
    this.containers.set(container.id, entry);
    this.applications.get(container.applicationId)?.live.set(container.id, entry);
  }

  endContainer({ id, applicationId }: Container, exit: ContainerExit): void {
    const owner = this.applications.get(applicationId);
    const entry = owner?.live.get(id);
    if (!owner || !entry) return;
    entry.exit = { ...exit, at: Date.now() };
    owner.live.delete(id);
    const dropped = keepLast(owner.ended, entry, this.#retention.containersPerApplication);
    if (dropped) this.containers.delete(dropped.container.id);
  }

  departNode(entry: NodeEntry, state: "LOST" | "SHUTDOWN", cause: string): void {
    entry.state = state;
    entry.cause = cause;
    const dropped = keepLast(this.#departedNodes, entry, this.#retention.nodes);
    if (dropped) this.nodes.delete(dropped.node.id);
  }
}

/** Appends `item`, and returns the oldest item if the list has become too long to keep it. */
function keepLast<Item>(list: Item[], item: Item, limit: number): Item | undefined {
  return list.push(item) > limit ? list.shift() : undefined;
}
