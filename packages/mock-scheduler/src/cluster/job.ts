import { parseResource, type Resource } from "@heddle/resources";
import type { Application, ContainerRequest, Refusal, Scheduler, Wait } from "@heddle/scheduler";

const SLOT: Resource = { "memory-mb": 1024, vcores: 1 };

/** Text such as `memory=4Gi,vcores=2` may leave out either, which is then 1Gi or 1. */
export const toResource = (size: Resource | string = SLOT): Resource =>
  typeof size === "string" ? parseResource(size, SLOT) : size;

export interface ContainerOptions {
  /** How many; 1 by default. */
  readonly containers?: number | undefined;
  /** Of each; 1Gi and one vcore by default. */
  readonly size?: Resource | string | undefined;
  /** How long each runs. By default, until its job is finished. */
  readonly durationMs?: number | undefined;
  /** All together or not at all. If one is taken away, all start again. */
  readonly gang?: boolean | undefined;
  /** The names of the nodes that they prefer. */
  readonly prefer?: readonly string[] | undefined;
}

/** An application, with a driver that asks again for what is taken from it and ends when its work is done. */
export interface MockJob {
  readonly name: string;
  readonly application: Application;
  /** Counts of containers now. `warned` ones are also `running`, and `reserved` ones also `waiting`. */
  readonly running: number;
  readonly waiting: number;
  readonly reserved: number;
  readonly warned: number;
  /** Counts of containers so far. */
  readonly completed: number;
  readonly preempted: number;
  readonly lost: number;
  /** The node of each running container, oldest first. */
  readonly nodes: readonly string[];
  readonly why: Wait | undefined;
  /** The latest refusal, of the application or of a request. */
  readonly refusal: Refusal | undefined;
}

/** A request that waits or runs. */
export interface Work {
  readonly request: ContainerRequest;
  readonly options: ContainerOptions;
  /** The ids of its whole gang. */
  readonly gang: readonly string[] | undefined;
}

export class Job implements MockJob {
  readonly work = new Map<string, Work>();
  readonly warnings = new Set<string>();
  completed = 0;
  preempted = 0;
  lost = 0;
  refusal: Refusal | undefined;
  /** Its last record, once the scheduler has forgotten it. */
  retired: Application | undefined;
  readonly #scheduler: Scheduler;
  #requested = 0;

  constructor(
    readonly name: string,
    scheduler: Scheduler,
  ) {
    this.#scheduler = scheduler;
  }

  get application(): Application {
    const application = this.retired ?? this.#scheduler.applications.get(this.name);
    if (!application) throw new TypeError(`${this.name} has not been submitted.`);
    return application;
  }

  get running(): number {
    return this.application.containers.size;
  }

  get waiting(): number {
    return this.application.pending.size;
  }

  get reserved(): number {
    return this.application.reservations;
  }

  get warned(): number {
    return this.warnings.size;
  }

  get nodes(): string[] {
    return [...this.application.containers.values()].map(({ nodeId }) => nodeId);
  }

  get why(): Wait | undefined {
    return this.#scheduler.why(this.name);
  }

  get hasWork(): boolean {
    for (const { request } of this.work.values()) if (request.role !== "master") return true;
    return false;
  }

  /** Notes new work, and returns the requests for it. */
  plan(options: ContainerOptions, role: ContainerRequest["role"]): ContainerRequest[] {
    const [resource, preferredHosts] = [toResource(options.size), options.prefer ?? []];
    const ids = Array.from({ length: options.containers ?? 1 }, () => String(++this.#requested));
    return ids.map((id) => {
      const request = { id, role, resource, preferredHosts };
      this.work.set(id, { request, options, gang: options.gang ? ids : undefined });
      return request;
    });
  }
}
