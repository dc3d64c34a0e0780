import type { Silence } from "@heddle/base";
import { NO_RESOURCE } from "@heddle/resources";
import type { Application, Container, Node, Outcome } from "@heddle/scheduler";
import type { Meter } from "../past/meter.js";
import type { ContainerEntry, ContainerExit, Particulars, Spent, StoredApplication } from "../records.js";
import { EXIT_REASONS, NOTHING_SPENT, stateAfter } from "../records.js";
import type { Driver } from "./sessions.js";

export interface Retention {
  /** How many of those that have ended stay in memory too, for what their drivers and workers still have to say. */
  readonly applications: number;
  readonly containersPerApplication: number;
  readonly nodes: number;
}

export interface ApplicationEntry extends Particulars {
  /** The scheduler's own record, which it keeps up to date until the application retires. */
  readonly application: Application;
  readonly live: Map<string, ContainerEntry>;
  readonly ended: ContainerEntry[];
  /** The rest is not stored. Its connected drivers, by scope. */
  drivers?: Map<string, Driver> | undefined;
  /** Held by a driver outside the cluster. */
  lease?: Silence | undefined;
  /** Set while its master, which may not run twice, is on a worker that is lost and may yet return. */
  absence?: { readonly container: Container; readonly silence: Silence; readonly wasClosed: boolean } | undefined;
  /** It has retired, and is stored with the past. */
  isShelved?: boolean;
}

export interface NodeEntry {
  readonly node: Node;
  readonly pid: number;
  readonly isChild?: boolean | undefined;
  /** Why it cannot keep users' containers from the cluster's secrets, if it cannot. */
  readonly exposure?: string | undefined;
  /** That of its worker's latest registration. */
  serial: number;
  /** Its worker's, until it has left. */
  session?: number | undefined;
  state: "RUNNING" | "DECOMMISSIONING" | "DECOMMISSIONED" | "LOST" | "SHUTDOWN";
  /** Once it is being drained, when its containers' time is up. */
  killAt?: number | undefined;
  heardAt: number;
  /** Why it is no longer running. */
  cause: string;
  /** It was lost because its connection closed, as happens when a worker dies, and not for its silence. */
  wasClosed?: boolean;
}

