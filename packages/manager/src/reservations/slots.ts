// The reservation of a job with a deadline, which its session holds.
import { formatDuration, HeddleError } from "@heddle/base";
import { placeApplication } from "@heddle/capacity-config";
import { ReservationError } from "@heddle/reservations";
import { fitsIn, formatResource, mapResource, type Resource, subtractResources } from "@heddle/resources";
import { type Booking, isUsableResource } from "@heddle/scheduler";
import type { Asked, Slot, Wish } from "../events.js";
import { badRequest, sessionFor } from "../lookup.js";
import type { State } from "../state/state.js";
import * as ledger from "./ledger.js";
import { planOf, reservableQueues, someReservable } from "./listing.js";
import { slotOf } from "./occurrence.js";
import { repeatRisk } from "./risks.js";
import { proposeSlot } from "./slot-placing.js";

export const book = (state: State, wish: Asked<"book">): Slot =>
  hold(state, wish.session, () => bookEarliest(state, wish));

export const resume = (state: State, { session, caller, reservationId }: Asked<"resume">): Slot =>
  hold(state, session, () => ledger.ownedReservation(state, caller, reservationId));

function hold(state: State, id: number, obtain: () => Booking): Slot {
  const session = sessionFor(state, id);
  if (session.holder.applicationId) throw new HeddleError("FORBIDDEN", "An application's token cannot reserve.");
  if (session.slot) throw badRequest("This connection holds a reservation already.");
  const slot = slotOf(obtain());
  const { reservationId, queue } = slot;
  session.slot = reservationId;
  session.silence = undefined;
  ledger.makeSlot(state, reservationId);
  if (!inUse(state).has(reservationId)) state.schedule({ type: "reservation-expected", reservationId });
  repeatRisk(state, id, queue, reservationId);
  return slot;
}

const inUse = ({ scheduler }: State) =>
  new Set(Array.from(scheduler.applications.values(), ({ reservationId }) => reservationId));

/**
 * Call at each tick. A job that ended while the manager was away closed no connection, so its slot is released once no
 * session has held it for a lease, and no application runs in it.
 */
export function releaseAbandoned(state: State): void {
  const { reservations, sessions } = state;
  if (reservations.slots.size === 0) return;
  for (const { slot = "" } of sessions.values()) reservations.slots.get(slot)?.heard();
  const used = inUse(state);
  for (const [id, silence] of reservations.slots) {
    if (silence.tick() && !used.has(id)) ledger.releaseReservation(state, id);
  }
}

/** Where the job would run anyway or, if it names no queue and only one can be reserved, that one. */
function queueFor(state: State, { caller: { user, groups }, name, queue }: Omit<Wish, "deadline">): string {
  const [only, other] = reservableQueues(state);
  if (queue === "default" && only && !other) return only;
  const placement = placeApplication(state.scheduler.config, { user, groups, name, queue });
  if (!("rejected" in placement)) return planOf(state, placement.queue).queue;
  const remedy = only ? `Name one with --queue: ${someReservable(state)}` : "Mark a queue reservable";
  throw new HeddleError("UNKNOWN_QUEUE", `${placement.rejected} ${remedy}.`);
}

/** What a job's slot must hold, and how soon the cluster could have that free. */
export function sizeSlot(state: State, wish: Omit<Wish, "deadline">) {
  const { caller, driverContainers, durationMs: duration } = wish;
  const queue = queueFor(state, wish);
  ledger.checkBooks(state, caller, queue);
  if (!isUsableResource(wish.resource)) throw new HeddleError("INVALID_REQUEST", "Ask for at least 1Mi and 1 vcore.");
  const { resource, ...outlook } = state.scheduler.outlook(queue, wish.resource);
  // A driver needs none of an executor's devices or further cores, so its room is then reserved apart.
  const plain = { "memory-mb": resource["memory-mb"], vcores: 1 };
  const isApart = driverContainers > 0 && !fitsIn(wish.resource, plain);
  const [beside, apart] = isApart ? [0, driverContainers] : [driverContainers, 0];
  const { fit, guaranteed } = outlook;
  const left = subtractResources(
    state.scheduler.plans.capacityOf(queue),
    mapResource(plain, (each) => each * apart),
  );
  const besideDriver = Math.min(left["memory-mb"] / resource["memory-mb"], left.vcores / resource.vcores);
  const most = Math.min(fit, guaranteed, Math.floor(besideDriver));
  const containers = wish.executors ? wish.executors + beside : Math.max(1 + beside, most);
  if (fit === 0 && !fitsIn(resource, plain)) {
    const fault = `no worker without a label offers ${formatResource(resource)}`;
    throw new HeddleError(
      "RESERVATION_REFUSED",
      `The request cannot be satisfied: ${fault}. Ask for less, or start one that does.`,
    );
  }
  if (containers > fit) {
    throw new HeddleError(
      "RESERVATION_REFUSED",
      `The request cannot be satisfied: the workers hold ${fit} executors of ${formatResource(resource)}, ` +
        `not ${containers}${beside ? ", counting the driver" : ""}. Ask for less, or start more workers.`,
    );
  }
  const gang = (capability: Resource, size: number) => ({ capability, containers: size, concurrency: size, duration });
  const stages = [gang(resource, containers), ...(isApart ? [gang(plain, apart)] : [])];
  // A slot that began at once on a full cluster would spend its first seconds on the borrowers' warning.
  const noticeMs = outlook.free >= containers ? 0 : outlook.noticeMs;
  return { queue, stages, executors: containers - beside, noticeMs };
}

function bookEarliest(state: State, wish: Wish): Booking {
  const { caller, name, deadline } = wish;
  const { queue, stages, noticeMs } = sizeSlot(state, wish);
  const wanted = { arrival: state.now + noticeMs, deadline, name, stages };
  try {
    return ledger.acceptReservation(state, queue, proposeSlot(state, queue, caller, wanted, "earliest"));
  } catch (error) {
    if (!(error instanceof ReservationError && error.refusal?.limit === "window" && noticeMs > 0)) throw error;
    const note = `The cluster is busy, and what must make way is first warned for ${formatDuration(noticeMs)}.`;
    throw new HeddleError(error.code, `${error.message} ${note}`);
  }
}
