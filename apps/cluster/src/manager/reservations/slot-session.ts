import { HeddleError } from "@heddle/base";
import { hasAccess, placeApplication } from "@heddle/capacity-config";
import { decodeResource, fromDriver, toDriver } from "@heddle/client/protocol";
import { ReservationError } from "@heddle/reservations";
import { formatResource, type Resource } from "@heddle/resources";
import { type Booking, isUsableResource } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import { type Caller, callerOf, type Holder } from "../access/caller.js";
import type { Cluster } from "../cluster.js";
import type { Ledger } from "./ledger.js";

const MAX_NAME_LENGTH = 256;

interface Wish {
  readonly name: string;
  readonly queue: string;
  readonly resource: Resource;
  /** 0 takes all that the queue guarantees. */
  readonly executors: number;
  /** How many more it takes to hold a driver. */
  readonly driverContainers: number;
  readonly durationMs: number;
  readonly deadline: number;
}

function slotOf({ queue, reservation: { id, definition, intervals } }: Booking) {
  const { arrival, deadline, stages } = definition;
  const [start, end] = [intervals[0]?.start ?? arrival, intervals.at(-1)?.end ?? deadline];
  return { reservationId: id, queue, executors: stages[0]?.containers, start, end, deadline };
}

/** Where the job would run anyway or, if it names no queue and only one can be reserved, that one. */
function queueFor({ scheduler }: Cluster, ledger: Ledger, caller: Caller, { name, queue: asked }: Wish): string {
  const placement = placeApplication(scheduler.config, {
    user: caller.user,
    groups: caller.groups,
    name,
    queue: asked,
  });
  const [only, other] = ledger.reservableQueues;
  if (asked === "default" && only && !other) return only;
  if (!("rejected" in placement)) return ledger.plan(placement.queue).queue;
  const remedy = only
    ? `Name one with --queue: ${ledger.reservableQueues.slice(0, 8).join(", ")}`
    : "Mark a queue reservable";
  throw new HeddleError("UNKNOWN_QUEUE", `${placement.rejected} ${remedy}.`);
}

function bookEarliest(cluster: Cluster, ledger: Ledger, caller: Caller, wish: Wish): Booking {
  const { scheduler } = cluster;
  const queue = queueFor(cluster, ledger, caller, wish);
  // Better now than when the slot begins.
  if (!hasAccess(scheduler.config, queue, "submit", caller)) {
    const remedy = `Use another queue, or add the user to ${queue}.acl_submit_applications.`;
    throw new HeddleError("QUEUE_ACCESS_DENIED", `User "${caller.user}" may not submit to ${queue}. ${remedy}`);
  }
  if (!isUsableResource(wish.resource)) throw new HeddleError("INVALID_REQUEST", "Ask for at least 1Mi and 1 vcore.");
  const { resource, free, fit, guaranteed, noticeMs } = scheduler.outlook(queue, wish.resource);
  const most = Math.min(fit, guaranteed);
  const containers = wish.executors
    ? wish.executors + wish.driverContainers
    : Math.max(1 + wish.driverContainers, most);
  if (containers > fit) {
    throw new HeddleError(
      "RESERVATION_REFUSED",
      `The request cannot be satisfied: the workers hold ${fit} executors of ${formatResource(resource)}, ` +
        `not ${containers}${wish.driverContainers ? ", counting the driver" : ""}. Ask for less, or start more workers.`,
    );
  }
  // A slot that began at once on a full cluster would spend its first seconds on the borrowers' warning.
  const delayMs = free >= containers ? 0 : noticeMs;
  const stages = [{ capability: resource, containers, concurrency: containers, duration: wish.durationMs }];
  const [arrival, { deadline, name }] = [Date.now() + delayMs, wish];
  const definition = { arrival, deadline, name, stages, interpreter: "R_ALL" } as const;
  try {
    return ledger.submit(queue, caller, {
      id: ledger.newId(),
      definition,
      agent: { name: "greedy", favorEarlyAllocation: true },
    });
  } catch (error) {
    if (!(error instanceof ReservationError && error.refusal?.limit === "window" && delayMs > 0)) throw error;
    const note = `The cluster is busy, and what must make way is first warned for ${delayMs / 1000} s.`;
    throw new HeddleError(error.code, `${error.message} ${note}`);
  }
}

interface SlotHold {
  holds(reservationId: string | undefined): boolean;
  /** Leaves it to the application that runs in it, so that it outlasts the connection. */
  handOver(reservationId: string | undefined): void;
}

/**
 * Serves a job with a deadline. Its reservation lasts as long as the connection, so it is released however the job
 * ends. `onHeld` is called once the connection has one.
 */
export function serveSlot(
  channel: Channel,
  holder: Holder,
  cluster: Cluster,
  ledger: Ledger,
  onHeld: () => void,
): SlotHold {
  let held: string | undefined;
  let gone = false;

  function hold(obtain: () => Booking) {
    if (gone || held)
      throw new HeddleError("BAD_REQUEST", "This connection has closed, or holds a reservation already.");
    const booking = obtain();
    held = booking.reservation.id;
    onHeld();
    ledger.watchers.set(held, (change) => {
      if (typeof change === "string")
        channel.notify(toDriver.terminated, { code: "RESERVATION_LOST", message: change });
      else channel.notify(toDriver.rebooked, slotOf(change));
    });
    cluster.send({ type: "reservation-expected", reservationId: held });
    return slotOf(booking);
  }

  channel.serve(
    fromDriver.book,
    async ({ name, user, queue, containerResource, executors, driverContainers, durationMs, deadline }) => {
      await cluster.nodes.settled;
      const caller = await callerOf(holder, cluster.scheduler.config, user);
      const resource = decodeResource(containerResource);
      const wish = {
        name: name.slice(0, MAX_NAME_LENGTH),
        queue,
        resource,
        executors,
        driverContainers,
        durationMs,
        deadline,
      };
      return hold(() => bookEarliest(cluster, ledger, caller, wish));
    },
  );

  channel.serve(fromDriver.resume, async ({ reservationId }) => {
    const caller = await callerOf(holder, cluster.scheduler.config);
    return hold(() => ledger.owned(reservationId, caller));
  });

  void channel.closed.then(() => {
    gone = true;
    if (!held) return;
    ledger.watchers.delete(held);
    ledger.release(held);
  });

  const holds = (reservationId: string | undefined) => held !== undefined && held === reservationId;
  return {
    holds,
    handOver(reservationId) {
      if (!held || !holds(reservationId)) return;
      ledger.watchers.delete(held);
      held = undefined;
    },
  };
}
