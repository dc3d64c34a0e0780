import { formatResource } from "@heddle/resources";
import { fitsInTime } from "./allocation/placement.js";
import { Headroom, isWithinReach, limitsOf } from "./drivers/headroom.js";
import { driversOf } from "./model/drivers.js";
import {
  type ApplicationRecord,
  type Ask,
  isGrant,
  type Obstacle,
  type Partition,
  type Share,
} from "./model/holders.js";
import { exceedsQueueMasters, exceedsUserMasters, queueMasterLimit, userMasterLimit } from "./model/masters.js";
import { currentLimit, highestLimit, limitReached, slotsUnderCap } from "./model/user-limit.js";
import { perEvent } from "./per-event.js";
import type { Warning } from "./preemption/snapshot.js";
import { PREEMPTION, PREEMPTION_SWITCH, WARNING_TIME } from "./queues/settings.js";
import type { Relief } from "./sharing/recalls.js";
import { describeRelief, sharingRemedy } from "./sharing/remedies.js";
import type { State } from "./state.js";
import { NOTHING, type Tally } from "./tally.js";
import { amount, listed, withLabel } from "./wording.js";

const HOLDERS_NAMED = 3;

/** The limit that holds an application. `setting` is the property that would change it, without its prefix. */
export interface Wait {
  readonly limit:
    | "running-applications"
    | "reservation"
    | "masters"
    | "drivers"
    | "no-nodes"
    | "node-size"
    | "user-limit"
    | "queue-maximum"
    | "gang-ahead"
    | "locality"
    | "cluster-full";
  readonly setting?: string;
  /** One sentence, with who has the capacity and what to do. */
  readonly message: string;
}

export type Cause = Pick<Wait, "limit" | "setting">;

/** The tightest of the limits on what an application could hold of an idle cluster. */
export function ceilingOf({ share, owner, queue }: ApplicationRecord, size: Tally): Cause {
  const ceilings: [number, Cause][] = [
    [share.partition.slotsWhenEmpty(size, true), { limit: "cluster-full" }],
    ...share.lineage.map((each): [number, Cause] => [
      each.maximum?.slotsFor(size) ?? Infinity,
      { limit: "queue-maximum", setting: maximumOf(each) },
    ]),
    [slotsUnderCap(owner, size, NOTHING), { limit: "user-limit", setting: `${queue}.user-limit-factor` }],
  ];
  return ceilings.reduce((tightest, each) => (each[0] < tightest[0] ? each : tightest))[1];
}

/** Why the application's oldest request waits. It is worked out on demand, so that no event has to. */
export function explainWait(
  state: State,
  application: ApplicationRecord,
  warnings: readonly Warning[],
  relief: Relief | undefined,
) {
  if (application.waiting === 0) return undefined;
  const oldest = [...application.requests.values()].find((entry): entry is Ask => !isGrant(entry));
  const ask = application.lines.get("master")?.first ?? oldest;
  if (!ask) return undefined;
  state.queues.settle();
  const wait =
    beforeStarting(ask) ??
    forNodes(ask) ??
    (relief && { limit: "cluster-full" as const, ...describeRelief(relief) }) ??
    byDrivers(state, ask) ??
    byLimits(state, ask) ??
    forRoom(state, ask, warnings);
  const what = ask.count > 1 ? `a gang of ${ask.count} containers` : "a container";
  return { ...wait, message: `Waiting for ${what} of ${formatResource(ask.resource)}: ${wait.message}.` };
}

const raising = (limit: Wait["limit"], cause: string, setting: string): Wait => ({
  limit,
  setting,
  message: `${cause}; raising ${setting} would change that`,
});

