import { Throttle } from "./throttle.js";

/** A turn that is handed out late may be made up for by this much. So a second's turns are spread over that much more. */
export const SLACK_MS = 20;
/** A turn that is later than this was not wanted, and is not made up for. */
const IDLE_MS = 500;

/** Decides when a dataset's calls may begin. It has no clock: each method is told the time, in milliseconds. */
export class Pacer {
  readonly #throttle: Throttle;
  #lastTurnAt = Number.NEGATIVE_INFINITY;
  #pausedUntil = Number.NEGATIVE_INFINITY;
  #isHolding = false;

  constructor(private readonly perSecond = Number.POSITIVE_INFINITY) {
    this.#throttle = new Throttle(perSecond);
  }

  /** That of the turns which are granted now. */
  get round(): number {
    return this.#throttle.round;
  }

  /** Nothing limits the calls: there is no rate, and none has been refused. */
  get isFree(): boolean {
    return this.#interval === 0;
  }

  get nextTurnAt(): number {
    return Math.max(this.#lastTurnAt + this.#interval, this.#pausedUntil);
  }

  /** How many of the calls may begin now. */
  grant(now: number, wanted: number): number {
    if (this.isFree) return Number.POSITIVE_INFINITY;
    const lateMs = now - this.nextTurnAt;
    const first = lateMs > IDLE_MS ? now : now - Math.min(lateMs, SLACK_MS);
    const turns = now < this.nextTurnAt ? 0 : Math.min(wanted, 1 + Math.floor((now - first) / this.#interval));
    if (turns > 0) {
      this.#lastTurnAt = first + (turns - 1) * this.#interval;
      this.#throttle.sent(now, turns, this.#isHolding || turns < wanted);
    }
    this.#isHolding = turns < wanted;
    return turns;
  }

  /** `pauseMs` is how long the service has asked to be left alone. */
  refused(now: number, round: number, pauseMs = 0): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs);
    this.#throttle.refused(now, round, pauseMs);
  }

  get #interval(): number {
    return (1000 + SLACK_MS) / Math.min(this.perSecond, this.#throttle.limit);
  }
}
