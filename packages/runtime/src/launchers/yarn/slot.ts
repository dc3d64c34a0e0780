import { setTimeout as sleep } from "node:timers/promises";
import { counted, formatDuration, HeddleError, retry } from "@heddle/base";
import { RemoteException } from "@heddle/hadoop";
import { type Definition, Reservation } from "@heddle/hadoop/yarn";
import { formatResource } from "@heddle/resources";
import { hireJanitor } from "../engines/janitor.js";
import type { HeldSlot, Slot, Wish } from "../kind.js";
import type { YarnEstate } from "./reclaim.js";
import { GLANCE_MS, periodOf } from "./reserved.js";
import { asEngines, findYarn, firstContact } from "./site.js";
import { containerSize, countIn } from "./sizes.js";

const GLANCES_PER_CHECK = 30;
const NODES_RETURN_MS = 15_000;
const PLAN_STEP = "yarn.resourcemanager.reservation-system.planfollower.time-step";

const refused = (message: string, cause?: unknown) => new HeddleError("RESERVATION_REFUSED", message, { cause });
const rethrow = (error: unknown) => Promise.reject(asEngines(error));

/** YARN places a reservation as late as it can. This moves it to the earliest time, by narrowing its window. */
async function advance(reservation: Reservation, definition: Definition, stepMs: number) {
  const endBy = (deadline: number) => reservation.update({ ...definition, arrival: Date.now(), deadline });
  // A start is rounded up to the plan's step, and an end down.
  let [tooSoon, latest] = [Date.now() + definition.durationMs + 2 * stepMs, definition.deadline];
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
  const queue = await manager.queue(wish.queue, undefined, firstContact(manager)).catch(rethrow);
  if (!queue) throw refused(`YARN has no queue called ${wish.queue}. Name a reservable one with --queue.`);
  const size = containerSize(configuration, wish.containerResource);
  // If Hadoop sizes its queues while one is booked in full, that takes no unreserved work until it next does.
  const executors = wish.executors ?? Math.max(1, queue.guaranteed ? countIn(queue.guaranteed, size, true) - 1 : 0);
  const reservation = await Reservation.create(manager, queue.path).catch(rethrow);
  const remedy = `delete ${reservation.id} through the ResourceManager's REST API`;
  const estate: YarnEstate = { kind: "yarn", application: reservation.id, queue: queue.path, remedy };
  const janitor = hireJanitor(estate);
  process.on("exit", () => janitor.sweepNow());

  async function place(): Promise<Slot> {
    const { name, durationMs, deadline } = wish;
    const definition = { name, size, containers: executors, durationMs, arrival: Date.now(), deadline };
    await reservation.submit(definition).catch((error) => {
      if (!(error instanceof RemoteException)) throw error;
      const wanted = `${counted(executors, "executor")} of ${formatResource(size)} for ${formatDuration(durationMs)}`;
      throw refused(`YARN did not reserve ${wanted} in ${reservation.queue}: ${error.reason}`, error);
    });
    await advance(reservation, definition, configuration.number(PLAN_STEP, 1000));
    const booked = { reservationId: reservation.id, queue: reservation.queue, executors, deadline };
    const slot = { ...booked, ...(await periodOf(reservation)) };
    onBooked(slot);
    return slot;
  }

  const held = { cluster: "yarn", slot: await place().catch(rethrow), begins: () => wait().catch(rethrow) };
  async function wait(): Promise<void> {
    for (let glances = 1; Date.now() < held.slot.start; glances++) {
      await sleep(Math.min(GLANCE_MS, held.slot.start - Date.now()));
      if (glances % GLANCES_PER_CHECK !== 0 && Date.now() < held.slot.start) continue;
      // A ResourceManager that restarts drops the reservations for which too few nodes have returned.
      const period = await reservation.period();
      held.slot = period
        ? { ...held.slot, ...period }
        : await retry(place, { firstMs: GLANCE_MS, withinMs: NODES_RETURN_MS });
    }
  }
  return held;
}
