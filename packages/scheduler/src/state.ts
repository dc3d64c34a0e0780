import type { CapacityConfig } from "@heddle/capacity-config";
import type { ContainerKey, SchedulerCommand } from "./events.js";
import { type ApplicationRecord, type Grant, isGrant, type NodeRecord } from "./model/holders.js";
import { QueueTree } from "./queues/tree.js";
import { Timers } from "./timers.js";

/** What the parts of the scheduler share. */
export class State {
  readonly queues: QueueTree;
  readonly nodes = new Map<string, NodeRecord>();
  /** Kept apart from `nodes`, so that nothing that looks for room sees them. */
  readonly draining = new Map<string, NodeRecord>();
  readonly applications = new Map<string, ApplicationRecord>();
  readonly timers = new Timers();
  /** Those of the event being handled. */
  commands: SchedulerCommand[] = [];
  #sequence = 0;

  constructor(
    config: CapacityConfig,
    readonly epoch: number,
  ) {
    this.queues = new QueueTree(config);
  }

  /** Undefined once the container has gone. */
  grantOf(key: ContainerKey): Grant | undefined {
    const entry = this.applications.get(key.applicationId)?.requests.get(key.requestId);
    return isGrant(entry) && (entry.container === key || entry.container.id === key.id) ? entry : undefined;
  }

  /** Rises with every call, to break ties by age. */
  nextSequence(): number {
    return ++this.#sequence;
  }
}
