import { userLimit } from "@heddle/capacity-config";
import { mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import { Tally } from "../tally.js";
import { heldByStalled } from "./drivers.js";
import type { Share, UserBounds, UserShare } from "./holders.js";

/** The user's limit under the leaf's present load. */
export function currentLimit({ share, weight }: UserShare): Resource {
  const load = {
    used: share.used.resource,
    usedByActiveUsers: share.usedByActiveUsers.resource,
    activeWeight: share.activeWeight || weight,
    weight,
  };
  return userLimit(share.capacities, share.queue.path, load, share.partition.label);
}

/** The limit of a user who has the leaf to themselves and has filled it. */
export function highestLimit({ share, weight }: UserShare): Resource {
  const used = mapResource(share.partition.total.resource, (amount) => 2 * amount);
  const load = { used, usedByActiveUsers: used, activeWeight: 1, weight };
  return userLimit(share.capacities, share.queue.path, load, share.partition.label);
}

/** Whether anything but the queue's maximum caps the user. */
const isCapped = ({ settings, guarantee }: Share, weight: number): boolean =>
  weight < 1 || (settings.userLimitFactor !== Infinity && guarantee > 0);

function boundsOf(user: UserShare): UserBounds {
  if (user.bounds.capacities !== user.share.capacities) Object.assign(user.bounds, boundsByWeight(user));
  return user.bounds;
}

function boundsByWeight(user: UserShare): UserBounds {
  const { share, weight } = user;
  const known = share.userBounds.get(weight);
  if (known) return known;
  const weigh = (resource: Resource) => share.partition.weigh(Tally.of(resource));
  const most = isCapped(share, weight) ? weigh(highestLimit(user)) : Infinity;
  const idle = { used: NO_RESOURCE, usedByActiveUsers: NO_RESOURCE, activeWeight: Infinity, weight };
  // At 100%, a user's fair share is never less than the whole queue holds.
  const least =
    share.settings.minimumUserLimitPercent >= 100 && weight >= 1
      ? most
      : weigh(userLimit(share.capacities, share.queue.path, idle, share.partition.label));
  const bounds = { least, most, capacities: share.capacities };
  share.userBounds.set(weight, bounds);
  return bounds;
}

/** Which limit, if any, the user is already above. As in YARN, the container that crosses a limit is granted. */
export function limitReached(user: UserShare): "cap" | "fair-share" | undefined {
  const { partition } = user.share;
  const held = partition.weigh(user.used);
  const { least, most } = boundsOf(user);
  if (held <= least) return undefined;
  if (held > most) return "cap";
  if (held <= partition.weigh(Tally.of(currentLimit(user)))) return undefined;
  // Drivers give nothing back until they have had executors.
  return heldByStalled(partition, ({ owner }) => owner === user).memory < user.used.memory ? "fair-share" : undefined;
}

/** How many of `size` the user's cap allows beside `held`. */
export function slotsUnderCap(user: UserShare, size: Tally, held: Tally): number {
  const { partition } = user.share;
  const left = boundsOf(user).most - partition.weigh(held);
  // The shares are quotients, so an exact multiple can come out a hair short.
  return left < 0 ? 0 : Math.floor(left / partition.weigh(size) + 1e-9) + 1;
}

/** Whether the user's limit can ever be lower than the queue's maximum. */
export const hasLimit = (user: UserShare): boolean => boundsOf(user).least !== Infinity;
