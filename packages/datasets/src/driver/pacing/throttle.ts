/** Calls a second after the first refusal, when nothing is known yet. */
const FIRST_LIMIT = 10;
const LEAST_LIMIT = 1 / 30;
/** While every call is refused, this is how soon the job finds that the service is back. */
const OUTAGE_LIMIT = 1;
/** Less is too little to judge by. A pause makes each refusal too costly to wait for more. */
const SPAN = { leastMs: 1000, leastCalls: 8 };
const CUT = 0.75;
/** How far below a rate that the service has kept up a cut may go. */
const MARGIN = 0.85;
/** Growth in a second, as a share of the limit. After a cut it starts at the least, and speeds up. */
const GROWTH = { least: 0.02, most: 1.5 };
/** A service that refuses more than this is not merely flaky. */
const MOST_NOISE = 0.7;
const NOISE_MS = 30_000;

/**
 * Learns from a service's refusals how many calls it takes in a second. It judges by spans from one refusal to a later
 * one. A quota is spent at both ends of such a span, so what was accepted within it is a rate that can be kept up.
 * Refusals that go on below that rate are noise, which slowing down would not cure.
 */
export class Throttle {
  limit = Number.POSITIVE_INFINITY;
  /** Rises with each cut. The refusals of calls from earlier rounds have been answered already. */
  round = 0;
  #span = { from: 0, sent: 0, refused: 0 };
  #proven = 0;
  #noise = { share: 0, until: 0 };
  /** Below this the limit grows as fast as it may. Above it, growth starts from the least, and doubles. */
  #caution = { above: Number.POSITIVE_INFINITY, from: 0, doublingMs: 1 };

  constructor(private readonly most: number) {}

  /** The limit grows only while it holds calls back, so that it stays near what has been tried. */
  sent(now: number, calls: number, wereHeld: boolean): void {
    this.#span.sent += calls;
    if (!wereHeld) return;
    const { above, from, doublingMs } = this.#caution;
    const growth =
      this.limit < above ? GROWTH.most : Math.min(GROWTH.most, GROWTH.least * 2 ** ((now - from) / doublingMs));
    // Where calls are few, a second is too short a time to learn anything in.
    this.limit = Math.min(this.most, this.limit + calls * growth * Math.min(1, this.limit / 3));
  }

  refused(now: number, round: number, pauseMs: number): void {
    if (round < this.round) return;
    if (this.round === 0) this.#cutTo(now, Math.min(FIRST_LIMIT, CUT * this.most));
    else this.#judge(now, pauseMs);
  }

  #judge(now: number, pauseMs: number): void {
    const { from, sent } = this.#span;
    const refused = ++this.#span.refused;
    const accepted = Math.max(0, sent - refused);
    const isNoisy = now < this.#noise.until;
    if (accepted > 0 && !isNoisy) this.#beCautious(now, pauseMs);
    if (now - from < SPAN.leastMs || (pauseMs === 0 && sent < SPAN.leastCalls)) return;
    const share = refused / (accepted + refused);
    // One more may have been accepted than the quota gained meanwhile.
    const rate = (1000 * Math.max(0, accepted - 1)) / (now - from);
    const wasSafe = this.limit <= this.#proven;
    if (accepted === 0) {
      // An outage tells nothing of the rate, and where the service names a pause, that is enough.
      this.#cutTo(now, pauseMs > 0 ? this.limit : Math.max(this.limit / 4, Math.min(this.limit, OUTAGE_LIMIT)));
    } else if (isNoisy ? share <= this.#noise.share : wasSafe && share <= MOST_NOISE) {
      if (!isNoisy) this.#noise = { share: Math.min(MOST_NOISE, 0.05 + 1.5 * share), until: now + NOISE_MS };
      this.#span = { from: now, sent: 0, refused: 0 };
      this.#proven = rate;
      this.#caution.above = Number.POSITIVE_INFINITY;
    } else {
      this.#proven = wasSafe ? rate : Math.max(rate, this.#proven);
      const limit = Math.max(LEAST_LIMIT, MARGIN * this.#proven, CUT * (1 - share) * this.limit);
      this.#cutTo(now, Math.min(this.limit, limit));
      this.#beCautious(now, pauseMs);
    }
  }

  #cutTo(now: number, limit: number): void {
    this.limit = limit;
    this.round++;
    this.#span = { from: now, sent: 0, refused: 0 };
    this.#noise.until = 0;
  }

  /** The more a refusal costs, the longer it is before the next is risked. */
  #beCautious(now: number, pauseMs: number): void {
    const doublingMs = Math.max(1000 + 1.5 * pauseMs, 2000 / this.limit);
    this.#caution = { above: this.limit, from: now + pauseMs, doublingMs };
  }
}
