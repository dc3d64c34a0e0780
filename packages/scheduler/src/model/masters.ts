import { mapResource } from "@heddle/resources";
import { Tally } from "../tally.js";
import type { ApplicationRecord, Share, UserShare } from "./holders.js";
import { relist } from "./standing.js";

/** One user's part of the leaf's allowance for masters, which shrinks as other users arrive. */
export function userMasterLimit({ share, weight }: UserShare): Tally {
  const part = Math.max(share.settings.minimumUserLimitPercent / 100, 1 / share.users.size) * weight;
  return Tally.of(mapResource(share.limits.userMasters, (amount) => Math.ceil(amount * Math.min(1, part))));
}

function exceeds({ partition }: Share, held: Tally, size: Tally, limit: Tally): boolean {
  // The first master always starts, or a small queue could run nothing.
  return held.memory > 0 && partition.weigh(held, size, 1) > partition.weigh(limit);
}

export const exceedsQueueMasters = (share: Share, size: Tally): boolean =>
  exceeds(share, share.masters, size, Tally.of(share.limits.masters));

/** Puts an application whose master has been asked for in line, once no other limit holds it. */
export function awaitMaster(application: ApplicationRecord): void {
  const { share, master, gate } = application;
  if (!master || gate) return;
  if (application.isCommand) {
    admit(application);
    return;
  }
  share.waitingMasters.add(application);
  const { smallestMaster, partition } = share;
  if (!smallestMaster || partition.weigh(master.size) < partition.weigh(smallestMaster)) {
    share.smallestMaster = master.size;
  }
  if (mayStart(application)) admit(application);
}

export function dropMaster(application: ApplicationRecord): void {
  const { share, master } = application;
  if (!master) return;
  application.master = undefined;
  if (master.admitted) countMaster(application, master.size, -1);
  else share.waitingMasters.delete(application);
  relist(application);
  admitMasters(share);
}

/** Lets in, in order, every master that the limits allow. One that is too large does not hold up the next. */
export function admitMasters(share: Share): void {
  while (!share.waitingMasters.isEmpty && share.smallestMaster && !exceedsQueueMasters(share, share.smallestMaster)) {
    const next = share.waitingMasters.find((application) => (mayStart(application) ? application : undefined));
    if (!next) return;
    admit(next);
  }
}

const mayStart = ({ share, owner, master }: ApplicationRecord): boolean =>
  master !== undefined &&
  !exceedsQueueMasters(share, master.size) &&
  !exceeds(share, owner.masters, master.size, userMasterLimit(owner));

export function admit(application: ApplicationRecord): void {
  const { share, master } = application;
  if (!master) return;
  share.waitingMasters.delete(application);
  master.admitted = true;
  // One that was moved, or found on a node after a restart, runs already.
  master.grant ??= application.grants.find(({ container }) => container.role === "master");
  countMaster(application, master.size, 1);
  relist(application);
}

function countMaster({ share, owner, isCommand }: ApplicationRecord, size: Tally, sign: 1 | -1): void {
  for (const tally of isCommand ? [share.commands] : [share.masters, owner.masters]) tally.add(size, sign);
}
