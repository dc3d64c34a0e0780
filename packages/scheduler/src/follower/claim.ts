import { type Interval, intervalsBetween, type Reservation } from "@heddle/reservations";
import { NO_RESOURCE } from "@heddle/resources";
import { type ApplicationRecord, type Ask, type Grant, isGrant, type Share } from "../model/holders.js";
import { Tally } from "../tally.js";
import type { Risk } from "./risks.js";
import { type Turn, upcoming } from "./turn.js";

/** How long into its slot room is kept for an application that was announced, and has yet to ask for it. */
const STARTUP_MS = 30_000;

/** Containers that a reservation must be able to start at a time. Without an `ask`, they are only expected. */
export interface Debt {
  readonly claim: Claim;
  readonly size: Tally;
  readonly count: number;
  readonly at: number;
  readonly ask?: Ask;
}

/** A reservation that is in use. One that nobody uses has no claim, and so its room is anyone's. */
export class Claim {
  /** Oldest first. */
  readonly members = new Map<ApplicationRecord, { turn: Turn; readonly onLate: "continue" | "kill" }>();
  /** The turn for which an application has been announced. */
  expected: Turn | undefined = undefined;
  /** As of the last event. */
  risk: Risk | undefined = undefined;

  constructor(
    public reservation: Reservation,
    readonly share: Share,
  ) {}

  get expectedUntil(): number {
    return this.expected ? this.expected.start + STARTUP_MS : -Infinity;
  }

  guaranteeAt(time: number): Tally {
    return Tally.of(this.#guaranteed(time, time + 1)[0]?.resource ?? NO_RESOURCE);
  }

  /** The next time at which what it is owed within `leadMs` may change. */
  nextChange(now: number, leadMs: number): number {
    const edges = [now, now + leadMs].flatMap((from) => {
      const [first, second] = upcoming(this.reservation, from);
      return [first?.start, first?.end, second?.start].map((time) => (time ?? Infinity) - (from - now));
    });
    const deadlines = [...this.members.values()].map(({ turn }) => turn.deadline);
    return [...edges, ...deadlines, this.expectedUntil].reduce((a, b) => (b > now && b < a ? b : a), Infinity);
  }

  /** The containers that the guarantee covers at a time: the oldest that fit, and a gang only whole. */
  covered(time: number): Grant[] {
    const { partition } = this.share;
    const left = this.guaranteeAt(time);
    const units = new Map<Grant | string, Grant[]>();
    for (const [{ grants }, { turn }] of this.members) {
      if (time >= turn.deadline) continue;
      for (const grant of grants) {
        const unit = units.get(grant.gang ?? grant) ?? [];
        if (!grant.dying && unit.push(grant) === 1) units.set(grant.gang ?? grant, unit);
      }
    }
    return [...units.values()].flatMap((unit) => {
      const size = unit[0]?.size;
      if (!size || partition.slots(left, size) < unit.length) return [];
      left.add(size, -unit.length);
      return unit;
    });
  }

  /** Those that it covers now, or did at the end of a slot in the last `spanMs`. */
  coveredLately(now: number, spanMs: number): Grant[] {
    const last = this.#guaranteed(now - spanMs, now + 1).at(-1);
    return last ? this.covered(last.end - 1) : [];
  }

  /** What waits and is within the guarantee, now or in the next `leadMs`, soonest first. */
  debts(now: number, leadMs: number): Debt[] {
    const waiting = [...this.members].filter(([application]) => application.waiting > 0);
    const isExpected = now < this.expectedUntil;
    if (waiting.length === 0 && !isExpected) return [];
    const { partition } = this.share;
    const owed = new Map<Ask | Tally, Debt>();
    for (const { start: at, resource } of this.#guaranteed(now, now + leadMs + 1)) {
      const left = Tally.of(resource);
      for (const { size } of this.covered(at)) left.add(size, -1);
      for (const { size, count } of owed.values()) left.add(size, -count);
      for (const [application, { turn }] of waiting) {
        if (at >= turn.deadline) continue;
        for (const ask of asksOf(application)) {
          if (owed.has(ask)) continue;
          if (partition.slots(left, ask.size) >= ask.count) {
            left.add(ask.size, -ask.count);
            owed.set(ask, { claim: this, size: ask.size, count: ask.count, at, ask });
          } else if (ask.line === "master") {
            break;
          }
        }
      }
      if (!isExpected || at >= this.expectedUntil) continue;
      for (const { capability } of this.reservation.definition.stages) {
        const size = Tally.of(capability);
        const count = size.memory > 0 ? partition.slots(left, size) : 0;
        if (!(count > 0)) continue;
        left.add(size, -count);
        owed.set(size, { claim: this, size, count, at });
      }
    }
    return [...owed.values()];
  }

  /** An occurrence that does not fit is owed nothing, so that it takes no room from older ones or from other queues. */
  #guaranteed(from: number, to: number): Interval[] {
    const lapses = this.risk?.lapses.filter(({ start, end }) => start < to && from < end) ?? [];
    return intervalsBetween(this.reservation, from, to).filter(
      (held) => !lapses.some(({ start, end }) => start <= held.start && held.start < end),
    );
  }
}

/** Its master first, then the oldest. */
function asksOf({ requests }: ApplicationRecord): Ask[] {
  const asks = new Set(requests.values().filter((entry): entry is Ask => !isGrant(entry)));
  return [...asks].sort((a, b) => Number(b.line === "master") - Number(a.line === "master"));
}
