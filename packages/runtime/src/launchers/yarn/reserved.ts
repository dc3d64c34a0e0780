// An application that runs in a reservation.
import { setTimeout as sleep } from "node:timers/promises";
import { formatDuration, HeddleError, poll } from "@heddle/base";
import type { CallOptions } from "@heddle/hadoop";
import { type Queue, Reservation, type ResourceManager } from "@heddle/hadoop/yarn";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
export const GLANCE_MS = 1000;
const ROOM_WAIT_MS = 2000;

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
    if (Date.now() >= start && (await manager.queue(id))) return reservation;
    if (Date.now() >= end) throw unknown(`${id} has ended. Reserve more time.`);
    const seconds = Math.round((start - Date.now()) / 1000);
    if (seconds > 1 && !isTold) console.error(`heddle: ${id} begins in ${formatDuration(1000 * seconds)}.`);
    await sleep(Math.min(Math.max(1000 * seconds, 100), 30 * GLANCE_MS));
  }
}

const hasRoom = (queue: Queue | undefined) => queue !== undefined && queue.most?.["memory-mb"] !== 0;

/**
 * Hadoop 3.4.2 gives a reservation's queue no room until it next works out all queues' sizes, as when a node joins, and no
 * call of a user's makes it. Meanwhile that room stays with the unreserved work beside it.
 */
export const getsRoom = (manager: ResourceManager, { id }: Reservation): Promise<boolean> =>
  poll(async () => hasRoom(await manager.queue(id)), { firstMs: 200, withinMs: ROOM_WAIT_MS });

/** Moves an application into its reservation once that has room, unless it ends or `options.signal` aborts first. */
export async function moveIn(manager: ResourceManager, application: string, id: string, options: CallOptions) {
  async function isSettled(): Promise<boolean> {
    const queue = await manager.queue(id, undefined, options);
    if (queue && hasRoom(queue)) await manager.move(application, queue.path, options);
    return !queue || hasRoom(queue);
  }
  await poll(() => isSettled().catch(() => false), {
    firstMs: 1000,
    longestMs: 5000,
    signal: options.signal,
    ref: false,
  });
}
