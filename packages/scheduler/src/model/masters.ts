import { amountOf, mapResource, type Resource } from "@heddle/resources";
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

/** YARN gives masters their part of what other queues leave free now, or of the guarantee if that is more. */
function limitUnderLoad(share: Share): Resource {
  const { lineage, partition, capacity, settings, capacities, limits } = share;
  const fraction = Math.fround(settings.capacities.get(partition.label)?.masterFraction ?? 0);
  return mapResource(limits.masters, (most, kind) => {
    const of = (resource: Resource) => amountOf(resource, kind);
    const free = lineage.reduce(
      (least, each) => Math.min(least, of(each.capacity.max) - of(each.used.resource)),
      Infinity,
    );
    const step = of(capacities.config.minimumAllocation) || 1;
    const usable = Math.max(of(capacity.min), of(share.used.resource) + free);
    return Math.min(most, Math.ceil(Math.round(usable * fraction) / step) * step);
  });
}

/** What all the masters of an application's leaf may hold. For Heddle's own drivers, it is that of an idle cluster. */
export const queueMasterLimit = ({ share, isYarnMaster }: ApplicationRecord): Resource =>
  isYarnMaster ? limitUnderLoad(share) : share.limits.masters;

export const exceedsUserMasters = ({ share, owner }: ApplicationRecord, size: Tally): boolean =>
  exceeds(share, owner.masters, size, userMasterLimit(owner));

export const exceedsQueueMasters = (application: ApplicationRecord, size: Tally): boolean =>
  exceeds(application.share, application.share.masters, size, Tally.of(queueMasterLimit(application)));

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
  // Its limit may have grown since those before it were last looked at.
  if (application.isYarnMaster) admitMasters(share);
  else if (mayStart(application)) admit(application);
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
  for (let first = share.waitingMasters.first; first; first = share.waitingMasters.first) {
    if (!share.smallestMaster || exceedsQueueMasters(first, share.smallestMaster)) return;
    const next = share.waitingMasters.find((application) => (mayStart(application) ? application : undefined));
    if (!next) return;
    admit(next);
  }
}

function mayStart(application: ApplicationRecord): boolean {
  const size = application.master?.size;
  return size !== undefined && !exceedsQueueMasters(application, size) && !exceedsUserMasters(application, size);
}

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
