import { NO_RESOURCE } from "@heddle/resources";
import {
  type ApplicationRecord,
  type Ask,
  byRank,
  type Grant,
  type Partition,
  type QueueRecord,
  type Share,
  type UserShare,
} from "../model/holders.js";
import { currentLimit, hasLimit, limitReached } from "../model/user-limit.js";
import type {
  ApplicationSnapshot,
  ContainerSnapshot,
  PreemptionSnapshot,
  QueueShare,
  QueueSnapshot,
  Warning,
} from "../preemption/snapshot.js";
import { preemptsForReservations } from "../queues/settings.js";
import type { State } from "../state.js";
import { NOTHING, Tally } from "../tally.js";
import { type Focus, focusOf, newestOwed } from "./focus.js";

export const reservationId = ({ sequence }: Ask): string => `reservation ${sequence}`;

/** What a round may take in one partition. */
interface Reach {
  readonly focus: Focus;
  readonly masters: boolean;
  /** See `newestOwed`. */
  readonly owed: number;
}

/** The live cluster as the preemption policy reads it. */
export function takeSnapshot(
  state: State,
  root: QueueRecord,
  warnings: readonly Warning[],
  spared: ReadonlySet<Grant>,
  takesMasters: boolean,
): PreemptionSnapshot {
  const { config } = state.queues;
  const partitions = [...state.queues.partitions.values()].filter(({ nodeCount }) => nodeCount > 0);
  const reachIn = (partition: Partition): Reach => {
    const owed = newestOwed(state, partition);
    return { focus: sparing(spared, focusOf(state, partition)), masters: takesMasters && owed > 0, owed };
  };
  return {
    now: state.timers.now,
    settings: {
      ...config.preemption,
      totalPerRound: budget(state, partitions),
      forReservedContainers:
        preemptsForReservations(config) && partitions.some(({ reservations }) => reservations.size > 0),
    },
    calculator: config.calculator.name,
    minimumAllocation: config.minimumAllocation,
    partitions: partitions.map(({ label, total }) => ({ name: label, total: total.resource, exclusive: true })),
    root: queueSnapshot(state, root, new Map(partitions.map((partition) => [partition, reachIn(partition)]))),
    get nodes() {
      return [...state.nodes.values()].map(({ id, label, capacity, available, reservedFor }) => ({
        id,
        partition: label,
        total: capacity,
        available,
        reservation: reservedFor && reservationId(reservedFor),
      }));
    },
    warnings,
  };
}

const sparing = (spared: ReadonlySet<Grant>, focus: Focus): Focus =>
  spared.size === 0 ? focus : (grant) => !spared.has(grant) && (focus?.(grant) ?? true);

/** A round may always take one node's worth. On a small cluster YARN's tenth is less than any container. */
function budget({ queues }: State, partitions: readonly Partition[]): number {
  const { totalPerRound } = queues.config.preemption;
  if (totalPerRound <= 0) return 0;
  const whole = partitions.reduce((sum, { total }) => sum.add(total), new Tally());
  let part = totalPerRound;
  for (const { size } of partitions.flatMap(({ shapes }) => [...shapes.values()])) {
    const extra = [...(size.extra ?? [])].map(([kind, count]) => count / (whole.extra?.get(kind) ?? 1));
    // The policy rounds this to 32 bits, and its product down.
    part = Math.max(part, 1.000001 * Math.max(size.memory / whole.memory, size.vcores / whole.vcores, ...extra));
  }
  return Math.min(1, part);
}

function queueSnapshot(state: State, queue: QueueRecord, partitions: ReadonlyMap<Partition, Reach>): QueueSnapshot {
  const { settings, path } = queue;
  const { priority } = settings;
  const shares = [...partitions.keys()].map((partition) => shareSnapshot(state, queue, partition));
  if (settings.kind === "parent") {
    const children = settings.children
      .flatMap((child) => state.queues.all.get(child.path) ?? [])
      .map((child) => queueSnapshot(state, child, partitions));
    return { kind: "parent", path, priority, shares, ordering: settings.ordering, children };
  }
  const live = [...queue.shares.values()];
  return {
    kind: "leaf",
    path,
    priority,
    shares,
    // Others then give up all that is wanted, rather than only their part of it.
    preemptable:
      settings.preemptable && !live.some((share) => holdsOnlySparedMasters(share, partitions.get(share.partition))),
    intraQueuePreemptable: settings.intraQueuePreemptable,
    ordering: settings.ordering === "fair" ? "fair" : "fifo",
    masterFraction: settings.capacities.get("")?.masterFraction ?? 0,
    get applications() {
      return live
        .flatMap(({ applications }) => [...applications])
        .filter(({ isActive, containerCount }) => isActive || containerCount > 0)
        .sort(byRank)
        .map((application) => applicationSnapshot(application, partitions.get(application.share.partition)));
    },
    get userLimits() {
      return live.flatMap(({ users, partition }) =>
        [...users.values()].map((user) => ({ user: user.name, partition: partition.label, limit: currentLimit(user) })),
      );
    },
  };
}

