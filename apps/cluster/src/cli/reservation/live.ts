import { isDeepStrictEqual } from "node:util";
import { formatDuration, HeddleError, oneLine, table } from "@heddle/base";
import type { Client, PlanReport } from "@heddle/client";
import { userName } from "@heddle/client/protocol";
import {
  type Definition,
  definitionToJson,
  intervalsBetween,
  parseReservationId,
  type Reservation,
  Skyline,
} from "@heddle/reservations";
import { formatResource, parseResource, type Resource } from "@heddle/resources";
import type { Command } from "commander";
import type { Result } from "../flags/cluster-command.js";
import { asUsage, clockTime, inZone } from "./flags.js";
import { parseTime, parseTimeZone } from "./time.js";
import { timeline } from "./timeline.js";

/** More rows would not be read, and the total still counts them. */
const TIMELINE_ROWS = 20;

interface Flags {
  readonly id?: string;
  readonly queue?: string;
  readonly name?: string;
  readonly executors?: number;
  readonly executorMemory?: number;
  readonly executorResources?: string;
  readonly gang?: number;
  readonly duration?: number;
  readonly arrival?: string;
  readonly deadline?: string;
  readonly every?: number;
  readonly tz?: string;
}

/** How far a recurring reservation's current or next occurrence is from its first. */
const offsetAt = ({ deadline, period }: Definition, now: number): number =>
  period && now >= deadline ? (Math.floor((now - deadline) / period) + 1) * period : 0;

/** A definition with what the flags change. */
function revised(base: Definition, command: Command, now: number): Definition {
  const flags = command.opts<Flags>();
  const read = (text: string, after: number) =>
    asUsage(command, () => parseTime(text, { now, timeZone: flags.tz, after }));
  asUsage(command, () => parseTimeZone(flags.tz));
  const period = flags.every ?? base.period;
  const arrival = flags.arrival === undefined ? base.arrival : read(flags.arrival, now);
  function resized(old: Resource): Resource {
    const usual = { ...old, "memory-mb": flags.executorMemory ?? old["memory-mb"] };
    return flags.executorResources === undefined ? usual : parseResource(flags.executorResources, usual);
  }
  const stages = base.stages.map(({ capability, containers, concurrency, duration }) => ({
    capability: resized(capability),
    containers: flags.executors ?? containers,
    concurrency: flags.gang ?? (concurrency === containers ? (flags.executors ?? containers) : concurrency),
    duration: flags.duration ?? duration,
  }));
  const deadline = flags.deadline === undefined ? base.deadline : read(flags.deadline, Math.max(arrival, now));
  return { ...base, arrival, deadline, stages, period, name: flags.name ?? base.name };
}

async function locate(client: Client, text: string): Promise<{ queue: string; reservation: Reservation }> {
  const id = parseReservationId(text);
  for (const { queue, reservations } of await client.plans({ user: userName() })) {
    const reservation = reservations.find((each) => each.id === id);
    if (reservation) return { queue, reservation };
  }
  const message = `There is no reservation ${JSON.stringify(text)}, or it has ended. See \`heddle reservation list\`.`;
  throw new HeddleError("UNKNOWN_RESERVATION", message);
}

async function placed(client: Client, id: string, verb: string, timeZone: string | undefined): Promise<Result> {
  const { queue, reservation } = await locate(client, id);
  const { period } = reservation.definition;
  const held = table(reservation.intervals, {
    FROM: ({ start }) => clockTime(start, timeZone),
    FOR: ({ start, end }) => formatDuration(end - start),
    HOLDS: ({ resource }) => formatResource(resource),
  });
  const heading = `${verb} ${id} in ${queue}${period ? `, every ${formatDuration(period)}` : ""}.`;
  return {
    json: { ...reservation, queue },
    text: `${heading}\n\n${held}\n\nUse it with: heddle run JOB --reservation ${id}`,
  };
}

/** Whether `asked` is the same request once more. Any arrival that has passed means now. */
function repeats(asked: Definition, old: Definition, now: number): boolean {
  const arrival = Math.max(asked.arrival, old.arrival) <= now ? old.arrival : asked.arrival;
  return isDeepStrictEqual(definitionToJson({ ...asked, arrival }), definitionToJson(old));
}

export async function submit(client: Client, _: string, command: Command): Promise<Result> {
  const { queue: named, id: given, name, tz } = command.opts<Flags>();
  const [plans, { role, user: own }] = await Promise.all([
    client.plans({ user: userName(), queue: named }),
    client.whoami(),
  ]);
  const [only, other] = plans.filter(({ reservable }) => reservable);
  const queue = named ?? (only && !other ? only.queue : "default");
  const user = role === "administrator" ? userName() : own;
  const now = Date.now();
  const stages = [{ capability: { "memory-mb": 1024, vcores: 1 }, containers: 1, concurrency: 1, duration: 0 }];
  const definition = revised({ arrival: now, deadline: now, stages, interpreter: "R_ALL" }, command, now);

  // A command that is run again has a new "now", so the manager could not know it by its definition.
  const isRetryOf = ({ id, user: owner, definition: old }: Reservation) =>
    given
      ? id === parseReservationId(given) &&
        repeats({ ...definition, arrival: old.arrival, deadline: old.deadline }, old, now)
      : owner === user && !!name && repeats(definition, old, now);
  const plan = plans.find((each) => named !== undefined || each.queue === queue || each.queue.endsWith(`.${queue}`));
  const earlier = plan?.reservations.find(isRetryOf);
  if (earlier) return placed(client, earlier.id, "Already reserved", tz);
  const id = await client.submitReservation({ queue, definition, id: given, user: userName() }).catch(inZone(tz));
  return placed(client, id, "Reserved", tz);
}

