import { setTimeout as sleep } from "node:timers/promises";
import { counted, formatDuration, HeddleError } from "@heddle/base";
import { RemoteException } from "@heddle/hadoop";
import { type Definition, Reservation } from "@heddle/hadoop/yarn";
import { formatResource } from "@heddle/resources";
import { hireJanitor } from "../engines/janitor.js";
import type { HeldSlot, Slot, Wish } from "../kind.js";
import type { YarnEstate } from "./reclaim.js";
import { GLANCE_MS, periodOf } from "./reserved.js";
import { asEngines, findYarn, firstContact } from "./site.js";
import { containerSize, countIn } from "./sizes.js";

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
