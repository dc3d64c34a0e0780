import type { Resource } from "@heddle/resources";

/** A `master` is preempted last and, unless it is a plain command, counts against its queue's limit on masters. */
export type ContainerRole = "executor" | "master";

export interface ContainerRequest {
  /** Chosen by the application, and unique among its waiting requests and live containers. */
  readonly id: string;
  readonly role: ContainerRole;
  readonly resource: Resource;
  /** A preference only: another host is used once the locality delay has passed. */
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

/** A container that its node reports, having been granted it before a restart. */
export interface RunningContainer extends Omit<Container, "nodeId" | "host"> {
  /** The same for the members of one gang, and for no other container of their application. */
  readonly gang?: string | undefined;
}

/** What an elastic application's driver says of one of its executors. Of one that is `kept`, it is as if it said nothing. */
export interface ExecutorUse {
  readonly requestId: string;
  readonly use: "idle" | "busy" | "kept";
  /** Killing it would lose more than time, so it is only ever asked for. */
  readonly isFragile: boolean;
  /** It may hold shuffle files or caches, which are lost unless its application has another executor to take them. */
  readonly holdsData: boolean;
}

/** The work for which an application has not asked, since the cluster could not hold the executors. */
export interface Backlog {
  /** All that are ready and wait. */
  readonly tasks: number;
  /** How many more it would ask a larger cluster for, and their size. */
  readonly executors: number;
  readonly resource: Resource;
}

/** An executor that is wanted back. Any one of the `others` will do in its place. */
export interface Recall {
  readonly requestId: string;
  readonly others: readonly string[];
}

export interface Node {
  readonly id: string;
  readonly host: string;
  /** Its partition; "" is the default one. */
  readonly label: string;
  readonly capacity: Resource;
  /** Under the default calculator, which counts only memory, vcores may go below 0. */
  readonly available: Resource;
  readonly containers: ReadonlyMap<string, Container>;
  /** What it held on joining that no application owns. Each is being killed, and takes room until it has exited. */
  readonly strays: ReadonlyMap<string, Container>;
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
  /** The label of the nodes that it runs on, or "". One that was refused or has retired may have none. */
  readonly partition?: string;
  /** The reservation that it was submitted with. */
  readonly reservationId?: string | undefined;
  /** Larger goes first. */
  readonly priority: number;
  /** ACCEPTED until its first container; FINISHED, FAILED or KILLED only once its last container is gone. */
  readonly state: "ACCEPTED" | "RUNNING" | "FINISHED" | "FAILED" | "KILLED";
  /** Set as soon as the application is told to end. */
  readonly outcome: Outcome | undefined;
  readonly submittedAt: number;
  readonly launchedAt: number | undefined;
  readonly finishedAt: number | undefined;
  /** The ids of the requests that wait, oldest first. */
  readonly pending: { readonly size: number; has(requestId: string): boolean; keys(): Iterable<string> };
  /** Present once its driver has said how it uses its executors. */
  readonly backlog?: Backlog | undefined;
  /** How many of those have reserved a node. */
  readonly reservations: number;
  /** Live containers, by request id. */
  readonly containers: { readonly size: number; has(requestId: string): boolean; values(): Iterable<Container> };
  readonly allocated: Resource;
  /** Undefined once it has retired. */
  readonly standing?: Standing | undefined;
}

export interface Standing {
  /** The room that nodes keep for it. */
  readonly reserved: Resource;
  /** What it holds, as a fraction of its queue's guarantee and of its partition. */
  readonly ofQueue: number;
  readonly ofCluster: number;
  /** When it will have outlived its queue's limit. */
  readonly expiresAt: number | undefined;
}