function beforeStarting({ application }: Ask): Wait | undefined {
  const { gate, master, share, owner, queue } = application;
  const { partition } = share;
  if (master?.grant) return undefined;
  if (gate) {
    const [who, key] = gate.kind === "user" ? [`user "${gate.name}"`, `user.${gate.name}`] : [gate.name, gate.name];
    const cause = `${who} is at its limit of running applications, ${gate.limit()}`;
    return raising("running-applications", cause, `${key}.max-parallel-apps`);
  }
  if (!master || master.admitted || partition.nodeCount === 0) return undefined;
  const [whose, held, limit] =
    exceedsQueueMasters(application, master.size) || !exceedsUserMasters(application, master.size)
      ? [queue, share.masters, queueMasterLimit(application)]
      : [`user "${owner.name}" in ${queue}`, owner.masters, userMasterLimit(owner).resource];
  const cause = `the masters of ${whose} hold ${amount(held.resource, partition)} of ${amount(limit, partition)}`;
  return raising("masters", cause, `${queue}.maximum-am-resource-percent`);
}

function forNodes({ application, size, count }: Ask): Wait | undefined {
  const { partition } = application.share;
  const { label } = partition;
  if (partition.nodeCount === 0) {
    const command = `heddle worker${label && ` --labels ${label}`}`;
    return {
      limit: "no-nodes",
      message: `the cluster has no workers${withLabel(label)}; start one with \`${command}\``,
    };
  }
  const slots = partition.slotsWhenEmpty(size);
  if (slots === 0) return { limit: "node-size", message: "no running node is that large; start a larger worker" };
  if (slots >= count) return undefined;
  return { limit: "node-size", message: `the running nodes hold only ${slots}; start more workers` };
}

function byDrivers(state: State, ask: Ask): Wait | undefined {
  const { application } = ask;
  const { partition } = application.share;
  const isStalled = partition.drivers.stalled.has(application);
  if (!isStalled && !application.heldBack) return undefined;
  const { headroom, under } = startedDrivers(state, partition);
  const obstacle = application.heldBack ?? headroom.obstacleTo(application, ask);
  if (!obstacle || (isStalled && !isWithinReach(application, ask))) return undefined;
  const all = under.get(obstacle) ?? [];
  const count = all.length - Number(isStalled);
  const names = listed(
    all.slice(0, HOLDERS_NAMED + 1).filter((id) => id !== application.id),
    HOLDERS_NAMED,
    count,
  );
  const beside = names && ` beside the ${count > 1 ? "drivers" : "driver"} of ${names}`;
  const cause = application.heldBack
    ? `its driver would leave no room for executors${beside}, so it starts when a job ends`
    : `there is no room for it${beside}, so one job must end or give way`;
  if (obstacle === "nodes") return { limit: "drivers", message: `${cause}; more workers would change that` };
  const setting = "lineage" in obstacle ? maximumOf(obstacle) : `${application.queue}.user-limit-factor`;
  return raising("drivers", cause, setting);
}

const maximumOf = ({ queue, partition: { label } }: Share): string =>
  `${queue.path}.${label && `accessible-node-labels.${label}.`}maximum-capacity`;

function byLimits(state: State, ask: Ask): Wait | undefined {
  // A node was reserved only because the limits allowed it.
  if (ask.reservation) return undefined;
  const { application, size, count } = ask;
  const { share, owner, queue } = application;
  const { partition } = share;
  // A higher limit alone is no use while the nodes are full of what its queue could not take back.
  const raised = (limit: Wait["limit"], cause: string, setting: string): Wait => {
    if (partition.hasRoom(size) || share.guarantees(size, count)) return raising(limit, cause, setting);
    const remedy = sharingRemedy(state, application);
    const message = remedy?.message ?? `it takes both more workers and a higher ${setting}`;
    return { limit, setting: remedy?.setting ?? setting, message: `${cause}, and the nodes are full; ${message}` };
  };
  const keeping = share.lineage.find(({ heldFor }) => heldFor);
  const full = share.overMaximum(size, count) ?? keeping;
  const reached = slotsUnderCap(owner, size, owner.used) < count ? "cap" : limitReached(owner);
  if (reached && (reached === "cap" || !full)) {
    const limit = amount(reached === "cap" ? highestLimit(owner) : currentLimit(owner), partition);
    const cause = `user "${owner.name}" holds ${amount(owner.used.resource, partition)} in ${queue}`;
    if (reached === "cap") {
      return raised("user-limit", `${cause}, where one user's limit is ${limit}`, `${queue}.user-limit-factor`);
    }
    const others = listed([...share.users.keys()].filter((name) => name !== owner.name).sort(), HOLDERS_NAMED);
    const fair = `${cause}, above a fair share of ${limit}${others && ` beside ${others}`}`;
    return raising("user-limit", fair, `${queue}.minimum-user-limit-percent`);
  }
  if (!full) return undefined;
  const { path } = full.queue;
  const ahead = full.heldFor && full.heldFor.application !== application ? full.heldFor.application.id : undefined;
  const cause =
    `${path} holds ${amount(full.used.resource, partition)} of its maximum of ${amount(full.capacity.max, partition)}` +
    `, used by ${holders(state, application, full) || "this application"}${ahead ? `, and ${ahead} is next` : ""}`;
  return raised("queue-maximum", cause, maximumOf(full));
}

