import type { Tally } from "../tally.js";
import { trackDriver } from "./drivers.js";
import type { ApplicationRecord, Rank, Share, UserShare } from "./holders.js";

// Who is next is kept ready in rankings: applications within a user, users within a leaf, queues within a parent.
// A change touches one path from an application to the root, and nothing beside it.

/** Counts an amount as used by an application's user and queues. Follow it with `relist`. */
export function charge({ owner, share }: ApplicationRecord, size: Tally, times: number): void {
  owner.used.add(size, times);
  if (owner.listed) share.usedByActiveUsers.add(size, times);
  for (let each: Share | undefined = share; each; each = each.parent) each.used.add(size, times);
}

function rankOf({ share, running, reserved, asked, priority, sequence, rank, backlog }: ApplicationRecord): Rank {
  let usage = 0;
  if (share.ranksBy !== "age") {
    // Unlike a share of the partition, this needs no new ranking when a node joins.
    usage = running.memory + reserved.memory;
    if (share.ranksBy === "usage-by-size" && usage > 0) usage /= Math.log2(1 + running.memory + asked.memory);
  }
  const held = backlog && share.isShared ? running.memory + reserved.memory : 0;
  const isSame = usage === rank.usage && priority === rank.priority && held === rank.held;
  return isSame ? rank : { usage, priority, held, sequence };
}

/** Puts an application, and all above it, where their figures now place them. */
export function relist(application: ApplicationRecord, wanted = application.lines.size > 0): void {
  const { owner, share } = application;
  if (application.needs) trackDriver(application);
  const listed = wanted && application.isActive;
  const rank = rankOf(application);
  if (listed !== application.listed || rank !== application.rank) {
    if (application.listed) owner.waiting.delete(application);
    application.rank = rank;
    application.listed = listed;
    if (listed) owner.waiting.add(application);
    relistUser(owner);
  }
  for (let each: Share | undefined = share; each; each = each.parent) rerank(each);
}

function relistUser(user: UserShare): void {
  const { share } = user;
  const first = user.waiting.first;
  if (user.listed && first?.rank === user.rank) return;
  if (user.listed) share.activeUsers.delete(user);
  if (first) {
    user.rank = first.rank;
    share.activeUsers.add(user);
  }
  const change = Number(first !== undefined) - Number(user.listed);
  if (change === 0) return;
  user.listed = first !== undefined;
  share.usedByActiveUsers.add(user.used, change);
  share.activeWeight = share.activeUsers.isEmpty ? 0 : share.activeWeight + change * user.weight;
}

/** Places a queue among its siblings, by how much of its guarantee it uses. That also ends its being parked. */
export function rerank(share: Share): void {
  const { parent, guarantee } = share;
  share.parked = false;
  share.heldFor = undefined;
  if (!parent) return;
  const listed = !share.children.isEmpty || !share.activeUsers.isEmpty;
  const used = share.partition.weigh(share.used);
  const fill = guarantee > 0 ? used / guarantee : used;
  if (listed === share.listed && fill === share.fill) return;
  if (share.listed) parent.children.delete(share);
  share.listed = listed;
  share.fill = fill;
  if (!listed) return;
  share.tier = guarantee === 0 ? 2 : Number(fill >= 1);
  parent.children.add(share);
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
