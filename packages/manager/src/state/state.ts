import { Silence } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { Scheduler, type SchedulerCommand, type SchedulerEvent } from "@heddle/scheduler";
import type { Close, LogRecord, Message, ToDriver, ToWorker } from "../events.js";
import { Past, type PastLimits } from "../past/past.js";
import type { Placing, Problem } from "../putting-off.js";
import {
  type ContainerExit,
  KEYS,
  type Records,
  type StoredCluster,
  type StoredNode,
  type StoredQueues,
  type Token,
} from "../records.js";
import { Activity } from "./activity.js";
import { Alarms } from "./alarms.js";
import { type ApplicationEntry, History, type Retention, storedApplication } from "./history.js";
import { clusterAt } from "./ids.js";
import { Journal } from "./journal.js";
import { Schedules } from "./schedules.js";
import type { Session } from "./sessions.js";
import { Usage } from "./usage.js";

/** Silence is counted in ticks, so that a manager that was itself suspended blames nobody. */
export const TICKS_PER_LEASE = 5;
const RETENTION: Retention = { applications: 1000, containersPerApplication: 200, nodes: 100 };
/** Events that come together change the reasons for waiting once. With thousands of applications it is longer. */
const EXPLAIN_AFTER_MS = 100;
const UNUSED_IDS_STORED = 100;

export interface ManagerOptions {
  /** The queues to start with: see `standingQueues`. Without any there is one, `default`. */
  readonly config?: CapacityConfig | undefined;
  /** A hash of the queue file that it was started with, if it was given one. */
  readonly fileHash?: string | undefined;
  /** How long a driver or a worker may be silent. Default: 20 s. */
  readonly leaseMs?: number | undefined;
  readonly retention?: Retention | undefined;
  /** How much is kept of what has ended. Default: 30 days, 1 GiB of applications and 4 GiB of logs. */
  readonly past?: Partial<PastLimits> | undefined;
  /** How many workers are about to be started as its children. */
  readonly children?: number | undefined;
  /** The release that reports name. */
  readonly version?: string | undefined;
}

/** What is still to be done in this step. */
export type Task =
  | SchedulerCommand
  | { readonly type: "hang-up"; readonly session: number; readonly abrupt: boolean }
  /** Without an `exit`, it is a container that its worker has not heard of, and never will. */
  | { readonly type: "exited"; readonly nodeId: string; readonly containerId: string; readonly exit?: ContainerExit };

/** All that the manager knows, and the ways in which a decision takes effect. */
export class State {
  readonly startedAt: number;
  readonly leaseMs: number;
  readonly cluster: StoredCluster;
  readonly scheduler: Scheduler;
  readonly history: History;
  readonly past: Past;
  readonly alarms: Alarms;
  readonly journal: Journal;
  readonly schedules: Schedules;
  readonly activity = new Activity();
  readonly usage = new Usage();
  readonly sessions = new Map<number, Session>();
  /** By the hash of their secret. */
  readonly tokens: Map<string, Token>;
  readonly queues: { applied: StoredQueues | undefined; readonly fileHash: string; isChanging: boolean };
  readonly reservations: {
    issued: number;
    readonly released: Set<string>;
    /** Those that were booked for one job each, with how long no session has held them. */
    readonly slots: Map<string, Silence>;
    /** Those that were last said to be at risk. */
    atRisk: ReadonlySet<string>;
  };
  /** The workers of the last run that may still return. */
  readonly awaited: Map<string, StoredNode>;
  childrenAwaited: number;
  /** False until those are back, or have been given up. Nothing is asked for meanwhile. */
  isSettled = false;
  isStopped = false;
  /** That of the call at hand. */
  placing: Placing | undefined;
  /** Application ids that were given out, and have not been submitted. */
  readonly unusedIds: Set<string>;
  /** Masters that were granted, and that their worker has yet to hear of. */
  readonly unsent = new Set<string>();
  /** The containers that are being killed, each with the reason if it is preempted. */
  readonly dying = new Map<string, string | undefined>();
  /** For how long no worker at all has been heard. */
  readonly solitude = new Silence(2);
  /** When it will be killed and why, by the id of each container that has been warned. */
  readonly warned = new Map<string, { readonly killAt: number; readonly reason: string }>();
  readonly agenda: Task[] = [];
  readonly outbox: Message[] = [];
  readonly logged: LogRecord[] = [];
  #isGathering = false;

