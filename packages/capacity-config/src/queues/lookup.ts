import { nearest, quote } from "@heddle/base";
import type { Place } from "../diagnostics/diagnostic.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import { PREFIX, placeOf } from "../property.js";
import type { CapacityConfig } from "./config.js";
import type { Queue } from "./queue.js";

type Queues = ReadonlyMap<string, Queue>;

const shortNames = new WeakMap<Queues, Map<string, Queue[]>>();

/** The queues that a full path or a short name may mean. */
export function queuesNamed(queues: Queues, name: string): readonly Queue[] {
  const exact = queues.get(name);
  if (exact) return [exact];
  let index = shortNames.get(queues);
  if (!index) {
    index = new Map();
    for (const queue of queues.values()) {
      const namesakes = index.get(queue.name) ?? [];
      namesakes.push(queue);
      index.set(queue.name, namesakes);
    }
    shortNames.set(queues, index);
  }
  return index.get(name) ?? [];
}

/** Finds a queue by its path, with or without `root.`, or by a name that only it has. */
export function findQueue({ queues }: CapacityConfig, name: string): Queue {
  const exact = queues.get(name);
  if (exact) return exact;
  const [queue, rival] = queuesNamed(queues, name.includes(".") ? `root.${name}` : name);
  if (queue && !rival) return queue;
  const meant =
    queue?.path ??
    nearest(
      name,
      [...queues.values()].flatMap((each) => [each.path, each.name]),
    );
  const message = rival
    ? `${quote(name)} could be ${meant} or ${rival.path}. Give the full path.`
    : `There is no queue ${quote(name)}.${meant ? ` The nearest is ${meant}.` : ""}`;
  throw new CapacityConfigError("UNKNOWN_QUEUE", message);
}

/** A queue with its ancestors, root first. */
export function lineage(config: CapacityConfig, path: string): Queue[] {
  const queue = findQueue(config, path);
  return queue.parent === undefined ? [queue] : [...lineage(config, queue.parent), queue];
}

/** The name of a queue's setting in one partition. */
export const labelKey = (label: string, key: string): string =>
  label ? `accessible-node-labels.${label}.${key}` : key;

/** Where a queue's setting is written or, failing that, where the queue is. */
export function locate({ properties }: Pick<CapacityConfig, "properties">, queue: Queue, key: string): Place {
  const property = `${PREFIX}${queue.path}.${key}`;
  const written =
    properties.get(property) ??
    properties.get(`${PREFIX}${queue.path}.capacity`) ??
    properties.get(`${PREFIX}${queue.parent ?? "root"}.queues`);
  return { ...(written && placeOf(written)), property };
}
