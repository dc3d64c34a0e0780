import { addResources, type Resource, subtractResources } from "@heddle/resources";
import { isNothing } from "./arithmetic.js";
import type { Leaf, Share } from "./queues.js";
import type { Round } from "./round.js";
import type { ApplicationSnapshot, PreemptionReason } from "./snapshot.js";

/** One user of a leaf, in one partition. */
interface User {
  readonly limit: Resource;
  used: Resource;
  masters: Resource;
  /** What earlier selectors already take from the user. */
  picked: Resource;
  granted: Resource;
  /** Whether what it holds beyond its limit has been claimed. */
  drained: boolean;
}

/** One application among the others of its leaf, in one partition. */
export interface Standing {
  readonly application: ApplicationSnapshot;
  readonly user: User;
  readonly used: Resource;
  readonly pending: Resource;
  readonly master: Resource;
  picked: Resource;
  ideal: Resource;
  needs: Resource;
  /** The most that it could give up, and what others have a claim to. */
  spare: Resource;
  gives: Resource;
  reason: PreemptionReason | undefined;
}

/** The applications of a leaf that owe others something, least deserving first. */
export function giversIn(round: Round, leaf: Leaf, share: Share): Standing[] {
  const asks = ({ usage }: ApplicationSnapshot) => usage.some(({ pending }) => !isNothing(pending));
  if (leaf.applications.length < 2 || !leaf.applications.some(asks)) return [];
  const here = leaf.userLimits.filter(({ partition }) => partition === share.partition);
  const limits = new Map(here.map(({ user, limit }) => [user, limit]));
  const { zero, total } = round.math;
  const users = new Map<string, User>();
  const standings = leaf.applications.map((application): Standing => {
    const usage = application.usage.find(({ partition }) => partition === share.partition);
    const { used = zero, pending = zero, master = zero } = usage ?? {};
    const limit = limits.get(application.user) ?? total;
    const user = users.get(application.user) ?? {
      limit,
      used: zero,
      masters: zero,
      picked: zero,
      granted: zero,
      drained: false,
    };
    users.set(application.user, user);
    user.used = addResources(user.used, used);
    user.masters = addResources(user.masters, master);
    const unset = { picked: zero, ideal: zero, needs: zero, spare: zero, gives: zero, reason: undefined };
    return { application, user, used, pending, master, ...unset };
  });

  const fair = leaf.queue.ordering === "fair" && round.settings.intraQueue.order === "userlimit_first";
  const ranked = standings.sort(fair ? byUsage(round, users) : byPriority);
  setIdeals(round, share, ranked);
  const reversed = ranked.toReversed();
  setSpares(round, share, reversed);
  settleClaims(round, ranked, reversed);
  return reversed.filter(({ gives }) => !isNothing(gives));
}

const byPriority = ({ application: a }: Standing, { application: b }: Standing): number =>
  b.priority - a.priority || a.sequence - b.sequence;

function byUsage({ math }: Round, users: ReadonlyMap<string, User>): (a: Standing, b: Standing) => number {
  const net = (user: User) => subtractResources(user.used, user.masters);
  const lightestFirst = [...users.values()].sort((a, b) => math.compare(net(a), net(b)));
  const ranks = new Map<User, number>();
  for (const [index, user] of lightestFirst.entries()) {
    const previous = lightestFirst[index - 1];
    const tied = previous && math.compare(net(previous), net(user)) === 0;
    ranks.set(user, tied ? (ranks.get(previous) ?? index) : index);
  }
  const memory = ({ application }: Standing) => application.usage.reduce((sum, { used }) => sum + used["memory-mb"], 0);
  return (a, b) =>
    (a.user === b.user ? memory(a) - memory(b) : (ranks.get(a.user) ?? 0) - (ranks.get(b.user) ?? 0)) ||
    a.application.sequence - b.application.sequence;
}