  constructor(
    { cluster: last, queues, nodes, tokens, reservationIds, schedules, disk }: Records,
    readonly options: ManagerOptions,
    now: number,
  ) {
    this.startedAt = now;
    this.leaseMs = options.leaseMs ?? 20_000;
    this.cluster = clusterAt(last, now);
    this.unusedIds = new Set(last?.unusedIds);
    this.scheduler = new Scheduler(options.config, this.cluster.epoch);
    this.alarms = new Alarms(now);
    this.journal = new Journal(this.alarms);
    this.past = new Past(disk, this.journal, options.past ?? {}, (id) => this.history.forgetApplication(id));
    this.history = new History(options.retention ?? RETENTION, this.past.meter, now);
    this.schedules = new Schedules(schedules);
    this.tokens = new Map(tokens.map(({ hash, report }) => [hash, report]));
    this.queues = { applied: queues, fileHash: options.fileHash ?? queues?.replaced ?? "", isChanging: false };
    this.reservations = { issued: reservationIds, released: new Set(), slots: new Map(), atRisk: new Set() };
    this.awaited = new Map(nodes.map((node) => [node.id, node]));
    this.childrenAwaited = options.children ?? 0;
  }

  get now(): number {
    return this.alarms.now;
  }

  newSilence(leases = 1): Silence {
    return new Silence(leases * TICKS_PER_LEASE);
  }

  /** Tells the scheduler. Its commands are carried out after the decision at hand, in the order in which it gave them. */
  schedule(event: SchedulerEvent): readonly SchedulerCommand[] {
    const commands = this.scheduler[this.#isGathering ? "note" : "handle"](event, this.now);
    for (const command of commands) this.agenda.push(command);
    this.alarms.set("explain", Math.max(EXPLAIN_AFTER_MS, Math.ceil(this.scheduler.applications.size / 5)));
    return commands;
  }

  /** Has the scheduler hear all that `work` tells it, before it gives out the room that has come free. */
  together(work: () => void): void {
    this.#isGathering = true;
    try {
      work();
    } finally {
      this.#isGathering = false;
    }
    this.schedule({ type: "time-passed" });
  }

  send(session: number | undefined, message: ToDriver | ToWorker | Close): void {
    if (session !== undefined) this.journal.hold(() => this.outbox.push({ ...message, session }), "release");
  }

  /** Ends a session, after the decision at hand. */
  hangUp(session: number, abrupt = false): void {
    this.agenda.push({ type: "hang-up", session, abrupt });
  }

  /** A reply that acknowledges a write becomes a refusal if that fails. */
  reply(call: number, value?: unknown): void {
    const fail = (message: string) => void this.outbox.push({ type: "refusal", call, code: "STORE_FAILED", message });
    const onFailure = this.journal.hasWritten ? fail : "release";
    this.journal.hold(() => this.outbox.push({ type: "reply", call, value }), onFailure);
  }

  refuse(call: number, code: string, message: string, problem?: Problem): void {
    this.journal.hold(
      () => this.outbox.push({ type: "refusal", call, code, message, ...(problem && { problem }) }),
      "release",
    );
  }

  log(level: LogRecord["level"], event: string, message: string, fields: object = {}): void {
    this.logged.push({ level, event, ...fields, message });
  }

  saveCluster(): void {
    this.journal.write(KEYS.cluster, () => ({
      ...this.cluster,
      unusedIds: [...this.unusedIds].slice(-UNUSED_IDS_STORED),
    }));
  }

  /** Stores an application: with the past, once it has retired. Nothing waits for a `note`. */
  save(applicationId: string, manner: "write" | "note" = "write", entry?: ApplicationEntry): void {
    const known = entry ?? this.history.applications.get(applicationId);
    if (manner === "write") this.past.writeWork([applicationId]);
    if (known?.isShelved) this.past.keep(storedApplication(known, this.now));
    this.journal[manner](KEYS.application + applicationId, () =>
      known && !known.isShelved ? storedApplication(known, this.now) : undefined,
    );
  }
}
