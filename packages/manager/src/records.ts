// What the manager stores, as JSON under text keys. A field may be added to a record; any other change needs a version.
import { HeddleError } from "@heddle/base";
import { Plan } from "@heddle/reservations";
import { NO_RESOURCE, type Resource } from "@heddle/resources";
import type { Application, Booking, Container, Outcome } from "@heddle/scheduler";
import type { StoredSchedule } from "./schedule-records.js";

/** Version 1 kept a master's command and environment in its application's record. Versions 1 and 2 had no `PAST`. */
export const VERSION = 3;

/** Those that end in a slash are followed by an id. */
export const KEYS = {
  version: "version",
  cluster: "cluster",
  queues: "queues",
  reservationIds: "reservation-counter",
  application: "application/",
  node: "node/",
  reservation: "reservation/",
  token: "token/",
  /** Its code and its master are kept as an application's are, under its own id. */
  schedule: "schedule/",
  /** The code of a detached job that has not ended. It is bytes, and the manager never reads it. */
  archive: "jobs/",
  /** The master of an application that has not ended. It holds secrets, so a host must leave no trace on removing it. */
  master: "masters/",
} as const;

/** What has ended. None of it is read as a manager starts: see `past/`. */
export const PAST = {
  all: "past/",
  application: "past/application/",
  work: "past/work/",
  trace: "past/trace/",
  key: "past/key/",
  catalog: "past/catalog/",
  log: "past/log/",
  applicationQuota: "past/application-quota/",
  logQuota: "past/log-quota/",
  usage: "past/usage/",
  running: "past/running",
  jobs: "past/jobs/",
  /** What a container wrote. The host stores and reads that, and the manager only removes it. */
  output: "logs/",
} as const;

/** A store, as of its latest commit. */
export interface Disk {
  get(key: string): string | undefined;
  /** In order, from `start` up to but not including `end`. */
  keys(start: string, end: string, limit: number): string[];
}

const diskOf = (map: ReadonlyMap<string, string | Uint8Array>): Disk => ({
  get: (key) => map.get(key)?.toString(),
  keys: (start, end, limit) =>
    [...map.keys()]
      .filter((key) => start <= key && key < end)
      .sort()
      .slice(0, limit),
});

export const stateAfter = ({ status }: Outcome) => (status === "SUCCEEDED" ? "FINISHED" : status);

export const EXIT_REASONS = [
  "released",
  "exited",
  "out-of-memory",
  "preempted",
  "node-lost",
  "launch-failed",
  "driver-unreachable",
] as const;

export interface ContainerExit {
  readonly reason: (typeof EXIT_REASONS)[number];
  readonly message: string;
  /** Set if a master's message quotes its last words: the same without them. */
  readonly summary?: string | undefined;
  /** The status of a master that exited by itself. */
  readonly code?: number | undefined;
  /** Where the files are that it left in a working directory of its worker's making. */
  readonly leftIn?: string | undefined;
  /** By its worker's clock, which counts only if no manager was there to hear of it. */
  readonly endedAt?: number | undefined;
}

export const RELEASED: ContainerExit = { reason: "released", message: "" };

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
  /** The size of its executors, if it is a detached job's driver. */
  readonly executorResource?: Resource | undefined;
  /** Where it runs, on a worker that has such a folder. Otherwise it runs in its scratch folder. */
  readonly directory?: string | undefined;
  /** How many times it may fail by itself. */
  readonly maxAttempts: number;
  /** Whether it is safe to repeat, and so starts again after preemption or the loss of its node, using up no attempt. */
  readonly rerun?: boolean | undefined;
  /** Names one who is about to follow its output, so that its worker keeps all of that from the first byte. */
  readonly follower?: string | undefined;
  readonly hasArchive: boolean;
  /** The schedule that it is a run of, which has its archive. */
  readonly schedule?: string | undefined;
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

export const NOTHING_SPENT = {
  memorySeconds: 0,
  vcoreSeconds: 0,
  preemptedResourceMB: 0,
  preemptedResourceVCores: 0,
  numNonAMContainerPreempted: 0,
  numAMContainerPreempted: 0,
};

