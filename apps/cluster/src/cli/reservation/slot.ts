import { setTimeout as sleep } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import { type Endpoint, findManager, fromDriver, joinManager, toDriver } from "@heddle/client/protocol";
import type { Slot } from "@heddle/manager";
import type { Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
const GLANCE_MS = 1000;

export interface Wish {
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly containerResource: Resource;
  readonly executors: number | undefined;
  readonly durationMs: number;
  readonly deadline: number;
}

export type { Slot };

interface Listener {
  /** Called again if the reservation is updated. */
  booked(slot: Slot): void;
  note(message: string): void;
}

/**
 * Books the earliest slot, and resolves as it begins. The manager releases the reservation when this process ends.
 * Meanwhile the wait outlasts a restart of the manager. The slot that is returned follows later updates.
 */
export async function awaitSlot(
  cluster: string | undefined,
  wish: Wish,
  listener: Listener,
): Promise<{ endpoint: Endpoint; slot: () => Slot }> {
  let updated: Slot | undefined;
  let lost: Error | undefined;

  async function join(call: (channel: Channel) => Promise<Slot>) {
    const endpoint = findManager({ cluster });
    const { channel, reply } = await joinManager(endpoint, "driver", (opened) => {
      opened.serve(toDriver.rebooked, (slot) => {
        updated = slot;
        listener.booked(slot);
      });
      opened.serve(toDriver.terminated, ({ code, message }) => {
        lost = new HeddleError(code, `${message} The job has not started: run it again.`);
      });
      return call(opened);
    });
    const link = { endpoint, reply, open: true };
    updated = undefined;
    channel.keepAlive(false);
    void channel.closed.then(() => {
      link.open = false;
    });
    return link;
  }

  let link = await join((channel) => channel.call(fromDriver.book, wish));
  const slot = () => updated ?? link.reply;
  const { reservationId } = slot();
  listener.booked(slot());
  let away = false;
  while (!link.open || Date.now() < slot().start) {
    await sleep(link.open ? Math.min(GLANCE_MS, slot().start - Date.now()) : GLANCE_MS);
    if (lost) throw lost;
    if (link.open) continue;
    if (!away) listener.note(`The manager has gone. Waiting for it to come back with ${reservationId}.`);
    away = true;
    if (Date.now() >= slot().end) {
      throw new HeddleError(
        "MANAGER_LOST",
        `The manager was away for all of the slot of ${reservationId}. Run the job again once it is up.`,
      );
    }
    try {
      link = await join((channel) => channel.call(fromDriver.resume, { reservationId }));
      away = false;
    } catch (error) {
      if (Object(error).code === "UNKNOWN_RESERVATION") throw error;
    }
  }
  return { endpoint: link.endpoint, slot };
}
