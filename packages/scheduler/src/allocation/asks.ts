import type { Ask, Hold, NodeRecord, Share } from "../model/holders.js";
import { charge } from "../model/standing.js";

// A waiting ask is either in one of its application's lines, or has reserved a node. Follow these with `relist`.

function leaveLine(ask: Ask): void {
  ask.application.lines.delete(ask.line, ask);
  ask.application.share.partition.want(ask, -1);
}

function countAsked({ application, size }: Ask, times: number): void {
  application.waiting += times;
  application.asked.add(size, times);
  for (let each: Share | undefined = application.share; each; each = each.parent) each.asked.add(size, times);
}

function countReserved({ application, size }: Ask, sign: 1 | -1): void {
  charge(application, size, sign);
  application.reservations += sign;
  application.reserved.add(size, sign);
  for (let each: Share | undefined = application.share; each; each = each.parent) each.reserved.add(size, sign);
}

/** `id` is that of its first request. */
export function addAsk(ask: Ask, id: string): void {
  const { requests, lines, share } = ask.application;
  if (typeof ask.requests === "number") ask.requests = requests.set(id, ask);
  else for (const member of ask.requests.keys()) requests.set(member, ask);
  countAsked(ask, ask.count);
  lines.open(ask.line).append(ask);
  share.partition.want(ask, 1);
}

/** Its requests stay known to the application, for the caller to grant or forget. */
export function removeAsk(ask: Ask): void {
  const { share } = ask.application;
  if (ask.reservation) giveUpNode(ask.reservation);
  else leaveLine(ask);
  countAsked(ask, -ask.count);
  if (share.partition.gang === ask) share.partition.gang = undefined;
}

/** Withdraws one request. The rest of its gang waits on. */
export function withdraw(ask: Ask, requestId: string): void {
  ask.application.requests.delete(requestId);
  if (ask.count > 1 && ask.requests instanceof Map) {
    ask.requests.delete(requestId);
    ask.count--;
    countAsked(ask, -1);
  } else {
    removeAsk(ask);
  }
}

/** As in YARN, a reservation counts as used by its queue and user. */
export function reserve(ask: Ask, node: NodeRecord, now: number): void {
  leaveLine(ask);
  ask.reservation = { ask, node, since: now, previous: undefined, next: undefined };
  node.partition.close(node, ask);
  node.partition.reservations.open(ask.sizeKey).append(ask);
  ask.application.holds.append(ask.reservation);
  countReserved(ask, 1);
}

function giveUpNode(hold: Hold): void {
  const { ask, node } = hold;
  countReserved(ask, -1);
  ask.application.holds.delete(hold);
  node.partition.reservations.delete(ask.sizeKey, ask);
  node.partition.reopen(node);
  ask.reservation = undefined;
}

export function unreserve(ask: Ask): void {
  if (!ask.reservation) return;
  giveUpNode(ask.reservation);
  ask.application.lines.open(ask.line).insertByAge(ask);
  ask.application.share.partition.want(ask, 1);
}