export type Spent = Readonly<typeof NOTHING_SPENT>;

/** What the manager stores of an application, and the scheduler does not know. */
export interface Particulars {
  readonly type: string;
  readonly tags: readonly string[];
  /** Whether its master is a container. */
  readonly managed: boolean;
  /** A user's token submitted it, so its containers must be kept from the cluster's secrets. */
  readonly isConfined: boolean;
  label?: string | undefined;
  readonly onLate?: "continue" | "kill" | undefined;
  /** Its reservation was made for it, and is released as it ends. */
  readonly ownsReservation?: boolean | undefined;
  /** The arrival of its reservation, which holds it back even if that is deleted. */
  notBefore?: number | undefined;
  /** Its submitter's, by which a submission that is repeated is known. */
  readonly key?: string | undefined;
  /** Stored apart, and forgotten as it ends. */
  master?: MasterSpec | undefined;
  /** Its master's `rerun`, which outlasts the master. */
  readonly rerun?: boolean | undefined;
  failures: number;
  readonly attempts: Attempt[];
  /** By the containers that have ended, if any has. */
  spent?: Spent | undefined;
  /** Set if its outcome quotes its master's last words: the same without them. */
  summary?: string | undefined;
  /** What its driver last said. */
  progress?: { readonly fraction: number; readonly error: string } | undefined;
  /** The occurrence of its reservation that it runs in. It is noted early, because a job's end cuts that short. */
  slot?:
    | Readonly<{ reservationId: string; containers?: number } & Record<"start" | "end" | "deadline", number>>
    | undefined;
  /** When it last changed queues. What it had held by then is metered already. */
  movedAt?: number | undefined;
  /** Set if it had ended under a release that kept applications of any age. Its age counts from this instead. */
  convertedAt?: number | undefined;
}

export interface StoredApplication
  extends Particulars,
    Omit<Application, "state" | "pending" | "reservations" | "containers" | "allocated" | "standing"> {
  /** Whether it has been counted among those that have ended. */
  readonly retired: boolean;
  /** Set as it is written. */
  readonly version?: number;
  /** For their logs. Which of them still run is for the workers to say. */
  readonly containers: readonly ContainerEntry[];
}

export interface StoredCluster {
  /** When its store was first used. */
  readonly id: number;
  /** 0 at first. After a restart, the milliseconds from `id` to that: see `state/ids.ts`. */
  readonly epoch: number;
  /** The latest application ids that were given out, and have not been submitted. */
  readonly unusedIds?: readonly string[] | undefined;
  readonly counts: { applicationIds: number; nodeIds: number; submitted: number };
  /** Counts of all the applications that ever ended, whether or not they are still kept. */
  readonly retired: Record<Outcome["status"], number>;
}

export interface StoredQueues {
  readonly text: string;
  /** A hash of the queue file that the manager had been started with, and that these replaced. */
  readonly replaced: string;
}

/** A worker that may return after a restart of the manager. */
export interface StoredNode {
  readonly id: string;
  readonly host: string;
  readonly label: string;
  readonly capacity: Resource;
  readonly pid: number;
  /** Set once it is being drained. */
  readonly killAt?: number | undefined;
}

export interface StoredBooking extends Booking {
  /** Its job is over. It is kept, unlisted, only to count towards its user's average. */
  readonly released?: true | undefined;
  /** It is the slot of a job with a deadline, and is released once that job is gone. */
  readonly slot?: true | undefined;
}

export interface Token {
  readonly id: string;
  readonly role: "user" | "worker" | "read-only";
  readonly user?: string | undefined;
  readonly createdTime: number;
  /** Without one, it never expires. */
  readonly expiryTime?: number | undefined;
  /** It was restored from a backup, and may have been revoked since. It is refused until it is confirmed. */
  readonly unconfirmed?: true | undefined;
}

export interface StoredToken {
  readonly report: Token;
  readonly hash: string;
}

const isKnown = (version: unknown) => version === 1 || version === 2 || version === VERSION;