/** Hands out what the leaf will still hold, to the most deserving first, each user up to the limit. */
function setIdeals(round: Round, share: Share, ranked: readonly Standing[]): void {
  const { math, settings, chosen } = round;
  let pool = ranked.reduce(
    (left, { master }) => subtractResources(left, master),
    subtractResources(share.used, share.target),
  );
  for (const standing of ranked) {
    if (!math.positive(pool) || (settings.intraQueue.conservativeDrf && !math.hasEvery(pool))) return;
    const { application, user } = standing;
    standing.picked = application.containers
      .filter(({ id, partition }) => partition === share.partition && chosen.has(id))
      .reduce((sum, { resource }) => addResources(sum, resource), math.zero);
    user.picked = addResources(user.picked, standing.picked);
    const limit = subtractResources(user.limit, user.masters);
    if (!math.greater(limit, user.granted)) continue;
    const held = subtractResources(subtractResources(standing.used, standing.master), standing.picked);
    const allowed = math.min(addResources(held, standing.pending), subtractResources(limit, user.granted));
    standing.ideal = math.min(pool, allowed);
    user.granted = addResources(user.granted, standing.ideal);
    pool = math.reduce(pool, standing.ideal);
    if (math.greater(standing.ideal, held)) standing.needs = subtractResources(standing.ideal, held);
  }
}

function setSpares(round: Round, share: Share, leastDeservingFirst: readonly Standing[]): void {
  const { math, snapshot } = round;
  const { maxAllowableLimit, order } = round.settings.intraQueue;
  const most = math.times(share.guaranteed, Math.fround(maxAllowableLimit));
  let cap = math.min(
    math.greater(most, share.target) ? subtractResources(most, share.target) : math.zero,
    round.budget,
  );
  for (const standing of leastDeservingFirst) {
    if (!math.positive(cap)) return;
    if (!math.positive(standing.used)) continue;
    let surplus = subtractResources(standing.used, standing.ideal);
    surplus = math.reduce(math.reduce(surplus, standing.picked), standing.master);
    if (order === "userlimit_first") surplus = math.reduce(surplus, snapshot.minimumAllocation);
    standing.spare = math.min(math.max(surplus, math.zero), cap);
    cap = math.reduce(cap, standing.spare);
  }
}

/** Moves each application's `needs` to the `gives` of those against which it has a claim. */
function settleClaims(round: Round, ranked: readonly Standing[], reversed: readonly Standing[]): void {
  const { math } = round;
  const limitsFirst = round.settings.intraQueue.order === "userlimit_first";
  const donors = new Set(reversed.filter(({ spare }) => math.positive(spare)));
  const overLimit = new Set(
    [...new Set([...donors].map(({ user }) => user))].filter(({ used, limit, masters }) =>
      math.greater(subtractResources(used, masters), subtractResources(limit, masters)),
    ),
  );
  // Once an application is left short, no later one of the same user and priority can find anything.
  const leftShort = new Set<string>();
  for (const claimant of ranked) {
    const { id, priority, user: name } = claimant.application;
    const claim = `${priority} ${name}`;
    if (leftShort.has(claim) || !math.positive(claimant.needs)) continue;
    for (const donor of donors) {
      const { user, application } = donor;
      const sameUser = user === claimant.user;
      const over = !sameUser && overLimit.has(user);
      if (sameUser ? application.priority >= priority : limitsFirst && !over) continue;
      let available = subtractResources(donor.spare, donor.gives);
      if (over && application.priority === priority) {
        const beyondLimit = subtractResources(subtractResources(user.used, user.picked), user.limit);
        const quota = user.drained ? math.zero : beyondLimit;
        if (math.greater(available, quota)) [available, user.drained] = [quota, true];
      }
      if (!math.positive(available)) continue;
      const moved = math.min(claimant.needs, available);
      claimant.needs = subtractResources(claimant.needs, moved);
      donor.gives = addResources(donor.gives, moved);
      const cause = over && (limitsFirst || application.priority >= priority) ? "user-limit" : "priority";
      donor.reason ??= { kind: "within-queue", cause, forApplication: id };
      if (!math.greater(donor.spare, donor.gives)) donors.delete(donor);
      if (isNothing(claimant.needs)) break;
    }
    if (!isNothing(claimant.needs)) leftShort.add(claim);
  }
}
