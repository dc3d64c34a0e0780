import type { Ask, NodeRecord } from "../model/holders.js";
import { Line } from "../model/line.js";
import { charge } from "../model/standing.js";

// A waiting ask is either in one of its application's lines, or has reserved a node. Follow these with `relist`.

function lineFor(lines: Map<string, Line<Ask>>, key: string): Line<Ask> {
  const line = lines.get(key) ?? new Line();
  if (!line.first) lines.set(key, line);
  return line;
}

function unfile(lines: Map<string, Line<Ask>>, key: string, ask: Ask): void {
  const line = lines.get(key);
  line?.delete(ask);
  if (!line?.first) lines.delete(key);
}

function leaveLine(ask: Ask): void {
  unfile(ask.application.lines, ask.line, ask);
  ask.application.share.partition.want(ask, -1);
}

function countAsked({ application, size }: Ask, times: number): void {
  application.waiting += times;
  application.asked.add(size, times);
  for (const { asked } of application.share.lineage) asked.add(size, times);
}

function countReserved({ application, size }: Ask, sign: 1 | -1): void {
  charge(application, size, sign);
  application.reserved.add(size, sign);
  for (const { reserved } of application.share.lineage) reserved.add(size, sign);
}

export function addAsk(ask: Ask): void {
  const { requests, lines, share } = ask.application;
  for (const { id } of ask.requests.values()) requests.set(id, ask);
  countAsked(ask, ask.count);
  lineFor(lines, ask.line).append(ask);
  share.partition.want(ask, 1);
}

/** Its requests stay known to the application, for the caller to grant or forget. */
export function removeAsk(ask: Ask): void {
  const { share } = ask.application;
  unreserve(ask);
  leaveLine(ask);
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
  ask.reservation = { node, since: now };
  node.partition.close(node, ask);
  lineFor(node.partition.reservations, ask.sizeKey).append(ask);
  ask.application.reserving.add(ask);
  countReserved(ask, 1);
}

export function unreserve(ask: Ask): void {
  const node = ask.reservation?.node;
  if (!node) return;
  countReserved(ask, -1);
  ask.application.reserving.delete(ask);
  unfile(node.partition.reservations, ask.sizeKey, ask);
  node.partition.reopen(node);
  ask.reservation = undefined;
  lineFor(ask.application.lines, ask.line).insertByAge(ask);
  node.partition.want(ask, 1);
}
