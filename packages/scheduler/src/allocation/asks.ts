import type { Ask } from "../applications/application.js";
import type { NodeRecord } from "../nodes/node.js";
import { bySequence, Ranking } from "../ranking.js";
import { charge } from "./standing.js";

// A waiting ask is either in one of its application's lines, or has reserved a node. Follow these with `relist`.

function file(lines: Map<string, Ranking<Ask>>, key: string, ask: Ask): void {
  const line = lines.get(key) ?? new Ranking<Ask>(bySequence);
  if (line.isEmpty) lines.set(key, line);
  line.add(ask);
}

function unfile(lines: Map<string, Ranking<Ask>>, key: string, ask: Ask): void {
  const line = lines.get(key);
  line?.delete(ask);
  if (line?.isEmpty) lines.delete(key);
}

function joinLine(ask: Ask): void {
  file(ask.application.lines, ask.line, ask);
  ask.application.share.partition.want(ask, 1);
}

function leaveLine(ask: Ask): void {
  unfile(ask.application.lines, ask.line, ask);
  ask.application.share.partition.want(ask, -1);
}

function countAsked({ application, size }: Ask, times: number): void {
  application.asked.add(size, times);
  for (const { asked } of application.share.lineage) asked.add(size, times);
}

function countReserved({ application, size }: Ask, sign: 1 | -1): void {
  charge(application, size, sign);
  application.reserved.add(size, sign);
  for (const { reserved } of application.share.lineage) reserved.add(size, sign);
}

export function addAsk(ask: Ask): void {
  for (const { id } of ask.requests.values()) ask.application.pending.set(id, ask);
  countAsked(ask, ask.count);
  joinLine(ask);
}

export function removeAsk(ask: Ask): void {
  const { pending, share } = ask.application;
  unreserve(ask);
  leaveLine(ask);
  countAsked(ask, -ask.count);
  for (const { id } of ask.requests.values()) pending.delete(id);
  if (share.partition.gang === ask) share.partition.gang = undefined;
}

/** Withdraws one request. The rest of its gang waits on. */
export function withdraw(ask: Ask, requestId: string): void {
  if (ask.count > 1 && ask.requests instanceof Map) {
    ask.requests.delete(requestId);
    ask.application.pending.delete(requestId);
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
  file(node.partition.reservations, ask.sizeKey, ask);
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
  joinLine(ask);
}
