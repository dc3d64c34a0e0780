// What goes into the manager and what comes out. A session is one connection, and a call is one question that awaits
// its answer. The host numbers both, and uses no number twice.
import type { CapacityConfig } from "@heddle/capacity-config";
import type { Definition } from "@heddle/reservations";
import type { Resource } from "@heddle/resources";
import type { ExecutorUse, Recall, RunningContainer } from "@heddle/scheduler";
import type { Placing, Problem } from "./putting-off.js";
import type { ContainerExit, MasterSpec, Token } from "./records.js";
import type { Recurrence } from "./schedule-records.js";

/** Who a token is. */
export interface Holder {
  readonly role: "administrator" | "user" | "worker" | "application" | "read-only";
  /** For an application's token, the application's user. A worker has none. */
  readonly user: string;
  readonly applicationId?: string;
  /** Set if the token can be revoked. */
  readonly tokenId?: string;
}

/** Whom ACLs, limits and quotas are applied to. The primary group comes first. */
export interface Caller extends Holder {
  readonly groups: readonly string[];
}

export interface Submission {
  readonly caller: Caller;
  readonly name: string;
  readonly queue: string;
  /** Of the master if that is a container, and otherwise of the executors that the driver will ask for. */
  readonly resource: Resource;
  readonly priority?: number | undefined;
  readonly label?: string | undefined;
  readonly reservationId?: string | undefined;
  readonly onLate?: "continue" | "kill" | undefined;
  readonly applicationType?: string | undefined;
  readonly tags?: readonly string[] | undefined;
}

export type Command = Omit<MasterSpec, "resource" | "hasArchive">;

export interface ExecutorRequest {
  /** Unique among those of its driver. */
  readonly id: string;
  readonly resource: Resource;
  readonly preferredHosts: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

export interface Membership {
  readonly clusterId: number;
  readonly nodeId: string;
}

/** All that a restarted manager needs in order to count a container again. */
export type HeldContainer = RunningContainer & { readonly pid?: number | undefined };

export interface Registration {
  readonly host: string;
  readonly capacity: Resource;
  readonly pid: number;
  readonly label?: string | undefined;
  /** It ends when this manager does, so the next one need not wait for it. */
  readonly isChild?: boolean | undefined;
  /** Why it cannot keep users' containers from the cluster's secrets, with the remedy. */
  readonly exposure?: string | undefined;
  /** Counts its attempts to register, so that one which it has given up cannot undo a later one. */
  readonly serial: number;
  /** The latest start among the masters that it has run and forgotten. A later one that it lacks never began. */
  readonly forgotUntil: number;
  /** Given by a worker that has joined before, with what it still holds. */
  readonly former?: Membership | undefined;
  readonly containers?: readonly HeldContainer[] | undefined;
  /** Those of them that have ended. */
  readonly exits?: readonly ExitReport[] | undefined;
}

export interface ExitReport {
  readonly containerId: string;
  readonly exit: ContainerExit;
}

/** The earliest slot that a job with a deadline can have. */
export interface Wish extends Pick<Submission, "caller" | "name" | "queue" | "resource"> {
  /** 0 takes all that the queue guarantees. */
  readonly executors: number;
  /** How many more it takes to hold a driver. */
  readonly driverContainers: number;
  readonly durationMs: number;
  readonly deadline: number;
}

export interface Slot {
  readonly reservationId: string;
  readonly queue: string;
  readonly executors: number;
  readonly start: number;
  readonly end: number;
  readonly deadline: number;
}

type On = { session: number };
type About = { caller: Caller; applicationId: string };
type Reserving = { caller: Caller; id: string; definition: Definition };
/** From now. Without one, a token never expires. */
type Lifetime = { lifetimeMs?: number | undefined };
type Nothing = Record<never, never>;

/** The events that get no answer. One that a session may not send ends that session. */
export interface Notices {
  "time-passed": Nothing;
  /** The last writes that were handed out are durable, all of them. */
  stored: Nothing;
  /** None of them was made. */
  "store-failed": { reason: string };
  connected: On & { kind: "driver" | "worker"; holder: Holder };
  disconnected: On;
  /** A worker's heartbeat, or a part of a driver's upload. */
  heard: On;
  /** A driver checks its connection, which shows that it has taken it into use. */
  probed: On;
  "lease-renewed": { applicationId: string };
  "executors-requested": On & { requests: readonly ExecutorRequest[]; gang?: boolean };
  "executor-released": On & { requestId: string };
  /** `unasked` is how many more executors the driver would ask a larger cluster for. */
  "use-reported": On & { executors: readonly ExecutorUse[]; waitingTasks: number; unasked: number };
  "progress-reported": On & { fraction: number; error: string; work?: Uint8Array | undefined };
  "work-traced": On & { trace: Uint8Array };
  "container-started": On & { containerId: string; pid: number };
  "worker-left": On;
  /** A user who has schedules is in these groups now. */
  "groups-found": Pick<Caller, "user" | "groups">;
}

/** The events that get exactly one `reply` or `refusal`: what each is asked with, and what its reply has. */
export interface Calls {
  /** Answered once all that has been decided is stored. */
  sync: [Nothing, undefined];
  /** Nothing is decided after this. `endRunning` first ends what runs, and what has a driver that waits. */
  stop: [{ endRunning: boolean }, undefined];

