// A job's reservation: booking one, and waiting for one to begin.
import { setTimeout as sleep } from "node:timers/promises";
import { counted, formatDuration, HeddleError } from "@heddle/base";
import { RemoteException } from "@heddle/hadoop";
import { type Definition, Reservation, type ResourceManager } from "@heddle/hadoop/yarn";
import { formatResource } from "@heddle/resources";
import { hireJanitor } from "../engines/janitor.js";
import type { HeldSlot, Slot, Wish } from "../kind.js";
import type { YarnEstate } from "./reclaim.js";
import { asEngines, findYarn, firstContact } from "./site.js";
import { containerSize, countIn } from "./sizes.js";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
const GLANCE_MS = 1000;

const refused = (message: string, cause?: unknown) => new HeddleError("RESERVATION_REFUSED", message, { cause });

/** YARN places a reservation as late as it can. This moves it to the earliest time, by narrowing its window. */
async function advance(reservation: Reservation, definition: Definition, stepMs: number) {
  const endBy = (deadline: number) => reservation.update({ ...definition, arrival: Date.now(), deadline });
  // A start is rounded up to the plan's step, and an end down.
  const soonest = () => Date.now() + definition.durationMs + 2 * stepMs;
  let [tooSoon, latest] = [soonest(), definition.deadline];
  if (tooSoon >= latest || (await endBy(tooSoon))) return;
  while (latest - tooSoon > stepMs) {
    const middle = Math.round((tooSoon + latest) / 2);
    if (await endBy(middle)) latest = middle;
    else tooSoon = middle;
  }
}

/** Books the earliest slot that YARN will give. It is released when this process ends, however that comes. */
export async function book(wish: Wish, onBooked: (slot: Slot) => void): Promise<HeldSlot> {
  const manager = findYarn();
  const { configuration } = manager;
  try {
    const queue = await manager.queue(wish.queue, undefined, firstContact(manager));
    if (!queue) throw refused(`YARN has no queue called ${wish.queue}. Name a reservable one with --queue.`);
    const size = containerSize(configuration, wish.containerResource);
    const executors = wish.executors ?? Math.max(1, queue.guaranteed ? countIn(queue.guaranteed, size, true) : 0);
    const reservation = await Reservation.create(manager, queue.path);
    const remedy = `delete ${reservation.id} through the ResourceManager's REST API`;
    const estate: YarnEstate = { kind: "yarn", application: reservation.id, queue: queue.path, remedy };
    const janitor = hireJanitor(estate);
    process.on("exit", () => janitor.sweepNow());

    const { name, durationMs, deadline } = wish;
    const definition = { name, size, containers: executors, durationMs, arrival: Date.now(), deadline };
    await reservation.submit(definition).catch((error) => {
      if (!(error instanceof RemoteException)) throw error;
      const wanted = `${counted(executors, "executor")} of ${formatResource(size)} for ${formatDuration(durationMs)}`;
      throw refused(`YARN did not reserve ${wanted} in ${queue.path}: ${error.reason}`, error);
    });
    await advance(
      reservation,
      definition,
      configuration.number("yarn.resourcemanager.reservation-system.planfollower.time-step", 1000),
    );
    const slot = {
      reservationId: reservation.id,
      queue: queue.path,
      executors,
      deadline,
      ...(await periodOf(reservation)),
    };
    onBooked(slot);
    const begins = async () => {
      while (Date.now() < slot.start) await sleep(Math.min(GLANCE_MS, slot.start - Date.now()));
    };
    return { slot, cluster: "yarn", begins };
  } catch (error) {
    throw asEngines(error);
  } finally {
    manager.close();
  }
}

async function periodOf(reservation: Reservation) {
  const period = await reservation.period();
  if (period) return period;
  const remedy = "It may have ended or been deleted. --queue must name the queue that it was made in.";
  throw new HeddleError("UNKNOWN_RESERVATION", `YARN has no ${reservation.id} in ${reservation.queue}. ${remedy}`);
}

/**
 * Waits until a reservation takes applications, and gives its queue's full path. YARN would refuse an earlier one, and in
 * another queue would run it unreserved without a word.
 */
export async function awaitReservation(manager: ResourceManager, queueName: string, id: string): Promise<string> {
  const reservation = new Reservation(manager, (await manager.queue(queueName))?.path ?? queueName, id);
  for (let isTold = false; ; ) {
    const { start, end } = await periodOf(reservation);
    if (await manager.queue(id)) return reservation.queue;
    const leftMs = start - Date.now();
    if (Date.now() >= end) throw new HeddleError("UNKNOWN_RESERVATION", `${id} has ended. Reserve more time.`);
    if (leftMs > GLANCE_MS && !isTold)
      console.error(`heddle: ${id} begins in ${formatDuration(1000 * Math.round(leftMs / 1000))}.`);
    isTold = true;
    await sleep(Math.min(Math.max(leftMs, 100), 30 * GLANCE_MS));
  }
}
