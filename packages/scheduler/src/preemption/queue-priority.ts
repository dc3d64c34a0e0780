import { addResources, formatResource, type Resource, subtractResources } from "@heddle/resources";
import { type Occupancy, occupancies, roomOn } from "./occupancy.js";
import type { Share } from "./queues.js";
import type { Candidate, Round } from "./round.js";

const byRankThenAge = (a: Candidate, b: Candidate): number =>
  Number(b.leaf.outranks(a.leaf)) - Number(a.leaf.outranks(b.leaf)) || a.container.createdAt - b.container.createdAt;

/** Clears room for the long-waiting reservations of queues below their guarantee, from queues that they outrank. */
export function selectByQueuePriority(round: Round): void {
  const { math, snapshot } = round;
  const { reservedContainerDelayMs, allowMoveReservation } = round.settings.byQueuePriority;
  const leaves = [...round.leaves.values()];
  if (leaves.every(({ branch }) => branch.every(({ priority }) => priority === 0))) return;

  const places = occupancies(round);
  const overdue = places
    .flatMap((place) => (place.reservation ? [{ place, reservation: place.reservation }] : []))
    .filter(({ reservation }) => snapshot.now - reservation.container.createdAt >= reservedContainerDelayMs);
  const owners = new Set(overdue.map(({ reservation }) => reservation.leaf));
  const entitled = new Set([...owners].filter((owner) => leaves.some((leaf) => owner.outranks(leaf))));
  const won = new Map<Share, Resource>();
  const findNode = nodeFinder(round, places);

  for (const { place, reservation } of overdue.sort((a, b) => byRankThenAge(a.reservation, b.reservation))) {
    const { container, leaf } = reservation;
    const share = leaf.shares.get(place.node.partition);
    if (!share || !entitled.has(leaf)) continue;
    const gained = won.get(share) ?? math.zero;
    if (!math.greater(share.guaranteed, addResources(subtractResources(share.used, share.reserved), gained))) continue;

    const victims = makeRoom(round, place, reservation);
    if (victims) {
      won.set(share, addResources(gained, container.resource));
      for (const victim of victims) {
        round.choose(victim, { kind: "queue-priority", forContainer: container.id, forQueue: leaf.queue.path });
        round.spend(victim.container.resource);
      }
    } else if (allowMoveReservation && !container.pinned) {
      const toNodeId = findNode(reservation);
      if (toNodeId !== undefined) round.moves.push({ containerId: container.id, toNodeId });
    }
  }
}

/** The containers that must go before the reservation fits on the node, if it can be made to. */
function makeRoom(round: Round, place: Occupancy, reservation: Candidate): Candidate[] | undefined {
  const { math } = round;
  const size = reservation.container.resource;
  let free = roomOn(place);
  let { budget } = round;
  const victims: Candidate[] = [];
  const outranked = place.running.filter(
    ({ container, leaf }) => container.state === "running" && !container.master && reservation.leaf.outranks(leaf),
  );
  for (const candidate of outranked.sort(byRankThenAge)) {
    if (math.fits(size, free)) break;
    const { resource } = candidate.container;
    if (math.greater(resource, budget)) continue;
    budget = subtractResources(budget, resource);
    free = addResources(free, resource);
    victims.push(candidate);
  }
  return math.fits(size, free) ? victims : undefined;
}

/** Gives each reservation a node of its own that has no reservation, and on which room could be made. */
function nodeFinder(round: Round, places: readonly Occupancy[]): (reservation: Candidate) => string | undefined {
  const vacant = new Set(places.filter(({ node }) => node.reservation === undefined));
  // A node that failed one reservation fails all like it, so each sort goes through the nodes once.
  const searches = new Map<string, Iterator<Occupancy>>();
  return (reservation) => {
    const { partition, resource } = reservation.container;
    const { branch } = reservation.leaf;
    // Siblings of one priority outrank the same queues.
    const sort = JSON.stringify([branch.at(-2)?.path, branch.at(-1)?.priority, partition, formatResource(resource)]);
    const search = searches.get(sort) ?? vacant.values();
    searches.set(sort, search);
    for (let next = search.next(); !next.done; next = search.next()) {
      const place = next.value;
      if (place.node.partition !== partition || !makeRoom(round, place, reservation)) continue;
      vacant.delete(place);
      return place.node.id;
    }
    return undefined;
  };
}
