import { setTimeout as sleep } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import { findManager, fromDriver, joinManager, throughRestarts, toDriver } from "@heddle/client/protocol";
import type { HeldSlot, Wish as Need, Slot } from "@heddle/runtime/options";
import type { Channel } from "@heddle/transport";

/** The clock is read afresh this often, since a timer stands still while the machine sleeps. */
const GLANCE_MS = 1000;
/** How long a probe may go unanswered before another connection is tried. */
const PATIENCE_MS = 5000;
const GLANCES_PER_PROBE = 5;
const ABSENT = ["NO_MANAGER", "NO_TOKEN", "MANAGER_UNREACHABLE", "CONNECTION_CLOSED", "MANAGER_STOPPED"];
/** What no wait would mend. */
const FINAL = ["UNKNOWN_RESERVATION", "UNAUTHORIZED", "TOKEN_EXPIRED", "QUEUE_ACCESS_DENIED", "VERSION_MISMATCH"];

export type Wish = Need & { readonly user: string };

interface Listener {
  /** Called again if the reservation is updated. */
  booked(slot: Slot): void;
  note(message: string): void;
}

/** Books the earliest slot, and holds it through restarts of the manager, which releases it when this process ends. */
export async function bookSlot(cluster: string | undefined, wish: Wish, listener: Listener): Promise<HeldSlot> {
  let updated: Slot | undefined;
  let lost: HeddleError | undefined;
  let [isAway, hasBegun] = [false, false];

  async function join(call: (channel: Channel) => Promise<Slot>) {
    const endpoint = findManager({ cluster });
    const { channel, reply } = await joinManager(endpoint, "driver", (opened) => {
      opened.serve(toDriver.rebooked, (slot) => {
        updated = slot;
        listener.booked(slot);
      });
      opened.serve(toDriver.waiting, ({ reason }) => listener.note(reason));
      opened.serve(toDriver.terminated, ({ code, message }) => {
        lost = new HeddleError(code, message);
      });
      return call(opened);
    });
    channel.keepAlive(false);
    const joined = { endpoint, channel, reply, isOpen: true };
    void channel.closed.then(() => {
      joined.isOpen = false;
    });
    return joined;
  }

  let link = await throughRestarts({ cluster }, () => join((channel) => channel.call(fromDriver.book, wish)));
  const slot = () => updated ?? link.reply;
  const { reservationId } = slot();
  listener.booked(slot());

  async function resume(): Promise<void> {
    const [old, { start }, known] = [link, slot(), updated];
    link = await join((channel) => channel.call(fromDriver.resume, { reservationId }));
    if (updated === known) updated = undefined;
    // Only now, since a manager that was merely slow would have taken that for the job's end.
    old.channel.destroy();
    if (slot().start !== start) listener.booked(slot());
  }

  /** A manager whose machine has lost power closes no connection. */
  function answers(): Promise<boolean> {
    const answer = link.channel.call(fromDriver.probe, {}).then(
      () => true,
      () => false,
    );
    return Promise.race([answer, sleep(PATIENCE_MS, false, { ref: false })]);
  }

  /** It goes on while the job runs, and so must not keep the process alive. */
  async function hold(): Promise<void> {
    let told = "";
    const tell = (news: string) => {
      if (news !== told && !hasBegun) listener.note(news);
      told = news;
    };
    for (let glances = 1; !lost; glances++) {
      await sleep(GLANCE_MS, undefined, { ref: false });
      const mayRest = !isAway && link.isOpen && glances % GLANCES_PER_PROBE !== 0;
      isAway = !mayRest && !(await answers());
      if (isAway && !told) tell(`The manager has gone. Waiting for it to come back with ${reservationId}.`);
      try {
        if (isAway) await resume();
        [isAway, told] = [false, ""];
      } catch (error) {
        if (!(error instanceof HeddleError) || ABSENT.includes(error.code)) continue;
        if (FINAL.includes(error.code)) lost = error;
        else tell(`${error.message} Still waiting with ${reservationId}.`);
      }
    }
  }

  void hold();
  return {
    get slot() {
      return slot();
    },
    get cluster() {
      return link.endpoint.url;
    },
    async begins() {
      const left = () => (isAway || !link.isOpen ? Infinity : slot().start - Date.now());
      while (!lost && left() > 0) await sleep(Math.min(GLANCE_MS, left()));
      // One whose deadline passed while the manager was away may have been forgotten, and the job is only late.
      const isForgotten = lost?.code === "UNKNOWN_RESERVATION" && Date.now() >= slot().deadline;
      if (lost && !isForgotten)
        throw new HeddleError(lost.code, `${lost.message} The job has not started: run it again.`);
      hasBegun = true;
    },
  };
}