function addSpent(spent: Spent, { container, exit }: ContainerEntry, now: number): Spent {
  const { resource, role, startedAt } = container;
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

export function storedApplication(entry: ApplicationEntry, now: number): StoredApplication {
  const { type, tags, managed, isConfined, label, onLate, ownsReservation, failures, attempts, spent, summary } = entry;
  const { id, name, user, queue, reservationId, priority, outcome, submittedAt, launchedAt, finishedAt } =
    entry.application;
  // biome-ignore format: one field a line would hide the few that are not plain copies
  return {
    id, name, user, queue, reservationId, priority, outcome, submittedAt, launchedAt,
    type, tags, managed, isConfined, label, onLate, ownsReservation, failures, attempts, spent, summary,
    finishedAt: finishedAt ?? (outcome && now),
    retired: finishedAt !== undefined,
    master: undefined,
    key: entry.key,
    rerun: entry.rerun,
    notBefore: entry.notBefore,
    progress: entry.progress,
    slot: entry.slot,
    movedAt: entry.movedAt,
    convertedAt: entry.convertedAt,
    containers: [...entry.ended, ...entry.live.values()],
  } satisfies Record<keyof Particulars, unknown> & StoredApplication;
}

/** What the scheduler would have of an application that has ended. */
export function endedApplication(record: StoredApplication, outcome: Outcome): Application {
  const { id, name, user, queue, priority, reservationId, submittedAt, launchedAt, finishedAt } = record;
  const holdings = { pending: new Map(), reservations: 0, containers: new Map(), allocated: NO_RESOURCE };
  const times = { submittedAt, launchedAt, finishedAt };
  return { id, name, user, queue, priority, reservationId, ...times, ...holdings, outcome, state: stateAfter(outcome) };
}

/** Appends `item`, and returns the oldest item if the list has become too long to keep it. */
export const keepLast = <Item>(list: Item[], item: Item, limit: number): Item | undefined =>
  list.push(item) > limit ? list.shift() : undefined;

/** What is running, and a bounded number of the applications, containers and nodes that have ended. */
export class History {
  readonly applications = new Map<string, ApplicationEntry>();
  /** Those that have a key, by that. */
  readonly keyed = new Map<string, ApplicationEntry>();
  readonly nodes = new Map<string, NodeEntry>();
  readonly containers = new Map<string, ContainerEntry>();
  /** How many containers have ended since the manager started, by reason. */
  readonly exits = new Map(EXIT_REASONS.map((reason) => [reason, 0]));
  readonly #retiredApplications: ApplicationEntry[] = [];
  readonly #departedNodes: NodeEntry[] = [];
  /** The containers of the last manager that no worker has vouched for since. */
  readonly #unseen = new WeakSet<ContainerEntry>();

  constructor(
    private readonly retention: Retention,
    private readonly meter: Meter,
    private readonly startedAt: number,
  ) {}

  addApplication(application: Application, particulars: Particulars, containers: readonly ContainerEntry[] = []) {
    const entry: ApplicationEntry = { ...particulars, application, live: new Map(), ended: [] };
    for (const each of containers) {
      this.containers.set(each.container.id, each);
      if (each.exit) entry.ended.push(each);
      else {
        entry.live.set(each.container.id, each);
        this.#unseen.add(each);
      }
    }
    this.applications.set(application.id, entry);
    if (entry.key) this.keyed.set(entry.key, entry);
    return entry;
  }

  retireApplication(entry: ApplicationEntry): void {
    entry.isShelved = true;
    const dropped = keepLast(this.#retiredApplications, entry, this.retention.applications);
    if (dropped) this.forgetApplication(dropped.application.id);
  }

  forgetApplication(id: string): void {
    const { key = "", ended = [] } = this.applications.get(id) ?? {};
    if (this.keyed.get(key)?.application.id === id) this.keyed.delete(key);
    for (const { container } of ended) this.containers.delete(container.id);
    this.applications.delete(id);
  }

  /** Returns its application's entry, as `endContainer` does. */
  addContainer(container: Container, pid?: number): ApplicationEntry | undefined {
    const entry = { container, pid };
    const owner = this.applications.get(container.applicationId);
    this.containers.set(container.id, entry);
    owner?.live.set(container.id, entry);
    return owner;
  }

  endContainer({ id, applicationId }: Container, exit: ContainerExit, now: number): ApplicationEntry | undefined {
    const owner = this.applications.get(applicationId);
    const entry = owner?.live.get(id);
    if (!owner || !entry) return undefined;
    const { endedAt = Infinity, ...told } = exit;
    const { startedAt, resource } = entry.container;
    const wasUnheard = startedAt < this.startedAt && endedAt < this.startedAt;
    const [from, to] = this.unmetered(owner, entry, wasUnheard ? Math.max(startedAt, endedAt) : now);
    this.meter.add(owner.application, resource, from, to);
    entry.exit = { ...told, at: to };
    owner.spent = addSpent(owner.spent ?? NOTHING_SPENT, entry, to);
    this.exits.set(exit.reason, (this.exits.get(exit.reason) ?? 0) + 1);
    owner.live.delete(id);
    const dropped = keepLast(owner.ended, entry, this.retention.containersPerApplication);
    if (dropped) this.containers.delete(dropped.container.id);
    return owner;
  }

  /** From when to when a running container has held its room, as far as is known, without that being metered. */
  unmetered({ movedAt = 0 }: ApplicationEntry, entry: ContainerEntry, now: number): [from: number, to: number] {
    const { startedAt } = entry.container;
    const to = this.#unseen.has(entry) ? Math.min(now, Math.max(startedAt, this.meter.lastRunning)) : now;
    return [Math.max(startedAt, movedAt), to];
  }

  /** Leaves what an application has held so far with the queue that it has just left. */
  moved(owner: ApplicationEntry, queue: string, now: number): void {
    const { user } = owner.application;
    for (const entry of owner.live.values())
      this.meter.add({ user, queue }, entry.container.resource, ...this.unmetered(owner, entry, now));
    owner.movedAt = now;
  }

  departNode(entry: NodeEntry, state: NodeEntry["state"], cause: string): void {
    this.nodes.set(entry.node.id, Object.assign(entry, { state, cause, session: undefined }));
    const dropped = keepLast(this.#departedNodes, entry, this.retention.nodes);
    // One that has returned has a new entry.
    if (dropped && this.nodes.get(dropped.node.id) === dropped) this.nodes.delete(dropped.node.id);
  }
}
