import { hasCode, messageOf } from "@heddle/base";
import { ApplicationMaster, type ResourceManager } from "@heddle/hadoop/yarn";
import type { KindOptions } from "../kind.js";
import { awaitReservation, getsRoom } from "./reserved.js";
import { ASIDE, firstContact, refusal } from "./site.js";

/** Submits an application, and registers this process as its master. */
export async function enrol(manager: ResourceManager, id: string, name: string, options: KindOptions) {
  const { priority, label, reservationId } = options;
  // YARN knows a reservable queue only by its full path. One that it does not have yet may be made by a rule.
  const queue = options.queue && ((await manager.queue(options.queue))?.path ?? options.queue);
  const reservation = reservationId ? await awaitReservation(manager, queue ?? "default", reservationId) : undefined;
  /** A reservation that the application starts beside, in the reservable queue itself. */
  const roomless = reservation && !(await getsRoom(manager, reservation)) ? reservation.id : undefined;
  if (roomless)
    console.error(`heddle: YARN has given ${roomless} no room yet, so the job uses that room through ${queue} itself.`);
  const submission = {
    name,
    type: "HEDDLE",
    queue,
    priority,
    label,
    reservation: roomless ? undefined : reservationId,
  };
  const token = await manager.submit(id, submission).catch((error) => {
    if (!hasCode(error, "HADOOP_REFUSED")) throw error;
    const remedy = roomless
      ? "Hadoop sizes its queues afresh when a node joins. Until then, run the job in another queue."
      : `Check --queue${label ? " and --label" : ""}.`;
    throw refusal(`${messageOf(error)}\n${remedy}`, error);
  });
  const master = new ApplicationMaster(manager.configuration, token);
  for (;;) {
    try {
      return { master, roomless, ...(await master.register(firstContact(manager))) };
    } catch (error) {
      // The scheduler has a port of its own, which is waited for only while the clients' is closed too.
      const isAway = hasCode(error, "HADOOP_UNAVAILABLE") && !(await manager.report(id, ASIDE).catch(() => undefined));
      if (!isAway || !(await manager.report(id))) throw error;
    }
  }
}
