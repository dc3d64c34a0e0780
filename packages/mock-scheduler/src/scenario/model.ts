import type { Resource } from "@heddle/resources";

/** A resource, or a lone number: that much memory, and one vcore unless it is 0. */
export type Amount = number | Resource;

export interface Label {
  /** "" is the default partition. */
  readonly name: string;
  readonly total: Resource;
  readonly exclusive: boolean;
}

export interface Node {
  readonly host: string;
  readonly partition: string;
  /** Matters only when room is made for a reservation. */
  readonly total: Resource;
}

/** A queue's figures in one partition. They are taken as written, and never summed from containers. */
export interface Share {
  readonly partition: string;
  readonly guaranteed: Resource;
  readonly maximum: Resource;
  readonly used: Resource;
  readonly pending: Resource;
  /** Counted inside both `used` and `pending`. */
  readonly reserved: Resource;
}

export interface Queue {
  readonly name: string;
  readonly shares: readonly Share[];
  /** Larger wins. */
  readonly priority: number;
  /** Overrides the `disable_preemption` setting. */
  readonly preemptable: boolean | undefined;
  readonly children: readonly Queue[];
}

/** `count` equal containers on one host. */
export interface ContainerGroup {
  readonly priority: number;
  readonly resource: Resource;
  readonly host: string;
  readonly partition: string;
  readonly count: number;
  readonly reserved: boolean;
  /** A total, not an amount for each container. */
  readonly pending: Resource;
  readonly user: string;
  /** Containers of one application with the same gang are taken together. The notation cannot say this. */
  readonly gang: string | undefined;
}

/** Its first container is its master. Its priority, user, pending and used amounts are those of its last group. */
export interface Application {
  /** A leaf's name or path. */
  readonly queue: string;
  readonly groups: readonly ContainerGroup[];
  /** The first application that has one sets it for every queue. */
  readonly minimumUserLimitPercent: number | undefined;
}

/** A cluster at one instant. Each of the first four parts is in Hadoop's notation or made with the builders. */
export interface ScenarioInput {
  readonly labels: string | readonly Label[];
  readonly nodes: string | readonly Node[];
  readonly queues: string | Queue;
  readonly apps: string | readonly Application[];
  readonly calculator?: "default" | "dominant" | undefined;
  /** The kinds of resource in the notation's order, starting with `memory-mb` and `vcores`. */
  readonly resourceTypes?: readonly string[] | undefined;
  /** YARN's properties, by their full names. */
  readonly settings?: Readonly<Record<string, string | number | boolean>> | undefined;
  /** By leaf: replaces the limit of all its users. */
  readonly userLimits?: Readonly<Record<string, Amount | string>> | undefined;
}

/** A scenario that has been read and checked. Applications and user limits name their queues by path. */
export interface Scenario extends ScenarioInput {
  readonly labels: readonly Label[];
  readonly nodes: readonly Node[];
  readonly queues: Queue;
  readonly apps: readonly Application[];
  readonly calculator: "default" | "dominant";
  readonly resourceTypes: readonly string[];
  readonly settings: Readonly<Record<string, string | number | boolean>>;
  readonly userLimits: Readonly<Record<string, Resource>>;
  /** What was accepted but looks like a slip. */
  readonly notes: readonly string[];
}
