import { type GroupError, missing } from "../error.js";
import { Poller } from "./poller.js";

/** How long members have to say that they are in a call which has timed out. */
const ROLL_CALL_MS = 500;

/** The lane whose call is under way. */
interface Watched {
  readonly members: readonly number[];
  readonly started: number;
  callRoll(): number;
  fail(error: GroupError): void;
}

/** Runs a member's collective calls one at a time, in the order made, and ends one that has waited too long. */
export class Turns {
  readonly poller = new Poller();
  readonly #timeoutMs: number;
  readonly #timer: NodeJS.Timeout;
  readonly #queue: (() => void)[] = [];
  #busy = false;
  #lane: Watched | undefined;
  /** Counted in ticks, so that time which this member spent computing is held against nobody. */
  #waitedMs = 0;
  #present: Set<number> | undefined;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
    const tickMs = Math.min(ROLL_CALL_MS / 2, Math.ceil(timeoutMs / 4));
    this.#timer = setInterval(() => this.#tick(tickMs), tickMs);
  }

  /** Returns a promise if it is not yet the caller's turn. */
  enter(): Promise<void> | undefined {
    if (this.#busy) return new Promise((resolve) => this.#queue.push(resolve));
    this.#busy = true;
    return undefined;
  }

  watch(lane: Watched): void {
    this.#lane = lane;
    this.#waitedMs = 0;
    this.#present = undefined;
    this.poller.start();
  }

  leave(): void {
    this.#lane = undefined;
    this.poller.stop();
    const next = this.#queue.shift();
    if (next) next();
    else this.#busy = false;
  }

  /** `rank` has answered the roll call. */
  present(rank: number): void {
    this.#present?.add(rank);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #tick(tickMs: number): void {
    const lane = this.#lane;
    if (!lane) return;
    this.#waitedMs += tickMs;
    if (this.#waitedMs <= this.#timeoutMs) return;
    const present = this.#present;
    if (!present) {
      // The member that this one waits for may itself be waiting for another.
      this.#present = new Set([lane.callRoll()]);
    } else if (this.#waitedMs > this.#timeoutMs + ROLL_CALL_MS + tickMs) {
      const absent = lane.members.filter((rank) => !present.has(rank));
      const call = `call ${lane.started} within ${this.#timeoutMs} ms (timeoutMs)`;
      lane.fail(absent.length > 0 ? missing(absent, `make ${call}`) : missing(lane.members, `finish ${call}`));
    }
  }
}
