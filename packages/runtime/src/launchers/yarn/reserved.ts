// An application that runs in a reservation.
import { setTimeout as sleep } from "node:timers/promises";
import { backoff, formatDuration, HeddleError } from "@heddle/base";
import { type CallOptions, RemoteException } from "@heddle/hadoop";
import { Reservation, type ResourceManager } from "@heddle/hadoop/yarn";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
export const GLANCE_MS = 1000;

const REMEDY =
  "Hadoop sizes its queues afresh when a node joins or is resized. Until then, run the job in another queue.";

export const refused = (message: string, cause?: unknown) => new HeddleError("RESERVATION_REFUSED", message, { cause });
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
  const unless = (error: unknown) => (error instanceof RemoteException ? error : "away");
  for (let rounds = 1, hasLeft = false; !options.signal?.aborted; rounds++) {
    await backoff(rounds, { firstMs: 2000, longestMs: 5000, signal: options.signal, ref: false });
    const own = await manager.queue(id, undefined, options).catch(() => "away" as const);
    // The reservation has ended, and YARN has itself moved what was in it.
    if (!own) return;
    const hasRoom = own !== "away" && own.most?.["memory-mb"] !== 0;
    if (own === "away" || !(hasRoom ? hasLeft : own.pending > 0)) continue;
    const failure = await manager.move(application, hasRoom ? own.path : queue, options).catch(unless);
    if (!hasRoom && !hasLeft && failure !== "away") {
      const problem = `YARN has given ${id} no room`;
      if (failure) throw refused(`${problem}, and ${queue} itself does not take the job: ${failure.reason}\n${REMEDY}`);
      console.error(`heddle: ${problem} yet, so the job uses that room through ${queue} itself.`);
    }
    if (!failure) hasLeft = !hasRoom;
  }
}
