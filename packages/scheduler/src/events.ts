import type { CapacityConfig, Diagnostic } from "@heddle/capacity-config";
import type { Reservation } from "@heddle/reservations";
import type { Resource } from "@heddle/resources";
import type {
  Application,
  Backlog,
  Container,
  ContainerRequest,
  ExecutorUse,
  Outcome,
  Recall,
  RunningContainer,
} from "./records.js";

export type ContainerKey = Pick<Container, "id" | "applicationId" | "requestId">;

export type ReservationEvent =
  /** One that the queue's plan has just proposed, or a stored one. It replaces any with its id. */
  | { readonly type: "reservation-accepted"; readonly queue: string; readonly reservation: Reservation }
  /** An application will ask for all of its next slot as that begins, so room is to be made beforehand. */
  | { readonly type: "reservation-expected"; readonly reservationId: string }
  /** It ends now. What it has held still counts towards its user's average. */
  | { readonly type: "reservation-released"; readonly reservationId: string }
  | { readonly type: "reservation-deleted"; readonly reservationId: string };

/** What happened. An event about something that the scheduler does not know, or that repeats an id, changes nothing. */
export type SchedulerEvent =
  | ReservationEvent
  | {
      readonly type: "node-added";
      readonly nodeId: string;
      readonly host: string;
      readonly capacity: Resource;
      readonly label?: string | undefined;
      /** What it holds already. Those that no application can own are killed, as are all its `strays`. */
      readonly containers?: readonly RunningContainer[] | undefined;
      readonly strays?: readonly RunningContainer[] | undefined;
    }
  /** It takes no more containers, and counts for no capacity. What it still holds at `killAt` is preempted. */
  | {
      readonly type: "node-drained";
      readonly nodeId: string;
      readonly killAt: number;
      /** The applications whose containers are left to finish. */
      readonly spared?: ReadonlySet<string> | undefined;
    }
  /** It takes containers again, and keeps those that it still holds. */
  | { readonly type: "node-undrained"; readonly nodeId: string }
  | { readonly type: "node-removed"; readonly nodeId: string }
  | {
      readonly type: "application-submitted";
      readonly applicationId: string;
      readonly name: string;
      readonly user: string;
      /** The primary group first. */
      readonly groups?: readonly string[] | undefined;
      /** `default` leaves the choice to the mappings. */
      readonly queue: string;
      /** By default, its queue's. */
      readonly priority?: number | undefined;
      /** It is part of a what-if, and its priority is taken as granted unless the file sets a highest one. */
      readonly isImagined?: boolean | undefined;
      /** It is part of a workload, which knows nobody's groups. */
      readonly skipsAcls?: boolean | undefined;
      /** The label of the nodes that it runs on. By default, its queue's. */
      readonly label?: string | undefined;
      /** The size of container that it will ask for, if known, so that a hopeless application is refused whole. */
      readonly containerResource?: Resource | undefined;
      /** Its master is a plain command, which `maximum-am-resource-percent` does not limit. */
      readonly isCommand?: boolean | undefined;
      /** It stands for an application of YARN's, where the limit on masters shrinks as other queues fill the cluster. */
      readonly isYarnMaster?: boolean | undefined;
      /** Its master is a driver of executors of this size, and starts only where it leaves room for one. */
      readonly executorResource?: Resource | undefined;
      /** It runs in this reservation's queue, and gets nothing before the next slot. */
      readonly reservationId?: string | undefined;
      /** What becomes of it at that reservation's deadline. By default, what `reservation-move-on-expiry` says. */
      readonly onLate?: "continue" | "kill" | undefined;
      /** It was accepted before a restart into `queue`, a full path, and is refused only if that leaf has gone. */
      readonly recovered?:
        | (Pick<Application, "submittedAt" | "launchedAt"> & { readonly notBefore?: number | undefined })
        | undefined;
    }
  /** Its containers are from now on numbered as those of this attempt, which is later than any before. */
  | { readonly type: "attempt-started"; readonly applicationId: string; readonly attempt: number }
  | { readonly type: "application-finished"; readonly applicationId: string; readonly outcome: Outcome }
  /** To a leaf, by its full path. Mappings and ACLs are not consulted. */
  | { readonly type: "application-moved"; readonly applicationId: string; readonly queue: string }
  | { readonly type: "application-prioritized"; readonly applicationId: string; readonly priority: number }
  | {
      readonly type: "containers-requested";
      readonly applicationId: string;
      readonly requests: readonly ContainerRequest[];
      /** Grant all of these in one step, or none. They must be executors of one size. */
      readonly gang?: boolean | undefined;
    }
  /** Withdraws the request if it waits, and kills its container if it was granted. The rest of a gang stays. */
  | { readonly type: "request-released"; readonly applicationId: string; readonly requestId: string }
  /** It names the executors whose use has changed. Only those that have been named are ever recalled. */
  | {
      readonly type: "use-reported";
      readonly applicationId: string;
      readonly executors: readonly ExecutorUse[];
      readonly backlog: Backlog;
    }
  | { readonly type: "container-exited"; readonly container: ContainerKey }
  | { readonly type: "queues-refreshed"; readonly config: CapacityConfig }
  /** Nothing happened, but `wakeAt` has come. */
  | { readonly type: "time-passed" };

