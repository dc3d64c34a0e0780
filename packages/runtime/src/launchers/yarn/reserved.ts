// An application that runs in a reservation.
import { setTimeout as sleep } from "node:timers/promises";
import { backoff, formatDuration, HeddleError } from "@heddle/base";
import type { CallOptions } from "@heddle/hadoop";
import { Reservation, type ResourceManager } from "@heddle/hadoop/yarn";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
export const GLANCE_MS = 1000;

const unknown = (message: string) => new HeddleError("UNKNOWN_RESERVATION", message);

export async function periodOf(reservation: Reservation): Promise<{ start: number; end: number }> {
  const period = await reservation.period();
  if (period) return period;
  const remedy = "It may have ended or been deleted. --queue must name the queue that it was made in.";
  throw unknown(`YARN has no ${reservation.id} in ${reservation.queue}. ${remedy}`);
}

/**
 * Waits until a reservation takes applications. YARN would refuse an earlier one, and in another queue would run it
 * unreserved without a word.
 */
export async function awaitReservation(manager: ResourceManager, queue: string, id: string): Promise<Reservation> {
  const reservation = new Reservation(manager, queue, id);
  for (let isTold = false; ; isTold = true) {
    const { start, end } = await periodOf(reservation);
    if (await manager.queue(id)) return reservation;
    if (Date.now() >= end) throw unknown(`${id} has ended. Reserve more time.`);
    const seconds = Math.round((start - Date.now()) / 1000);
    if (seconds > 1 && !isTold) console.error(`heddle: ${id} begins in ${formatDuration(1000 * seconds)}.`);
    await sleep(Math.min(Math.max(1000 * seconds, 100), 30 * GLANCE_MS));
  }
}

/**
 * Hadoop 3.4.2 gives a reservation's queue no room until it next works out all queues' sizes, as when a node joins, and no
 * call of a user's makes it. Meanwhile that room stays with the queue for the unreserved work beside it. So the application
 * is kept in whichever of the two has the room, until `options.signal` aborts.
 */
export async function stayWhereRoomIs(
  manager: ResourceManager,
  application: string,
  { id, queue }: Reservation,
  options: CallOptions,
): Promise<void> {
  let hasLeft = false;
  async function review(): Promise<void> {
    // When the reservation ends, YARN itself moves what is in it.
    const own = await manager.queue(id, undefined, options);
    const hasRoom = own?.most?.["memory-mb"] !== 0;
    if (!own || !(hasRoom ? hasLeft : own.pending > 0)) return;
    await manager.move(application, hasRoom ? own.path : queue, options);
    if (!hasRoom && !hasLeft)
      console.error(`heddle: YARN has given ${id} no room yet, so the job uses that room through ${queue} itself.`);
    hasLeft = !hasRoom;
  }
  for (let rounds = 1; !options.signal?.aborted; rounds++) {
    await backoff(rounds, { firstMs: 2000, longestMs: 5000, signal: options.signal, ref: false });
    await review().catch(() => {});
  }
}
