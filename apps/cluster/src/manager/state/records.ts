// What the cluster keeps in the store. A field may be added to a record; any other change needs a new version.
import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { Application } from "@heddle/scheduler";
import type { ApplicationEntry, ContainerEntry, History, Particulars } from "../history.js";
import type { Store } from "../store.js";

export const KEYS = { cluster: "cluster", queues: "queues", applications: "application/", nodes: "node/" } as const;

export interface StoredCluster {
  readonly version: 1;
  readonly id: number;
  /** How many times the manager has been restarted. */
  readonly epoch: number;
  readonly counts: { applicationIds: number; nodeIds: number; submitted: number };
  readonly retired: History["retired"];
}

export interface StoredQueues {
  readonly version: 1;
  readonly text: string;
  /** A hash of the queues that the manager had been started with, and that these replaced. */
  readonly replaced: string;
}

export interface StoredNode {
  readonly version: 1;
  readonly id: string;
  readonly host: string;
  readonly label: string;
  readonly capacity: Resource;
  readonly pid: number;
  /** Set once it is being drained. */
  readonly killAt?: number | undefined;
}

export interface StoredApplication
  extends Particulars,
    Omit<Application, "state" | "pending" | "reservations" | "containers" | "allocated" | "standing"> {
  readonly version: 1;
  /** Whether it has been counted among those that have ended. */
  readonly retired: boolean;
  /** For their logs. Which of them still run is for the workers to say. */
  readonly containers: readonly ContainerEntry[];
}

export function storedApplication({ application, live, ended, ...particulars }: ApplicationEntry): StoredApplication {
  const { id, name, user, queue, reservationId, priority, outcome, submittedAt, launchedAt } = application;
  const finishedAt = application.finishedAt ?? (outcome && Date.now());
  return {
    version: 1,
    ...{ id, name, user, queue, reservationId, priority, outcome, submittedAt, launchedAt, finishedAt },
    ...particulars,
    retired: application.finishedAt !== undefined,
    // Its environment may hold secrets.
    master: outcome ? undefined : particulars.master,
    containers: [...ended, ...live.values()],
  };
}

/** Reads them all before anything is written, so that a store that is refused stays as it was. */
export function readRecords(store: Store) {
  function check<Stored>(record: unknown, what: string, ...fields: (keyof Stored & string)[]): Stored {
    if (Object(record).version === 1 && fields.every((field) => field in Object(record))) return record as Stored;
    throw new HeddleError(
      "INVALID_STATE",
      `The record of ${what} in ${store.path} is damaged, or from a newer Heddle. ` +
        "Use that version, or name another state folder with --state.",
    );
  }
  const [cluster, queues] = [store.get(KEYS.cluster), store.get(KEYS.queues)];
  return {
    cluster: cluster === undefined ? undefined : check<StoredCluster>(cluster, "the cluster", "id", "epoch", "counts"),
    queues: queues === undefined ? undefined : check<StoredQueues>(queues, "the queues", "text"),
    nodes: store.list(KEYS.nodes).map((node) => check<StoredNode>(node, "a worker", "id", "capacity")),
    applications: store
      .list(KEYS.applications)
      .map((each) => check<StoredApplication>(each, "an application", "id", "queue", "attempts", "containers"))
      .sort((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1)),
  };
}

export type Records = ReturnType<typeof readRecords>;
