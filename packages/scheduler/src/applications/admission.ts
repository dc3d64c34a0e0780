import {
  type CapacityConfig,
  CapacityConfigError,
  hasAccess,
  type LeafQueue,
  placeApplication,
  type QueueLimits,
} from "@heddle/capacity-config";
import { amountOf, formatMemory, formatResource, type Resource } from "@heddle/resources";
import type { EventOf, Refusal } from "../events.js";
import { type Grant, type QueueRecord, Share, type UserShare } from "../model/holders.js";
import { highestLimit, slotsUnderCap } from "../model/user-limit.js";
import type { QueueTree } from "../queues/tree.js";
import { NOTHING, type Tally } from "../tally.js";
import { amount, listed, withLabel } from "../wording.js";

/** Whether a container or a node may have this size. */
export function isUsableResource(resource: Resource): boolean {
  for (const kind in resource) {
    const amount = resource[kind] ?? Number.NaN;
    if (!Number.isSafeInteger(amount) || amount < 0) return false;
  }
  return resource["memory-mb"] >= 1 && resource.vcores >= 1;
}

export const unusable = (resource: Resource): Refusal => ({
  code: "INVALID_REQUEST",
  message: `Cannot grant ${formatResource(resource)}. Ask for whole amounts, with at least 1Mi and 1 vcore.`,
});

/** A limit that follows from a share of nothing, as on a cluster without nodes, would shut the queue. */
export function applicationLimits(config: CapacityConfig, leaf: LeafQueue, limits: QueueLimits) {
  const { applications, userApplications } = limits;
  if (applications > 0 || leaf.maximumApplications !== undefined) {
    return { applications, userApplications: Math.max(1, userApplications) };
  }
  return { applications: config.maximumApplications, userApplications: config.maximumApplications };
}

/** The leaf and partition that take a new application. A dynamic leaf is created on the way. */
export function place(queues: QueueTree, submission: EventOf<"application-submitted">): Share | Refusal {
  const { user, groups = [], queue: asked, name } = submission;
  const placement = placeApplication(queues.config, { user, groups, queue: asked, name });
  if ("rejected" in placement) {
    const leaves = [...queues.config.queues.values()].filter(({ kind }) => kind === "leaf").map(({ path }) => path);
    return { code: "UNKNOWN_QUEUE", message: `${placement.rejected} Name a queue with --queue: ${listed(leaves, 8)}.` };
  }
  const path = placement.queue;
  try {
    if (placement.create) queues.setDynamicLeaves([...queues.dynamicLeaves, path]);
  } catch (error) {
    if (error instanceof CapacityConfigError) return { code: "UNKNOWN_QUEUE", message: error.message };
    throw error;
  }
  const queue = queues.all.get(path);
  if (!queue) throw new TypeError(`${path} was placed, but has no record.`);
  const remedy = `Use another queue, or add the user to ${path}.acl_submit_applications.`;
  const share: Share | Refusal =
    submission.skipsAcls || hasAccess(queues.config, path, "submit", { user, groups })
      ? shareFor(queues, queue, submission)
      : { code: "QUEUE_ACCESS_DENIED", message: `User "${user}" may not submit to ${path}. ${remedy}` };
  if (placement.create && !(share instanceof Share)) {
    queues.setDynamicLeaves(queues.dynamicLeaves.filter((leaf) => leaf !== path));
  }
  return share;
}

/** A leaf's share for one more application, if it takes one. One that moves is `counted` in the cluster already. */
export function shareFor(
  queues: QueueTree,
  queue: QueueRecord,
  { user, label: asked }: { readonly user: string; readonly label?: string | undefined },
  counted?: "counted",
): Share | Refusal {
  const refuse = (code: Refusal["code"], message: string): Refusal => ({ code, message });
  const { config } = queues;
  const { path } = queue;
  const stopped = queue.lineage.findLast((q) => queues.stopped.has(q.path) || q.settings.state === "STOPPED");
  if (stopped) {
    const remedy = `Use another queue, or set ${stopped.path}.state to RUNNING.`;
    return refuse("QUEUE_STOPPED", `${path} is stopped, and takes no new applications. ${remedy}`);
  }
  const { defaultLabel, accessibleLabels } = queue.settings;
  const label = asked ?? defaultLabel;
  if (label !== "" && accessibleLabels !== "*" && !accessibleLabels.has(label)) {
    const remedy = `Use another queue, or add the label to ${path}.accessible-node-labels.`;
    return refuse("LABEL_NOT_ACCESSIBLE", `${path} may not use nodes labelled "${label}". ${remedy}`);
  }

  const share = queues.share(queue, queues.partition(label));
  const limits = applicationLimits(config, share.settings, share.limits);
  const own = [...queue.shares.values()].reduce((sum, { users }) => sum + (users.get(user)?.applications ?? 0), 0);
  const counts = [
    ["The cluster", queues.all.get("root")?.applications ?? 0, config.maximumApplications, "maximum-applications"],
    [path, queue.applications, limits.applications, `${path}.maximum-applications`],
    [`In ${path}, user "${user}"`, own, limits.userApplications, `${path}.user-limit-factor`],
  ] as const;
  for (const [who, count, limit, setting] of counts.slice(counted ? 1 : 0)) {
    if (count < limit) continue;
    const message = `${who} is at its limit of applications, ${limit}. Wait for one to end, or raise ${setting}.`;
    return refuse("TOO_MANY_APPLICATIONS", message);
  }
  return share;
}