export async function update(client: Client, text: string, command: Command): Promise<Result> {
  const { arrival, tz } = command.opts<Flags>();
  const { reservation } = await locate(client, text);
  const { id, definition: old, intervals } = reservation;
  const now = Date.now();
  // Once an occurrence's slot is over, what is left of its window is no place for the next.
  const over = arrival === undefined ? (intervals.at(-1)?.end ?? old.deadline) : old.deadline;
  const offset = offsetAt({ ...old, deadline: over }, now);
  const definition = revised({ ...old, arrival: old.arrival + offset, deadline: old.deadline + offset }, command, now);
  await client.updateReservation(id, { definition, user: userName() }).catch(inZone(tz));
  return placed(client, id, "Updated", tz);
}

export async function remove(client: Client, text: string): Promise<Result> {
  await client.deleteReservation(text, { user: userName() });
  const id = parseReservationId(text);
  return { json: { id, deleted: true }, text: `Deleted ${id}.` };
}

function describePlan(
  { queue, capacity, reservations }: PlanReport,
  now: number,
  timeZone: string | undefined,
): string {
  const deadlineOf = ({ definition }: Reservation) => definition.deadline + offsetAt(definition, now);
  const occurrence = (each: Reservation) =>
    intervalsBetween(each, each.definition.arrival + offsetAt(each.definition, now), deadlineOf(each));
  const rows = table(reservations, {
    ID: ({ id }) => id,
    NAME: ({ definition }) => definition.name ?? "",
    USER: ({ user }) => user,
    START: (each) => clockTime(occurrence(each)[0]?.start ?? now, timeZone),
    FOR: (each) => formatDuration(occurrence(each).reduce((sum, { start, end }) => sum + end - start, 0)),
    HOLDS: ({ intervals }) =>
      intervals
        .toSorted((a, b) => b.resource["memory-mb"] - a.resource["memory-mb"])
        .slice(0, 1)
        .map(({ resource }) => formatResource(resource))
        .join(),
    DEADLINE: (each) => clockTime(deadlineOf(each), timeZone),
    EVERY: ({ definition: { period } }) => (period ? formatDuration(period) : ""),
    STATE: ({ atRisk }) => (atRisk ? "at risk" : "booked"),
  });
  const risks = reservations.flatMap(({ id, atRisk }) =>
    atRisk ? oneLine(`${id} is at risk from ${clockTime(atRisk.from, timeZone)}: ${atRisk.reason}.`) : [],
  );
  const from = now - (now % 1000);
  const last = reservations.reduce((latest, each) => Math.max(latest, deadlineOf(each)), now);
  // A short period drawn over a long span would be more occurrences than can be listed.
  const span = reservations.reduce(
    (most, { definition }) => Math.min(most, 1000 * (definition.period ?? Infinity)),
    last - from,
  );
  const to = from + 1000 * Math.ceil(span / 1000);
  const held = reservations.map((each) => ({ each, intervals: intervalsBetween(each, from, to) }));
  const lines = held
    .slice(0, TIMELINE_ROWS)
    .map(({ each, intervals }) => [each.definition.name?.slice(0, 30) ?? each.id, Skyline.of(intervals)] as const);
  const total = ["total", Skyline.of(held.flatMap(({ intervals }) => intervals))] as const;
  // Without workers there is nothing for a height to be a share of.
  const drawing =
    capacity["memory-mb"] > 0 ? [timeline({ from, to, capacity, timeZone, rows: [...lines, total] })] : [];
  return [`${queue}, with ${formatResource(capacity)}`, rows, risks.join("\n"), ...drawing]
    .filter(Boolean)
    .join("\n\n");
}

export async function list(client: Client, _: string, command: Command): Promise<Result> {
  const { queue: named, tz } = command.opts<Flags>();
  asUsage(command, () => parseTimeZone(tz));
  const plans = (await client.plans({ user: userName(), queue: named })).filter(
    ({ reservations }) => reservations.length > 0,
  );
  const now = Date.now();
  return {
    json: plans.flatMap(({ queue, reservations }) => reservations.map((reservation) => ({ ...reservation, queue }))),
    text: plans.map((plan) => describePlan(plan, now, tz)).join("\n\n") || "There are no reservations.",
  };
}
