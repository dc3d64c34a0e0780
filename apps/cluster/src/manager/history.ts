import type { ExitReason } from "@heddle/client";
import { EXIT_REASONS } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Application, Container, Node, Outcome } from "@heddle/scheduler";

export interface Retention {
  readonly applications: number;
  readonly containersPerApplication: number;
  readonly nodes: number;
}

export interface ContainerExit {
  readonly reason: ExitReason;
  readonly message: string;
  /** The status of a master that exited by itself. */
  readonly code?: number | undefined;
}

export interface ContainerEntry {
  readonly container: Container;
  pid?: number | undefined;
  exit?: ContainerExit & { readonly at: number };
}

/** A master that is a container. */
export interface MasterSpec {
  /** A program and its arguments. With an archive, the job's script and its arguments. */
  readonly command: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly resource: Resource;
  /** Where it runs, on a worker that has such a folder. Otherwise it runs in its scratch folder. */
  readonly directory?: string | undefined;
  /** How many times it may fail. Preemption and the loss of its node do not count. */
  readonly maxAttempts: number;
  readonly hasArchive: boolean;
}

export interface Attempt {
  readonly number: number;
  readonly startedAt: number;
  finishedAt?: number | undefined;
  /** These three are its master's. */
  containerId?: string;
  nodeId?: string;
  host?: string;
  diagnostics: string;
}

/** What the manager knows of an application, and the scheduler does not. */
export interface Particulars {
  readonly type: string;
  readonly tags: readonly string[];
  /** Whether its master is a container. */
  readonly managed: boolean;
  label: string | undefined;
  readonly onLate: "continue" | "kill" | undefined;
  readonly ownsReservation: boolean | undefined;
  /** Forgotten as it ends. */
  master: MasterSpec | undefined;
  failures: number;
  readonly attempts: Attempt[];
  /** By the containers that have ended, if any has. */
  spent?: Spent | undefined;
}

const NOTHING_SPENT = {
  memorySeconds: 0,
  vcoreSeconds: 0,
  preemptedResourceMB: 0,
  preemptedResourceVCores: 0,
  numNonAMContainerPreempted: 0,
  numAMContainerPreempted: 0,
};

type Spent = Readonly<typeof NOTHING_SPENT>;

function addSpent(
  spent: Spent,
  { container: { resource, role, startedAt }, exit }: ContainerEntry,
  now: number,
): Spent {
  const seconds = Math.max(0, now - startedAt) / 1000;
  const preempted = Number(exit?.reason === "preempted");
  return {
    memorySeconds: spent.memorySeconds + seconds * resource["memory-mb"],
    vcoreSeconds: spent.vcoreSeconds + seconds * resource.vcores,
    preemptedResourceMB: spent.preemptedResourceMB + preempted * resource["memory-mb"],
    preemptedResourceVCores: spent.preemptedResourceVCores + preempted * resource.vcores,
    numNonAMContainerPreempted: spent.numNonAMContainerPreempted + (role === "master" ? 0 : preempted),
    numAMContainerPreempted: spent.numAMContainerPreempted + (role === "master" ? preempted : 0),
  };
}

/** What an application's containers have held and lost, those that still run included. */
export const spentSoFar = ({ spent = NOTHING_SPENT, live }: ApplicationEntry, now: number): Spent =>
  [...live.values()].reduce((sum, entry) => addSpent(sum, entry, now), spent);

export interface ApplicationEntry extends Particulars {
  /** The scheduler's own record, which it keeps up to date until the application retires. */
  readonly application: Application;
  readonly live: Map<string, ContainerEntry>;
  readonly ended: ContainerEntry[];
}

export interface NodeEntry {
  readonly node: Node;
  readonly pid: number;
  state: "RUNNING" | "DECOMMISSIONING" | "DECOMMISSIONED" | "LOST" | "SHUTDOWN";
  /** Once it is being drained, when its containers' time is up. */
  killAt?: number;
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
  readonly retired: Record<Outcome["status"], number>;
  /** How many containers have ended since the manager started, by reason. */
  readonly exits = new Map(EXIT_REASONS.map((reason) => [reason, 0]));
  readonly #retention: Retention;
  readonly #retiredApplications: ApplicationEntry[] = [];
  readonly #departedNodes: NodeEntry[] = [];

  constructor(retention: Retention, retired = { SUCCEEDED: 0, FAILED: 0, KILLED: 0 }) {
    this.retired = retired;
    this.#retention = retention;
  }

  addApplication(
    application: Application,
    particulars: Particulars,
    containers: readonly ContainerEntry[] = [],
  ): ApplicationEntry {
    const entry: ApplicationEntry = { ...particulars, application, live: new Map(), ended: [] };
    for (const each of containers) {
      this.containers.set(each.container.id, each);
      if (each.exit) entry.ended.push(each);
      else entry.live.set(each.container.id, each);
    }
    this.applications.set(application.id, entry);
    return entry;
  }

  /** Returns the id of the application that is forgotten to make room for it, if one is. */
  retireApplication(entry: ApplicationEntry, wasCounted: boolean): string | undefined {
    const { outcome, finishedAt } = entry.application;
    if (outcome && !wasCounted) this.retired[outcome.status]++;
    const attempt = entry.attempts.at(-1);
    if (attempt) attempt.finishedAt ??= finishedAt;
    const dropped = keepLast(this.#retiredApplications, entry, this.#retention.applications);
    if (!dropped) return undefined;
    this.applications.delete(dropped.application.id);
    for (const { container } of [...dropped.ended, ...dropped.live.values()]) this.containers.delete(container.id);
    return dropped.application.id;
  }

  /** Returns its application's entry, as `endContainer` does. */
  addContainer(container: Container, pid?: number): ApplicationEntry | undefined {
    const entry = { container, pid };
    const owner = this.applications.get(container.applicationId);
    this.containers.set(container.id, entry);
    owner?.live.set(container.id, entry);
    return owner;
  }

  endContainer({ id, applicationId }: Container, exit: ContainerExit): ApplicationEntry | undefined {
    const owner = this.applications.get(applicationId);
    const entry = owner?.live.get(id);
    if (!owner || !entry) return undefined;
    entry.exit = { ...exit, at: Date.now() };
    owner.spent = addSpent(owner.spent ?? NOTHING_SPENT, entry, entry.exit.at);
    this.exits.set(exit.reason, (this.exits.get(exit.reason) ?? 0) + 1);
    owner.live.delete(id);
    const dropped = keepLast(owner.ended, entry, this.#retention.containersPerApplication);
    if (dropped) this.containers.delete(dropped.container.id);
    return owner;
  }

  departNode(entry: NodeEntry, state: NodeEntry["state"], cause: string): void {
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
