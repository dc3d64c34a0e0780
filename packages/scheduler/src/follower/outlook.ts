import type { Resource } from "@heddle/resources";
import { evicts } from "../queues/settings.js";
import type { State } from "../state.js";
import { Tally } from "../tally.js";

export interface Outlook {
  /** What each container is granted, after rounding. */
  readonly resource: Resource;
  /** How many could start at once. */
  readonly free: number;
  /** How many the nodes would hold if they ran nothing else. */
  readonly fit: number;
  /** How many the queue's guarantee covers, vcores included. */
  readonly guaranteed: number;
  /** How long it takes to get room back from borrowers. */
  readonly noticeMs: number;
}

export function outlookOf({ queues, nodes }: State, path: string, asked: Resource): Outlook {
  const queue = queues.all.get(path);
  if (!queue) throw new TypeError(`There is no queue ${path}.`);
  queues.settle();
  const partition = queues.partition("");
  const { lineage, capacity } = queues.share(queue, partition);
  const { resource, size } = queues.sizeOf(asked);
  let free = 0;
  for (const node of nodes.values()) if (node.partition === partition) free += partition.slots(node.free, size);
  return {
    resource,
    free: Math.min(free, ...lineage.map(({ maximum, used }) => maximum?.slotsFor(size, used) ?? Infinity)),
    fit: partition.slotsWhenEmpty(size),
    guaranteed: Tally.of(capacity.min).slotsFor(size),
    noticeMs: evicts(queues.config) ? queues.config.preemption.waitBeforeKillMs : 0,
  };
}
