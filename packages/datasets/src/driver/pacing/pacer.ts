/** A turn that is handed out late may be made up for by this much. Turns are that much further apart in a second. */
export const SLACK_MS = 20;
const FIRST_LIMIT = 10;
const LEAST_LIMIT = 0.5;

export interface Refusal {
  /** That of the refused call's turn. */
  readonly round: number;
  readonly pauseMs?: number | undefined;
  /** How fast the job was answered, if nothing has limited it yet. */
  readonly perSecond?: number | undefined;
}

/** Decides when a dataset's calls may begin. It has no clock: each method is told the time, in milliseconds. */
export class Pacer {
  /** Rises when the job is slowed. Calls of earlier rounds do not slow it again. */
  round = 0;
  #limit: number;
  #lastTurnAt = Number.NEGATIVE_INFINITY;
  #pausedUntil = Number.NEGATIVE_INFINITY;

  constructor(private readonly perSecond = Number.POSITIVE_INFINITY) {
    this.#limit = perSecond;
  }

  get isFree(): boolean {
    return this.#limit === Number.POSITIVE_INFINITY;
  }

  get nextTurnAt(): number {
    return Math.max(this.#lastTurnAt + this.#interval, this.#pausedUntil);
  }

  /** How many of the calls may begin now. */
  grant(now: number, wanted: number): number {
    if (this.isFree) return Number.POSITIVE_INFINITY;
    if (now < this.nextTurnAt) return 0;
    const first = Math.max(this.nextTurnAt, now - SLACK_MS);
    const turns = Math.min(wanted, 1 + Math.floor((now - first) / this.#interval));
    this.#lastTurnAt = first + (turns - 1) * this.#interval;
    return turns;
  }

  answered(_now: number, count: number): void {
    this.#limit = Math.min(this.perSecond, this.#limit + 0.1 * count);
  }

  refused(now: number, { round, pauseMs = 0, perSecond = 0 }: Refusal): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs);
    if (round < this.round) return;
    this.round++;
    const limit = this.isFree ? Math.max(FIRST_LIMIT, perSecond / 2) : Math.max(LEAST_LIMIT, 0.7 * this.#limit);
    this.#limit = Math.min(this.perSecond, limit);
  }

  get #interval(): number {
    return (1000 + SLACK_MS) / this.#limit;
  }
}
