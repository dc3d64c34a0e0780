import type { Resource } from "@heddle/resources";
import type { Application, Scheduler } from "@heddle/scheduler";

/** What some applications hold and wait for. It adds up in place, since every report counts thousands of them. */
export class Count {
  applications = 0;
  running = 0;
  containers = 0;
  reserved = 0;
  pending = 0;
  waitingTasks = 0;
  readonly #allocated: Record<string, number> = {};

  get allocated(): Resource {
    return { "memory-mb": 0, vcores: 0, ...this.#allocated };
  }

  static of(counts: Iterable<Count>): Count {
    const sum = new Count();
    for (const count of counts) {
      for (const key of ["applications", "running", "containers", "reserved", "pending", "waitingTasks"] as const)
        sum[key] += count[key];
      sum.#hold(count.allocated);
    }
    return sum;
  }

  add(application: Application): void {
    this.applications++;
    this.reserved += application.reservations;
    const backlog = application.outcome ? undefined : application.backlog;
    this.pending += application.pending.size + (backlog?.executors ?? 0);
    this.waitingTasks += backlog?.tasks ?? 0;
    if (application.state !== "RUNNING") return;
    this.running++;
    this.containers += application.containers.size;
    this.#hold(application.allocated);
  }

  #hold(resource: Resource): void {
    for (const kind in resource) this.#allocated[kind] = (this.#allocated[kind] ?? 0) + (resource[kind] ?? 0);
  }
}

/** By leaf, then by user. */
export type Census = ReadonlyMap<string, ReadonlyMap<string, Count>>;

export function takeCensus({ applications }: Scheduler): Census {
  const leaves = new Map<string, Map<string, Count>>();
  for (const application of applications.values()) {
    const { queue, user } = application;
    const users = leaves.get(queue) ?? new Map<string, Count>();
    if (users.size === 0) leaves.set(queue, users);
    const count = users.get(user) ?? new Count();
    if (count.applications === 0) users.set(user, count);
    count.add(application);
  }
  return leaves;
}