function forRoom(state: State, ask: Ask, warnings: readonly Warning[]): Wait {
  const { application, size, reservation } = ask;
  const { share, queue } = application;
  const { partition } = share;
  const { gang } = partition;
  if (gang && gang.application !== application && partition.hasRoom(size)) {
    const message = `free room is being kept for a gang of ${gang.count} containers of ${gang.application.id}`;
    return { limit: "gang-ahead", message: `${message}, which is ahead; more workers would let both start` };
  }
  if (state.timers.now < ask.localUntil && partition.hasRoom(size)) {
    const message = "its preferred hosts are full, and it takes any other once node-locality-delay has passed";
    return { limit: "locality", setting: "node-locality-delay", message };
  }
  const others = holders(state, application, share.lineage.at(-1) ?? share);
  if (!others || !fitsInTime(ask, [])) {
    const message = "this application already fills the nodes that it needs; ask for fewer, or start more workers";
    return { limit: "cluster-full", message };
  }
  const kept = reservation ? `${reservation.node.id} is reserved for it, but ` : gang === ask ? "it is next, but " : "";
  const keeper = [...partition.reservations.values()].find(({ first }) => first?.application !== application)?.first;
  const cause =
    `${kept}the room is held by ${others}` +
    (keeper?.reservation ? `, and ${keeper.reservation.node.id} is reserved for ${keeper.application.id}` : "");
  const used = amount(share.used.resource, partition);
  const standing = `${queue} has ${used} of its guarantee of ${amount(share.capacity.min, partition)}`;
  const wait = (remedy: string, setting?: string): Wait => ({
    limit: "cluster-full",
    ...(setting && { setting }),
    message: `${cause}; ${remedy}`,
  });

  const root = share.lineage.at(-1) ?? share;
  const borrowers = surveyOf(state, root).borrowers.filter((leaf) => leaf !== share);
  if (borrowers.length === 0 || !share.guarantees(size, reservation ? 0 : ask.count)) {
    const remedy = sharingRemedy(state, application);
    if (remedy) return wait(remedy.message, remedy.setting);
    const ahead = elderOf(application);
    if (ahead) {
      const setting = `${queue}.ordering-policy`;
      return wait(`${ahead.id} came first and is served first; set ${setting} to fair to have them share`, setting);
    }
    // A larger guarantee takes nothing back from the queue's own applications.
    if (root.used.memory === share.used.memory) return wait("wait for it, or start more workers");
    return wait(`${standing}, so it takes more workers or a higher ${queue}.capacity`, `${queue}.capacity`);
  }
  const { enabled, observeOnly } = state.queues.config.preemption;
  if (!enabled || observeOnly) {
    const setting = enabled ? `${PREEMPTION}observe_only` : PREEMPTION_SWITCH;
    return wait(`${standing}, but preemption is off: set ${setting} to ${!enabled}`, setting);
  }
  if (borrowers.every((leaf) => !leaf.settings.preemptable)) {
    const setting = `${borrowers[0]?.queue.path}.disable_preemption`;
    return wait(`${standing}, but ${setting} protects what was borrowed`, setting);
  }
  const { waitBeforeKillMs, naturalTerminationFactor, totalPerRound } = state.queues.config.preemption;
  // A job of executors can begin with one.
  const owed = application.backlog && application.containerCount === 0 ? 1 : application.waiting;
  const isInSteps = warnings.length > 0 && warnings.length < owed && share.guarantees(size, warnings.length + 1);
  if (isInSteps && Math.min(naturalTerminationFactor, totalPerRound) < 1) {
    const pace =
      PREEMPTION + (naturalTerminationFactor < 1 ? "natural_termination_factor" : "total_preemption_per_round");
    return wait(
      `${standing}, and preemption is taking back what was borrowed in steps; raising ${pace} would hasten that`,
      pace,
    );
  }
  const seconds = waitBeforeKillMs / 1000;
  const stage = warnings.length > 0 ? "is taking" : "can take";
  return wait(
    `${standing}, and preemption ${stage} back what was borrowed, after a warning of ${seconds} s`,
    WARNING_TIME,
  );
}

