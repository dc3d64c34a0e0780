// A driver is a master that needs executors. It gives its room back only once it has had them.
import { Tally } from "../tally.js";
import { type ApplicationRecord, type Ask, type Grant, isGang, type Partition } from "./holders.js";

/** Notes what an application needs at once, for the rest of its life. */
export function noteNeed(application: ApplicationRecord, size: Tally, count: number): void {
  application.needs ??= [];
  const known = application.needs.find((need) => need.size.key === size.key);
  if (known && known.count >= count) return;
  application.needs = [...application.needs.filter((need) => need !== known), { size, count }];
  if (application.master) application.share.partition.drivers.changes.add("room");
}

/** The asks without which a driver can do nothing: all, while it has no executor, and otherwise its gangs. */
export function vitalAsks({ lines, reserving, containerCount }: ApplicationRecord): Ask[] {
  const asks = [...reserving];
  for (const { first } of lines.values()) if (first) asks.push(first);
  return containerCount > 1 ? asks.filter(isGang) : asks;
}

/** Keeps an application's place among its partition's drivers up to date. */
export function trackDriver(application: ApplicationRecord): void {
  const { master, share, reservationId } = application;
  const { drivers } = share.partition;
  const place = (set: Set<ApplicationRecord>, belongs: boolean, change: "next" | "stalled" | "room") => {
    if (set.has(application) === belongs) return;
    if (belongs) set.add(application);
    else set.delete(application);
    drivers.changes.add(change);
  };
  const isStarted = master?.grant !== undefined;
  const isNext = master !== undefined && !isStarted && (master.admitted || reservationId !== undefined);
  if (!isNext) application.heldBack = undefined;
  place(drivers.next, isNext, "next");
  place(drivers.started, isStarted, "room");
  place(drivers.stalled, isStarted && vitalAsks(application).length > 0, "stalled");
}

export const driversOf = (applications: Iterable<ApplicationRecord>): Grant[] =>
  [...applications].flatMap(({ master }) => master?.grant ?? []);

/** What some of the drivers that wait for executors hold. Nobody can outwait those by keeping room from them. */
export function heldByStalled({ drivers }: Partition, counts: (application: ApplicationRecord) => boolean): Tally {
  const held = new Tally();
  for (const application of drivers.stalled)
    if (counts(application) && application.master) held.add(application.master.size);
  return held;
}
