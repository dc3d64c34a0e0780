import type { Resource } from "@heddle/resources";
import type { Application, Container, ContainerRequest, Outcome } from "./records.js";

/** What happened. An event about something that the scheduler does not know, or that repeats an id, changes nothing. */
export type SchedulerEvent =
  | { readonly type: "node-added"; readonly nodeId: string; readonly host: string; readonly capacity: Resource }
  | { readonly type: "node-removed"; readonly nodeId: string }
  | {
      readonly type: "application-submitted";
      readonly applicationId: string;
      readonly name: string;
      readonly user: string;
      readonly queue: string;
      /** The size of container that it will ask for, if known, so that a hopeless application is refused whole. */
      readonly containerResource?: Resource;
    }
  | { readonly type: "application-finished"; readonly applicationId: string; readonly outcome: Outcome }
  | {
      readonly type: "containers-requested";
      readonly applicationId: string;
      readonly requests: readonly ContainerRequest[];
    }
  /** Withdraws the request if it waits, and kills its container if it was granted. */
  | { readonly type: "request-released"; readonly applicationId: string; readonly requestId: string }
  | { readonly type: "container-exited"; readonly containerId: string };

export interface Refusal {
  readonly code: "UNKNOWN_QUEUE" | "INVALID_REQUEST" | "REQUEST_TOO_LARGE";
  readonly message: string;
}

/** What the caller must do, in order. */
export type SchedulerCommand =
  | { readonly type: "launch"; readonly container: Container }
  /** Answer with `container-exited` once it is gone. */
  | { readonly type: "kill"; readonly container: Container }
  | { readonly type: "report-lost"; readonly container: Container }
  | { readonly type: "report-waiting"; readonly applicationId: string; readonly reason: string }
  | { readonly type: "refuse-application"; readonly applicationId: string; readonly refusal: Refusal }
  | {
      readonly type: "refuse-request";
      readonly applicationId: string;
      readonly requestId: string;
      readonly refusal: Refusal;
    }
  /** The application has ended and holds nothing. The scheduler has forgotten it; this is its last record. */
  | { readonly type: "retire"; readonly application: Application };
