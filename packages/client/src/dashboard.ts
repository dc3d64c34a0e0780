// What the manager's feed and the dashboard's page say to each other. Internal: both are of one release.
import type { Interval } from "@heddle/reservations";
import type { Resource } from "@heddle/resources";
import type { Work } from "./progress/work.js";
import type { ContainerReport, NodeReport, WaitReport } from "./reports.js";

export type { Work, WorkFailure, WorkSpan, WorkStage, WorkTotals } from "./progress/work.js";
export type { Resource };

export type Phase = "waiting" | "running" | "succeeded" | "failed" | "killed";
export type UsageRange = "10m" | "2h" | "24h";

/** What each view is asked with. Pages count from 1. */
export interface ViewQueries {
  readonly overview: { readonly range: UsageRange };
  readonly applications: { readonly search: string; readonly phase: Phase | "all"; readonly page: number };
  readonly application: { readonly id: string };
  readonly queues: object;
  /** Without a queue, the first that has reservations. */
  readonly reservations: { readonly queue: string; readonly hours: number };
  readonly workers: { readonly search: string; readonly page: number };
}

export interface Views {
  readonly overview: OverviewView;
  readonly applications: { readonly counts: Readonly<Record<Phase, number>>; readonly list: Page<ApplicationRow> };
  readonly application: ApplicationView;
  readonly queues: { readonly queues: readonly QueueRow[]; readonly preemptions: readonly Preemption[] };
  readonly reservations: {
    readonly queues: readonly { readonly path: string; readonly reservations: number }[];
    readonly plan: PlanRow | null;
  };
  readonly workers: { readonly list: Page<WorkerRow> };
}

export type ViewName = keyof Views;

/** From the page. The first must come at once, and each replaces the last. */
export interface Watch<Name extends ViewName = ViewName> {
  readonly token: string;
  /** Comes back with each update, so that the page can tell a late one. */
  readonly serial: number;
  readonly view: Name;
  readonly query: ViewQueries[Name];
}

/** From the manager, twice a second. A socket whose token is not valid is closed with code 4401 instead. */
export interface Update {
  readonly serial: number;
  readonly now: number;
  readonly viewer: { readonly user: string; readonly isAdministrator: boolean };
  /** The parts of the view that have changed: at first, all. */
  readonly parts?: object;
  /** Why the view cannot be shown. */
  readonly refusal?: string;
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly total: number;
  readonly page: number;
  readonly pages: number;
}

export interface ApplicationRow {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly phase: Phase;
  /** From 0 to 1, if its driver has said. */
  readonly progress: number | undefined;
  /** Why it waits, or why it ended. */
  readonly note: string;
  /** The names of the applications that the note mentions and the viewer may see, by id. */
  readonly mentioned: Readonly<Record<string, string>>;
  readonly submittedAt: number;
  readonly launchedAt: number | undefined;
  readonly finishedAt: number | undefined;
  readonly containers: number;
  readonly pendingContainers: number;
  readonly allocated: Resource;
}

export interface UsageHistory {
  readonly stepMs: number;
  /** The busiest leaves. The name "" stands for all the others. */
  readonly queues: readonly string[];
  /** `used` is in the order of `queues`. */
  readonly samples: readonly { readonly at: number; readonly total: Resource; readonly used: readonly Resource[] }[];
}

export interface OverviewView {
  readonly cluster: { readonly total: Resource; readonly used: Resource; readonly workers: number };
  readonly usage: UsageHistory;
  readonly running: Page<ApplicationRow>;
  readonly waiting: Page<ApplicationRow>;
  readonly failed: Page<ApplicationRow>;
  readonly workers: Page<WorkerRow>;
  /** Whether there is no application at all to show. */
  readonly isEmpty: boolean;
}

export interface ApplicationView {
  readonly application: ApplicationRow & { readonly priority: number };
  readonly wait: WaitReport | null;
  /** While it has no container and waits for one: its queue, those above it, and those that hold anything. */
  readonly queues: readonly QueueRow[];
  /** The occurrence of its reservation that it runs in. */
  readonly slot: {
    readonly reservationId: string;
    readonly start: number;
    readonly end: number;
    readonly deadline: number;
  } | null;
  readonly work: Work | null;
  readonly containers: readonly (ContainerReport & { readonly executor: string })[];
}

/** A queue in one partition. Parents come before their children. */
export interface QueueRow {
  readonly path: string;
  readonly label: string;
  readonly state: "RUNNING" | "DRAINING" | "STOPPED";
  readonly isLeaf: boolean;
  readonly reservable: boolean;
  readonly total: Resource;
  readonly guaranteed: Resource;
  readonly maximum: Resource;
  readonly used: Resource;
  readonly pending: Resource;
  readonly running: number;
  readonly waiting: number;
  readonly users: readonly { name: string; used: Resource; running: number; waiting: number }[];
}

export interface Preemption {
  readonly at: number;
  readonly containerId: string;
  readonly applicationId: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly resource: Resource;
  readonly reason: string;
}

export interface ReservationRow {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly deadline: number;
  readonly period: number | undefined;
  /** The occurrence that is open, or else the next, and the most that it holds at once. */
  readonly next: Interval | undefined;
  /** What it holds within the view's window. */
  readonly intervals: readonly Interval[];
  readonly mayDelete: boolean;
}

export interface PlanRow {
  readonly from: number;
  readonly to: number;
  readonly queue: string;
  readonly capacity: Resource;
  readonly mayReserve: boolean;
  /** The earliest. */
  readonly reservations: readonly ReservationRow[];
  readonly unlisted: number;
  /** What all reservations hold together, listed or not. */
  readonly load: readonly Interval[];
}

export interface WorkerRow {
  readonly node: NodeReport;
  readonly capacity: Resource;
  readonly used: Resource;
  /** Those that the viewer may see. */
  readonly applications: readonly { readonly id: string; readonly name: string; readonly containers: number }[];
}

export interface QueueFinding {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly remedy: string;
  readonly property?: string | undefined;
  readonly line?: number | undefined;
}

type Bounds = { readonly min: Resource; readonly max: Resource };

/** What applying a queue file would do. */
export interface QueuePreview {
  readonly accepted: boolean;
  readonly findings: readonly QueueFinding[];
  readonly queues: readonly { queue: string; label: string; before?: Bounds; after?: Bounds; loss: number }[];
  readonly properties: readonly { readonly name: string; readonly before?: string; readonly after?: string }[];
}