  register: [On & Registration, Membership & { leaseMs: number }];
  /** Its reply lets the worker forget the container. */
  "report-exit": [On & { containerId: string; exit: ContainerExit }, undefined];
  /** The host has stored what a container wrote, in so many bytes. If this is refused, it must remove that again. */
  "log-collected": [{ containerId: string; bytes: number }, undefined];

  /** An application whose driver is this session. With an application's own token, it joins that one instead. */
  submit: [
    On & Submission,
    { applicationId: string; scope: string; leaseMs: number; obtainable: number; isConfined: boolean },
  ];
  /** With the application's token. The reply has the driver's requests that wait or were granted. */
  reconnect: [On & { scope: string; resource?: Resource | undefined }, { requestIds: string[] }];
  /** How many executors the driver could get now, were the cluster idle. */
  measure: [On, { obtainable: number }];
  /**
   * Answered once the driver's containers are gone. Without `succeeded`, its script goes on, and the outcome follows.
   * A failure also corrects the success that the same session reported.
   */
  finish: [On & { succeeded?: boolean | undefined; error?: string | undefined }, undefined];
  /** An application whose master is a container. It takes over the reservation that the session holds. */
  "submit-command": [
    On & Submission & { master: Command; archive?: Uint8Array | undefined; key?: string | undefined },
    { applicationId: string },
  ];
  /** The application that was submitted with this key, if one was. A key is its submitter's secret. */
  recall: [{ key: string }, { applicationId: string | undefined }];
  /** The reservation lasts as long as the session, so it is released however the job ends. */
  book: [On & Wish, Slot];
  /** Holds it again, after a restart of the manager. */
  resume: [On & { caller: Caller; reservationId: string }, Slot];

  /** Runs a master in each slot. Without an `executorResource` it reserves just that. The reply has its next slot. */
  "submit-schedule": [
    Calls["submit-command"][0] & Pick<Wish, "executors" | "durationMs"> & { recurrence: Recurrence },
    { id: string; start: number; deadline: number },
  ];
  "resume-schedule": [{ caller: Caller; id: string }, undefined];
  "remove-schedule": [{ caller: Caller; id: string }, undefined];

  "new-application": [Nothing, string];
  /** YARN's way, with an id from `new-application`. It is safe to repeat, and a refused application is kept as FAILED. */
  "submit-application": [Submission & { id: string; master: Command }, string];
  kill: [About & { diagnostics?: string | undefined }, undefined];
  move: [About & { queue: string }, undefined];
  prioritize: [About & { priority: number }, undefined];
  drain: [{ nodeId: string; timeoutMs: number }, undefined];
  undrain: [{ nodeId: string }, undefined];
  /** One at a time. `text` is `config` as a file, which is what is stored. */
  "change-queues": [{ config: CapacityConfig; text: string }, undefined];

