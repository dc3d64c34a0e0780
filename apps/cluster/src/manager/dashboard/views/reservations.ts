import type { PlanRow, ReservationRow, Views } from "@heddle/client/dashboard";
import { type Interval, intervalsBetween, type Reservation, ReservationError } from "@heddle/reservations";
import { mayReserve } from "../../access/rights.js";
import { occurrenceAfter } from "../slots.js";
import type { Query, Scene } from "./scene.js";

const HOUR_MS = 3_600_000;
const MAX_HOURS = 7 * 24;
const RESERVATIONS_SHOWN = 100;
const MAX_INTERVALS = 2000;

/** A plan that changes too often within the window is drawn only as far as it can be. */
function drawable(intervalsIn: () => Interval[], limit: number): Interval[] {
  try {
    return intervalsIn().slice(0, limit);
  } catch (error) {
    if (error instanceof ReservationError) return [];
    throw error;
  }
}

function spanOf(held: readonly Interval[]): Interval | undefined {
  const [first] = held;
  if (!first) return undefined;
  const most = held.reduce((a, b) => (b.resource["memory-mb"] > a.resource["memory-mb"] ? b : a));
  return { start: first.start, end: held.at(-1)?.end ?? first.end, resource: most.resource };
}

export function reservations({ cluster, ledger, caller }: Scene, query: Query): Views["reservations"] {
  const hours = typeof query.hours === "number" ? Math.min(Math.max(query.hours, 1), MAX_HOURS) : 24;
  const now = Date.now();
  // By the minute, so that the view does not change with every update.
  const from = now - (now % 60_000);
  const to = from + hours * HOUR_MS;
  const { config } = cluster.scheduler;

  function planRow(queue: string): PlanRow {
    const { plan } = ledger.plan(queue);
    const administers = mayReserve(caller, "administer", queue, config);
    const all = ledger.list(queue, caller, { from: now });
    const rowOf = (reservation: Reservation): ReservationRow => {
      const { id, user, definition } = reservation;
      const { deadline, held } = occurrenceAfter(reservation, from);
      return {
        id,
        user,
        name: definition.name ?? "",
        deadline,
        period: definition.period,
        next: spanOf(held),
        intervals: drawable(() => intervalsBetween(reservation, from, to), MAX_INTERVALS / 10),
        mayDelete: administers || user === caller.user,
      };
    };
    const startOf = ({ next }: ReservationRow) => next?.start ?? 0;
    return {
      from,
      to,
      queue,
      capacity: plan.capacity,
      mayReserve: mayReserve(caller, "submit", queue, config),
      reservations: all
        .slice(0, RESERVATIONS_SHOWN)
        .map(rowOf)
        .sort((a, b) => startOf(a) - startOf(b)),
      unlisted: Math.max(0, all.length - RESERVATIONS_SHOWN),
      load: drawable(() => plan.load(from, to).intervals(), MAX_INTERVALS).filter(({ end }) => end > now),
    };
  }

  const queues = ledger.reservableQueues.map((path) => ({
    path,
    reservations: ledger.list(path, caller, { from: now }).length,
  }));
  const chosen =
    queues.find(({ path }) => path === query.queue) ?? queues.find((each) => each.reservations) ?? queues[0];
  return { queues, plan: chosen ? planRow(chosen.path) : null };
}
