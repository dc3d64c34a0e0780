import type { Tally } from "../tally.js";
import { trackDriver } from "./drivers.js";
import { type ApplicationRecord, byRank, type Share, type UserShare } from "./holders.js";

// Who is next is kept ready in rankings: applications within a user, users within a leaf, queues within a parent.
// A change touches one path from an application to the root, and nothing beside it.

/** Counts an amount as used by an application's user and queues. Follow it with `relist`. */
export function charge({ owner, share }: ApplicationRecord, size: Tally, times: number): void {
  owner.used.add(size, times);
  if (owner.listed) share.usedByActiveUsers.add(size, times);
  for (let each: Share | undefined = share; each; each = each.parent) each.used.add(size, times);
}

function usageOf({ share, running, reserved, asked }: ApplicationRecord): number {
  if (share.ranksBy === "age") return 0;
  // Unlike a share of the partition, this needs no new ranking when a node joins.
  const usage = running.memory + reserved.memory;
  return share.ranksBy === "usage-by-size" && usage > 0 ? usage / Math.log2(1 + running.memory + asked.memory) : usage;
}

const heldBy = ({ backlog, share, running, reserved }: ApplicationRecord): number =>
  backlog && share.isShared ? running.memory + reserved.memory : 0;

function updateRank(application: ApplicationRecord): void {
  application.rankedUsage = usageOf(application);
  application.rankedPriority = application.priority;
  application.rankedHeld = heldBy(application);
}

/** Puts an application, and all above it, where their figures now place them. */
export function relist(application: ApplicationRecord, wanted = application.lines.size > 0): void {
  const { owner, share, priority, rankedUsage, rankedPriority, rankedHeld } = application;
  if (application.needs) trackDriver(application);
  const listed = wanted && application.isActive;
  const isSame =
    usageOf(application) === rankedUsage && priority === rankedPriority && heldBy(application) === rankedHeld;
  if (listed !== application.listed || !isSame) {
    owner.waiting.revise(application, application.listed, listed, updateRank);
    application.listed = listed;
    relistUser(owner);
  }
  for (let each: Share | undefined = share; each; each = each.parent) rerank(each);
}

function copyRank(user: UserShare): void {
  const { first } = user.waiting;
  if (!first) return;
  user.rankedUsage = first.rankedUsage;
  user.rankedPriority = first.rankedPriority;
  user.rankedHeld = first.rankedHeld;
  user.sequence = first.sequence;
}

function relistUser(user: UserShare): void {
  const { share } = user;
  const first = user.waiting.first;
  if (user.listed && first && byRank(first, user) === 0) return;
  share.activeUsers.revise(user, user.listed, first !== undefined, copyRank);
  const change = Number(first !== undefined) - Number(user.listed);
  if (change === 0) return;
  user.listed = first !== undefined;
  share.usedByActiveUsers.add(user.used, change);
  share.activeWeight = share.activeUsers.isEmpty ? 0 : share.activeWeight + change * user.weight;
}

function fillOf({ partition, used, guarantee }: Share): number {
  return guarantee > 0 ? partition.weigh(used) / guarantee : partition.weigh(used);
}

function updateFill(share: Share): void {
  share.fill = fillOf(share);
  share.tier = share.guarantee === 0 ? 2 : Number(share.fill >= 1);
}

/** Places a queue among its siblings, by how much of its guarantee it uses. That also ends its being parked. */
export function rerank(share: Share): void {
  const { parent } = share;
  share.parked = false;
  share.heldFor = undefined;
  if (!parent) return;
  const listed = !share.children.isEmpty || !share.activeUsers.isEmpty;
  if (listed === share.listed && fillOf(share) === share.fill) return;
  parent.children.revise(share, share.listed, listed, updateFill);
  share.listed = listed;
}

/** Leaves a queue out of searches, along with any ancestors that then have nothing to ask for. */
export function park(share: Share): void {
  share.parked = true;
  for (const each of share.lineage) {
    if (each !== share && !each.children.isEmpty) return;
    if (each.listed) each.parent?.children.delete(each);
    each.listed = false;
  }
}