/** The leaf that took an application before a restart. Whether it would take it now is not asked. */
export function placeAgain(
  queues: QueueTree,
  { queue: path, label }: EventOf<"application-submitted">,
): Share | Refusal {
  try {
    if (!queues.all.has(path)) queues.setDynamicLeaves([...queues.dynamicLeaves, path]);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
  }
  const queue = queues.all.get(path);
  if (queue?.settings.kind === "leaf")
    return queues.share(queue, queues.partition(label ?? queue.settings.defaultLabel));
  const message = `The manager was restarted with queues in which ${path} is not a leaf. Submit it again to one that is.`;
  return { code: "UNKNOWN_QUEUE", message };
}

/**
 * Why `count` containers of this size cannot be had at once, however long they wait. They may wait for nodes if there are
 * none, or if the cluster `hadRoom`: a worker that is being replaced must not fail the jobs that it leaves short.
 */
export function refuseSize(user: UserShare, size: Tally, count: number, hadRoom = false): Refusal | undefined {
  const { share } = user;
  const { queue, partition } = share;
  if (hadRoom && !queue.largestContainer) return undefined;
  const refuse = (cause: string): Refusal => {
    const each = formatResource(size.resource);
    return count === 1
      ? { code: "REQUEST_TOO_LARGE", message: `A container of ${each} can never fit: ${cause}` }
      : { code: "GANG_TOO_LARGE", message: `A gang of ${count} containers of ${each} can never fit: ${cause}` };
  };
  for (const [kind, most] of queue.largestContainer ?? []) {
    if (amountOf(size.resource, kind) <= most) continue;
    const limit = kind === "memory-mb" ? formatMemory(most) : `${most} ${kind}`;
    return refuse(`${queue.path} allows ${limit} in one container. Ask for less, or raise its maximum-allocation.`);
  }
  if (hadRoom || partition.nodeCount === 0) return undefined;

  const slots = partition.slotsWhenEmpty(size);
  const nodes = `the nodes${withLabel(partition.label)}`;
  const lacking = slots === 0 && [...(size.extra?.keys() ?? [])].find((kind) => !partition.total.extra?.get(kind));
  if (lacking) {
    const offered = [...(partition.total.extra ?? [])].flatMap(([kind, count]) => (count > 0 ? kind : []));
    const others = offered.length > 0 ? `, only ${listed(offered, 5)}` : "";
    const remedy = `Start a worker with --resources ${lacking}=N, or give the --label of those that have it.`;
    return refuse(`none of ${nodes} offers ${lacking}${others}. ${remedy}`);
  }
  if (slots === 0) {
    const shapes = [...partition.shapes.values()].sort((a, b) => b.size.memory - a.size.memory);
    const sizes = shapes.slice(0, 3).map((shape) => formatResource(shape.size.resource));
    const rest = shapes.length > 3 ? " or less memory" : "";
    return refuse(`${nodes} have ${sizes.join(" or ")}${rest}. Ask for less, or start a larger worker.`);
  }
  if (slots < count) return refuse(`${nodes} hold ${slots} when empty. Ask for fewer, or start more workers.`);
  for (const { maximum, capacity, queue } of share.lineage) {
    if (!maximum || maximum.slotsFor(size) >= count) continue;
    const remedy = `Ask for less, or raise ${queue.path}.maximum-capacity.`;
    return refuse(`${queue.path} may hold ${amount(capacity.max, partition)}${withLabel(partition.label)}. ${remedy}`);
  }
  if (count === 1 || slotsUnderCap(user, size, NOTHING) >= count) return undefined;
  const remedy = `Ask for fewer, or raise ${queue.path}.user-limit-factor.`;
  return refuse(`one user of ${queue.path} may hold ${amount(highestLimit(user), partition)}. ${remedy}`);
}

/** How many containers of this size the user could get on an idle cluster, with vcores for each, `beside` one. */
export function obtainable(user: UserShare, size: Tally, beside?: Grant): number {
  const { lineage, partition } = user.share;
  const taken = beside?.size ?? NOTHING;
  const displaced = beside ? beside.node.size.slotsFor(size) - beside.node.size.slotsFor(size, taken) : 0;
  return Math.min(
    partition.slotsWhenEmpty(size, true) - displaced,
    slotsUnderCap(user, size, taken),
    ...lineage.map(({ maximum }) => maximum?.slotsFor(size, taken) ?? Infinity),
  );
}