export type Records = ReturnType<typeof readRecords>;

/**
 * Checks a store before anything can be written, so that one that is refused stays as it was. `stored` need not have
 * the past, which is read from `disk` as it is wanted. A map can be its own disk.
 */
export function readRecords(
  stored: Iterable<readonly [key: string, value: string | Uint8Array]>,
  place = "the store",
  disk = diskOf(stored instanceof Map ? stored : new Map()),
) {
  const all = new Map(stored);
  const under = (prefix: string) => [...all.keys()].filter((key) => key.startsWith(prefix));
  const remedy = "Use that version, or name another state folder with --state.";

  function read<Stored>(key: string, check: (record: Stored) => unknown): Stored {
    try {
      const record = JSON.parse(String(all.get(key)));
      if ((typeof record === "number" || isKnown(record.version)) && check(record)) return record;
    } catch {}
    const message = `The record "${key}" in ${place} is damaged, or from a newer Heddle. ${remedy}`;
    throw new HeddleError("INVALID_STATE", message);
  }
  const one = <Stored>(key: string, check: (record: Stored) => unknown) =>
    all.has(key) ? read(key, check) : undefined;
  const each = <Stored>(prefix: string, check: (record: Stored) => unknown) =>
    under(prefix).map((key) => read(key, check));

  const version = String(all.get(KEYS.version) ?? VERSION);
  if (!isKnown(Number(version))) {
    const message = `The store in ${place} has version ${version}, so it is from a newer Heddle. ${remedy}`;
    throw new HeddleError("INVALID_STATE", message);
  }
  const tokens = each<StoredToken>(
    KEYS.token,
    ({ hash, report }) => hash && report.id && ["user", "worker", "read-only"].includes(report.role),
  );
  const users = new Set(tokens.map(({ report }) => report.user));
  const idsUnder = (prefix: string) => under(prefix).map((key) => key.slice(prefix.length));
  const masterOf = (id: string) => read<MasterSpec>(KEYS.master + id, ({ command, env }) => command && env);

  function complete(record: StoredApplication): StoredApplication {
    const { id, user, managed, outcome } = record;
    const master = managed && !outcome ? (record.master ?? masterOf(id)) : undefined;
    // Version 1 did not say whose token it was.
    return { ...record, master, isConfined: record.isConfined ?? users.has(user) };
  }

  return {
    disk,
    cluster: one<StoredCluster>(
      KEYS.cluster,
      ({ id, epoch, counts, retired }) => id >= 0 && epoch >= 0 && counts && retired,
    ),
    queues: one<StoredQueues>(KEYS.queues, ({ text }) => typeof text === "string"),
    reservationIds: one<number>(KEYS.reservationIds, Number.isInteger) ?? 0,
    nodes: each<StoredNode>(KEYS.node, ({ id, capacity }) => id && capacity),
    tokens,
    bookings: each<StoredBooking>(
      KEYS.reservation,
      ({ queue, reservation }) => queue && new Plan({ capacity: NO_RESOURCE }).restore(reservation),
    ),
    applications: each<StoredApplication>(
      KEYS.application,
      ({ id, queue, attempts, containers }) => id && typeof queue === "string" && attempts && containers,
    )
      .map(complete)
      .sort((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1)),
    schedules: each<StoredSchedule>(
      KEYS.schedule,
      ({ id, owner, recurrence, coming, runs, counts }) => id && owner && recurrence && coming && runs && counts,
    ).map((record) => ({ record, master: masterOf(record.id) })),
    /** The ids of the applications and schedules that have one of these stored. */
    archives: idsUnder(KEYS.archive),
    masters: new Set(idsUnder(KEYS.master)),
  };
}

/**
 * The text of the stored queues, if the manager is to start with those. Whichever changed last decides: queues that
 * were applied stand until it is given a file with another hash.
 */
export const standingQueues = ({ queues }: Records, fileHash?: string): string | undefined =>
  fileHash === undefined || fileHash === queues?.replaced ? queues?.text : undefined;