function holdsOnlySparedMasters({ applications, reserved, used }: Share, reach: Reach | undefined): boolean {
  if (reach?.masters || used.memory === 0 || reserved.memory > 0) return false;
  for (const { containerCount, master } of applications) if (containerCount > (master?.grant ? 1 : 0)) return false;
  return true;
}

function shareSnapshot({ queues }: State, queue: QueueRecord, partition: Partition): QueueShare {
  const share = queue.shares.get(partition.label);
  const capacity = share?.capacity ?? queues.capacityOf(queue, partition);
  const reserved = share?.reserved ?? NOTHING;
  const net = share && queue.settings.kind === "leaf" ? grantable(share) : NOTHING;
  return {
    partition: partition.label,
    guaranteed: capacity.min,
    maximum: capacity.max,
    absoluteCapacity: capacity.share,
    absoluteMaximum: capacity.maxShare,
    used: share?.used.resource ?? NO_RESOURCE,
    usedCapacity: share?.guarantee ? partition.weigh(share.used) / share.guarantee : 0,
    reserved: reserved.resource,
    pending: new Tally().add(net).add(reserved).resource,
    netPending: net.resource,
  };
}

/** What a leaf has in line and could be given if there were room. Preempting for anything more would be in vain. */
function grantable(share: Share): Tally {
  const sum = new Tally();
  share.activeUsers.find((user) => {
    if (!limitReached(user)) sum.add(grantableTo(user));
    return undefined;
  });
  return sum;
}

function grantableTo(user: UserShare): Tally {
  const { partition, maximum, used } = user.share;
  const sum = new Tally();
  user.waiting.find(({ asked, reserved, lines }) => {
    const possible = lines.values().some(({ first }) => {
      if (!first || partition.slotsWhenEmpty(first.size) < first.count) return false;
      return !maximum || maximum.slotsFor(first.size, used) >= first.count;
    });
    if (possible) sum.add(asked).add(reserved, -1);
    return undefined;
  });
  if (!hasLimit(user)) return sum;
  const left = Tally.of(currentLimit(user)).add(user.used, -1);
  sum.memory = Math.max(0, Math.min(sum.memory, left.memory));
  if (partition.dominant) sum.vcores = Math.max(0, Math.min(sum.vcores, left.vcores));
  return sum;
}

function applicationSnapshot(application: ApplicationRecord, reach: Reach | undefined): ApplicationSnapshot {
  const focus = reach?.focus;
  const { id, sequence, user, priority, running, reserved, asked } = application;
  const partition = application.share.partition.label;
  const held = application.grants;
  const gangs = new Set(focus && held.filter(focus).flatMap(({ gang }) => gang ?? []));
  const oldest = held.find(({ container, dying }) => container.role !== "master" && !dying);
  // A driver's last executor goes only for a guarantee, and once for each request: a second time would do no more good.
  const keepsOne = application.master !== undefined && application.yieldedAt >= (reach?.owed ?? 0);
  const isSpared = (grant: Grant) =>
    grant.container.role === "master"
      ? !reach?.masters
      : keepsOne && (grant.gang ?? grant) === (oldest?.gang ?? oldest);
  const containers = held
    .filter((grant) => !focus || grant.dying || focus(grant) || gangs.has(grant.gang ?? ""))
    .map((grant): ContainerSnapshot => {
      const {
        container: { id, nodeId, resource, role, startedAt },
        dying,
        gang,
      } = grant;
      return {
        id,
        nodeId,
        partition,
        resource,
        priority: 0,
        master: role === "master",
        state: dying ? "killable" : "running",
        createdAt: startedAt,
        gang,
        spared: isSpared(grant),
      };
    });
  const master = held.find(({ container }) => container.role === "master")?.container.resource ?? NO_RESOURCE;
  for (const ask of application.reserving) {
    if (!ask.reservation) continue;
    containers.push({
      id: reservationId(ask),
      nodeId: ask.reservation.node.id,
      partition,
      resource: ask.resource,
      priority: 0,
      master: false,
      state: "reserved",
      createdAt: ask.reservation.since,
    });
  }
  const used = new Tally().add(running).add(reserved).resource;
  return { id, sequence, user, priority, usage: [{ partition, used, pending: asked.resource, master }], containers };
}