  "new-reservation": [Nothing, string];
  "submit-reservation": [Reserving & { queue: string }, undefined];
  "update-reservation": [Reserving, undefined];
  "delete-reservation": [{ caller: Caller; id: string }, undefined];

  /** A user's token or, without a user, a worker's. The host makes up its id and its secret, and gives that one's hash. */
  "create-token": [{ id: string; hash: string; user?: string | undefined; readOnly?: boolean } & Lifetime, Token];
  "renew-token": [{ id: string } & Lifetime, Token];
  /** Without ids, all that are unconfirmed. */
  "confirm-tokens": [{ ids?: readonly string[] | undefined }, Token[]];
  "revoke-token": [{ id: string }, Token];
}

export type Asked<Type extends keyof Calls> = Readonly<Calls[Type][0] & { call: number; placing?: Placing }>;
export type Reply<Type extends keyof Calls> = Calls[Type][1];

export type Notice = { [Type in keyof Notices]: Readonly<{ type: Type } & Notices[Type]> }[keyof Notices];
export type Call = { [Type in keyof Calls]: { readonly type: Type } & Asked<Type> }[keyof Calls];
export type ManagerEvent = Notice | Call;

export type ToDriver =
  | { readonly type: "granted" | "reprieved"; readonly requestId: string }
  | { readonly type: "draining"; readonly requestId: string; readonly deadline: number }
  | ({ readonly type: "lost"; readonly requestId: string } & Pick<ContainerExit, "reason" | "message">)
  | { readonly type: "recalled"; readonly recalls: readonly Recall[] }
  | { readonly type: "offered"; readonly obtainable: number }
  | { readonly type: "waiting"; readonly reason: string }
  | { readonly type: "terminated"; readonly code: string; readonly message: string }
  | ({ readonly type: "rebooked" } & Slot);

export type ToWorker =
  /** To a master the host adds its application's token, and its archive if it has one. */
  | ({
      readonly type: "launch";
      readonly container: RunningContainer;
      /** Its user, if it must be kept from the cluster's secrets. */
      readonly confinedUser: string | undefined;
    } & Pick<MasterSpec, "env"> &
      Partial<Pick<MasterSpec, "command" | "directory" | "hasArchive" | "follower" | "schedule">>)
  | { readonly type: "kill"; readonly containerId: string }
  /** It has been drained. */
  | { readonly type: "dismiss" };

/** The manager has forgotten the session. An `abrupt` end does not wait for the other side. */
export type Close = { readonly type: "close"; readonly abrupt: boolean };

export type Message =
  | ((ToDriver | ToWorker | Close) & { readonly session: number })
  | { readonly type: "reply"; readonly call: number; readonly value: unknown }
  /** With a `problem`, the call's placement was put off. */
  | Readonly<{ type: "refusal"; call: number; code: string; message: string; problem?: Problem }>;

/** A record as JSON, or an archive. Undefined removes the key. */
export type Write = readonly [key: string, value: string | Uint8Array | undefined];

export interface LogRecord {
  readonly level: "info" | "warn" | "error";
  readonly event: string;
  readonly message: string;
  readonly [field: string]: unknown;
}

/** What the host must do after an event. */
export interface Step {
  /** Make all of these or none, and then say `stored` or `store-failed`. Until then there are no more. */
  readonly writes: readonly Write[];
  /** Send these now, in order. Each has waited until its own step's writes, and all earlier ones, were durable. */
  readonly messages: readonly Message[];
  readonly log: readonly LogRecord[];
  /** When to send `time-passed`, unless another event comes first. */
  readonly wakeAt: number;
}
