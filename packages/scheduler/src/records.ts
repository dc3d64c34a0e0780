import type { Resource } from "@heddle/resources";

export type ContainerRole = "executor";

export interface ContainerRequest {
  /** Chosen by the application, and unique among its waiting requests and live containers. */
  readonly id: string;
  readonly role: ContainerRole;
  readonly resource: Resource;
  /** A preference only: another host is used at once if these have no room. */
  readonly preferredHosts: readonly string[];
}

/** A granted request. It holds its resource until its node reports its exit or leaves. */
export interface Container {
  readonly id: string;
  readonly applicationId: string;
  readonly requestId: string;
  readonly role: ContainerRole;
  readonly resource: Resource;
  readonly nodeId: string;
  readonly host: string;
  readonly startedAt: number;
}

export interface Node {
  readonly id: string;
  readonly host: string;
  readonly capacity: Resource;
  readonly available: Resource;
  readonly containers: ReadonlyMap<string, Container>;
}

export type FinalStatus = "SUCCEEDED" | "FAILED" | "KILLED";

export interface Outcome {
  readonly status: FinalStatus;
  readonly diagnostics: string;
}

export interface Application {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  /** The full path, such as `root.default`. A refused application keeps the name that it asked for. */
  readonly queue: string;
  /** ACCEPTED until its first container; FINISHED, FAILED or KILLED only once its last container is gone. */
  readonly state: "ACCEPTED" | "RUNNING" | "FINISHED" | "FAILED" | "KILLED";
  /** Set as soon as the application is told to end. */
  readonly outcome: Outcome | undefined;
  readonly submittedAt: number;
  readonly launchedAt: number | undefined;
  readonly finishedAt: number | undefined;
  /** Requests that wait, oldest first, by request id. */
  readonly pending: ReadonlyMap<string, ContainerRequest>;
  /** Why they wait. Set exactly when some do. */
  readonly waitingReason: string | undefined;
  /** Live containers, by request id. */
  readonly containers: ReadonlyMap<string, Container>;
  readonly allocated: Resource;
}

export interface NodeRecord extends Node {
  available: Resource;
  readonly containers: Map<string, Container>;
}

export interface ApplicationRecord extends Application {
  state: Application["state"];
  outcome: Outcome | undefined;
  launchedAt: number | undefined;
  finishedAt: number | undefined;
  readonly pending: Map<string, ContainerRequest>;
  waitingReason: string | undefined;
  readonly containers: Map<string, Container>;
  allocated: Resource;
  /** How many containers it has ever had, which numbers the next. */
  granted: number;
  readonly containersPerNode: Map<string, number>;
}