export type EventOf<Type> = Extract<SchedulerEvent, { type: Type }>;

export interface Refusal {
  readonly code:
    | "UNKNOWN_QUEUE"
    | "QUEUE_STOPPED"
    | "QUEUE_ACCESS_DENIED"
    | "TOO_MANY_APPLICATIONS"
    | "LABEL_NOT_ACCESSIBLE"
    | "INVALID_REQUEST"
    | "REQUEST_TOO_LARGE"
    | "GANG_TOO_LARGE"
    | "RESERVATION_UNUSABLE"
    | "REFRESH_REFUSED";
  readonly message: string;
  /** Each reason why a refresh is refused, with its line where a file has one. */
  readonly faults?: readonly Fault[];
}

export type Fault = Omit<Diagnostic, "code"> & { readonly code: string };

/** What the caller must do, in order. */
export type SchedulerCommand =
  | { readonly type: "launch"; readonly container: Container }
  /** The container is to be preempted, at `killAt` or soon after, unless a `reprieve` follows. */
  | { readonly type: "warn"; readonly container: Container; readonly killAt: number; readonly reason: string }
  | { readonly type: "reprieve"; readonly container: Container }
  /** All that are now wanted back from an application, which is to release them as they come free. */
  | { readonly type: "recall"; readonly applicationId: string; readonly recalls: readonly Recall[] }
  /** Answer with `container-exited` once it is gone. `preempted` says why, if its application did not ask for this. */
  | { readonly type: "kill"; readonly container: Container; readonly preempted?: string }
  | { readonly type: "report-lost"; readonly container: Container }
  /** The application has outlived its queue's limit or, if `late`, its reservation, and is being ended. */
  | {
      readonly type: "report-expired";
      readonly applicationId: string;
      readonly diagnostics: string;
      readonly late?: true;
    }
  /** It ended long ago, and has left its plan. */
  | { readonly type: "drop-reservation"; readonly reservationId: string }
  | { readonly type: "refuse-application"; readonly applicationId: string; readonly refusal: Refusal }
  | {
      readonly type: "refuse-request";
      readonly applicationId: string;
      readonly requestId: string;
      readonly refusal: Refusal;
    }
  /** The application stays where it was. */
  | { readonly type: "refuse-move"; readonly applicationId: string; readonly refusal: Refusal }
  /** The configuration stays as it was. */
  | { readonly type: "refuse-refresh"; readonly refusal: Refusal }
  /** The application has ended and holds nothing. The scheduler has forgotten it; this is its last record. */
  | { readonly type: "retire"; readonly application: Application };