/** The application that takes whatever comes free in a leaf only for being older, though it holds more. */
function elderOf({
  share,
  priority,
  sequence,
  containerCount,
  backlog,
}: ApplicationRecord): ApplicationRecord | undefined {
  const next = share.ranksBy === "age" ? share.activeUsers.first?.waiting.first : undefined;
  if (!next || next.priority !== priority || (share.isShared && backlog && next.backlog)) return undefined;
  return next.sequence < sequence && next.containerCount > containerCount ? next : undefined;
}

/** Those that have applications. It looks only below `top`, since thousands of full leaves may each be asked about. */
function leavesUnder(state: State, top: Share): Share[] {
  const { settings } = top.queue;
  if (settings.kind === "leaf") return top.applications.size > 0 ? [top] : [];
  return settings.children.flatMap(({ path }) => {
    const share = state.queues.all.get(path)?.shares.get(top.partition.label);
    return share ? leavesUnder(state, share) : [];
  });
}

/** One more than are named, since the application that asks may be among them. */
interface Holders {
  readonly most: readonly { readonly application: ApplicationRecord; readonly weight: number }[];
  readonly count: number;
  /** Enough of the leaves above their guarantees to tell, without any one, the first and whether any can be preempted. */
  readonly borrowers: readonly Share[];
}

function holdersUnder(state: State, top: Share): Holders {
  const most: Holders["most"][number][] = [];
  let count = 0;
  const leaves = leavesUnder(state, top);
  for (const { applications } of leaves) {
    for (const application of applications) {
      if (application.containerCount === 0) continue;
      count++;
      const weight = top.partition.weigh(application.running);
      if (weight <= (most[HOLDERS_NAMED]?.weight ?? -Infinity)) continue;
      const place = most.findLastIndex((other) => other.weight >= weight) + 1;
      most.splice(place, 0, { application, weight });
      most.splice(HOLDERS_NAMED + 1);
    }
  }
  const above = leaves.filter((leaf) => top.partition.weigh(leaf.used) > leaf.guarantee);
  const preemptable = above.filter(({ settings }) => settings.preemptable);
  return { most, count, borrowers: [...above.slice(0, 2), ...preemptable.slice(0, 2)] };
}

const surveyOf = perEvent(holdersUnder);

/** The other applications that hold most under a queue. */
function holders(state: State, waiting: ApplicationRecord, top: Share): string {
  const { most, count } = surveyOf(state, top);
  const names = most
    .filter(({ application }) => application !== waiting)
    .map(({ application: { id, queue } }) => (queue === waiting.queue ? id : `${id} in ${queue}`));
  return listed(names, HOLDERS_NAMED, count - Math.sign(waiting.containerCount));
}

interface Drivers {
  readonly headroom: Headroom;
  /** The ids of their applications. */
  readonly under: ReadonlyMap<Obstacle, readonly string[]>;
}

const startedDrivers = perEvent((_, partition: Partition): Drivers => {
  const { started } = partition.drivers;
  const under = new Map<Obstacle, string[]>();
  for (const application of started) {
    for (const limit of ["nodes" as const, ...limitsOf(application)]) {
      if (!under.get(limit)?.push(application.id)) under.set(limit, [application.id]);
    }
  }
  return { headroom: new Headroom(partition, driversOf(started)), under };
});
