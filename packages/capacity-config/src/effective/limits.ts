import { addResources, amountOf, fitsIn, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import { CapacityConfigError } from "../diagnostics/error.js";
import { findQueue, lineage } from "../queues/lookup.js";
import type { LeafQueue } from "../queues/queue.js";
import { isAbsolute } from "../queues/siblings.js";
import type { Capacities } from "./capacities.js";

/** The limits of a leaf on an otherwise idle cluster. Kinds that the calculator ignores are 0. */
export interface QueueLimits {
  /** The most that one user of weight 1 can get. Hadoop lets the last container cross it, but never the maximum. */
  readonly user: Resource;
  /** For all application masters together, and for one user's. The first master always starts. */
  readonly masters: Resource;
  readonly userMasters: Resource;
  /** Running and pending; more are rejected. */
  readonly applications: number;
  readonly userApplications: number;
}

/** How busy a leaf is in one partition. Active users are those with outstanding requests. */
export interface LeafLoad {
  readonly used: Resource;
  readonly usedByActiveUsers: Resource;
  /** The sum of the active users' weights. */
  readonly activeWeight: number;
  /** The weight of the user in question. */
  readonly weight: number;
}

const f32 = Math.fround;

function leafNamed({ config }: Capacities, name: string): LeafQueue {
  const queue = findQueue(config, name);
  if (queue.kind === "leaf") return queue;
  throw new CapacityConfigError("UNKNOWN_QUEUE", `${queue.path} is a parent, and only a leaf has users. Name a leaf.`);
}

/** Arithmetic as the calculator does it, in steps of the minimum allocation. */
function arithmetic({ config, total }: Capacities, label: string) {
  const { calculator, minimumAllocation } = config;
  const partition = total(label);
  const each = (resource: Resource, change: (amount: number, step: number) => number) =>
    mapResource(partition, (_, kind) =>
      calculator.counts(kind) ? change(amountOf(resource, kind), amountOf(minimumAllocation, kind) || 1) : 0,
    );
  // Java's integer division, which differs from a ceiling below 0.
  const up = (resource: Resource) =>
    each(resource, (amount, step) => Math.trunc((amount + step - 1) / step) * step + 0);
  const down = (resource: Resource) => each(resource, (amount, step) => Math.floor(amount / step) * step);
  const less = (a: Resource, b: Resource) => calculator.compare(partition, a, b) < 0;
  const whole = (amount: number) => (calculator.name === "default" ? Math.trunc(amount + 0.5) : Math.ceil(f32(amount)));
  return {
    each,
    up,
    down,
    less,
    lesser: (a: Resource, b: Resource) => (less(b, a) ? b : a),
    greater: (a: Resource, b: Resource) => (less(a, b) ? b : a),
    timesUp: (resource: Resource, factor: number) => up(each(resource, (amount) => whole(amount * factor))),
  };
}

/** What one user may hold under a given load. A user is refused only when already above it. */
export function userLimit(capacities: Capacities, queue: string, load: LeafLoad, label = ""): Resource {
  const { path, minimumUserLimitPercent, userLimitFactor } = leafNamed(capacities, queue);
  const { each, up, down, less, lesser, greater } = arithmetic(capacities, label);
  const { min, max } = capacities.of(path, label);
  const step = capacities.config.minimumAllocation;
  const guaranteed = greater(min, step);
  const current = less(up(load.used), guaranteed) ? guaranteed : addResources(up(load.used), step);
  const fair = greater(
    each(addResources(load.usedByActiveUsers, step), (amount) => Math.ceil(amount / (load.activeWeight || Infinity))),
    each(current, (amount) => Math.ceil(Math.trunc(amount * f32(minimumUserLimitPercent)) / 100)),
  );
  const uncapped = userLimitFactor === Infinity || fitsIn(min, NO_RESOURCE);
  const cap = uncapped ? down(max) : each(guaranteed, (amount) => Math.trunc(amount * f32(userLimitFactor)));
  return down(each(up(lesser(fair, cap)), (amount) => Math.trunc(amount * f32(load.weight))));
}

export function queueLimits(capacities: Capacities, queue: string, label = ""): QueueLimits {
  const leaf = leafNamed(capacities, queue);
  const { config } = capacities;
  const { each, down, timesUp } = arithmetic(capacities, label);
  // Unlike the user limit, these are compared as parts of the whole cluster.
  const lesser = (a: Resource, b: Resource) => (config.calculator.compare(capacities.whole, b, a) < 0 ? b : a);
  const { min, max } = capacities.of(leaf.path, label);
  const reach = lineage(config, leaf.path)
    .map(({ path }) => down(capacities.of(path, label).max))
    .reduce(lesser);
  const fraction = f32(leaf.capacities.get(label)?.masterFraction ?? 0);
  const masters = timesUp(
    label === "" &&
      fitsIn(
        each(min, (amount) => amount),
        reach,
      )
      ? reach
      : min,
    fraction,
  );
  const capped = leaf.userLimitFactor !== Infinity;
  const factor = f32(leaf.userLimitFactor);

  // A lone user's fair share keeps pace with what they hold, so only the cap is left once the queue is full.
  const full = mapResource(max, (amount, kind) => Math.max(amount, amountOf(min, kind) * (capped ? factor : 1)));
  const alone = userLimit(
    capacities,
    leaf.path,
    { used: full, usedByActiveUsers: full, activeWeight: 1, weight: 1 },
    label,
  );
  const applications = maximumApplications(capacities, leaf);
  const perUser = Math.trunc(f32(f32(f32(applications) * f32(f32(leaf.minimumUserLimitPercent) / 100)) * factor));
  return {
    user: mapResource(alone, (amount, kind) =>
      Math.max(0, Math.min(amount, amountOf(max, kind), amountOf(capacities.total(label), kind))),
    ),
    masters,
    userMasters: lesser(timesUp(min, capped ? f32(fraction * factor) : fraction), masters),
    applications,
    userApplications: capped ? Math.min(applications, perUser) : applications,
  };
}

function maximumApplications({ config, of }: Capacities, leaf: LeafQueue): number {
  if (leaf.maximumApplications !== undefined) return leaf.maximumApplications;
  const base = Math.min(config.maximumApplications, config.maximumApplicationsPerQueue ?? Infinity);
  const absolute = isAbsolute(leaf, config.legacyMode);
  if (config.maximumApplicationsPerQueue !== undefined && !absolute) return base;
  return Math.max(
    ...[...leaf.capacities.keys()].map((label) => Math.trunc(f32(f32(base) * of(leaf.path, label).share))),
  );
}
