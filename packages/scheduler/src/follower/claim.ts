import { type Interval, intervalsBetween, type Reservation } from "@heddle/reservations";
import { NO_RESOURCE } from "@heddle/resources";
import { type ApplicationRecord, type Ask, type Grant, isGrant, type Share } from "../model/holders.js";
import { Tally } from "../tally.js";

/** How long into its slot room is kept for an application that was announced, and has yet to ask for it. */
const STARTUP_MS = 30_000;

/** The occurrence of a reservation that an application runs in. */
export interface Turn {
  readonly start: number;
  readonly deadline: number;
}

/** Containers that a reservation must be able to start at a time. Without an `ask`, they are only expected. */
export interface Debt {
  readonly claim: Claim;
  readonly size: Tally;
  readonly count: number;
  readonly at: number;
  readonly ask?: Ask;
}

/** What a reservation holds from now to the end of its next occurrence. */
function upcoming(reservation: Reservation, now: number): Interval[] {
  const { arrival, deadline, period } = reservation.definition;
  return intervalsBetween(reservation, now, period ? Math.max(now, arrival) + period : deadline);
}

/** The occurrence with the next slot. For a one-off whose slots are over, what is left until its deadline. */
export function nextTurn(reservation: Reservation, now: number): Turn {
  const { deadline, period } = reservation.definition;
  const start = upcoming(reservation, now)[0]?.start ?? now;
  const periods = period ? Math.max(0, Math.floor((start - deadline) / period) + 1) : 0;
  return { start, deadline: deadline + periods * (period ?? 0) };
}

/** A reservation that is in use. One that nobody uses has no claim, and so its room is anyone's. */
export class Claim {
  /** Oldest first. */
  readonly members = new Map<ApplicationRecord, { turn: Turn; readonly onLate: "continue" | "kill" }>();
  /** The turn for which an application has been announced. */
  expected: Turn | undefined = undefined;

  constructor(
    public reservation: Reservation,
    readonly share: Share,
  ) {}

  get expectedUntil(): number {
    return this.expected ? this.expected.start + STARTUP_MS : -Infinity;
  }

  guaranteeAt(time: number): Tally {
    return Tally.of(intervalsBetween(this.reservation, time, time + 1)[0]?.resource ?? NO_RESOURCE);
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
    const last = intervalsBetween(this.reservation, now - spanMs, now + 1).at(-1);
    return last ? this.covered(last.end - 1) : [];
  }

  /** What waits and is within the guarantee, now or in the next `leadMs`, soonest first. */
  debts(now: number, leadMs: number): Debt[] {
    const waiting = [...this.members].filter(([application]) => application.waiting > 0);
    const isExpected = now < this.expectedUntil;
    if (waiting.length === 0 && !isExpected) return [];
    const { partition } = this.share;
    const owed = new Map<Ask | Tally, Debt>();
    for (const { start: at, resource } of intervalsBetween(this.reservation, now, now + leadMs + 1)) {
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
}

/** Its master first, then the oldest. */
function asksOf({ requests }: ApplicationRecord): Ask[] {
  const asks = new Set([...requests.values()].filter((entry): entry is Ask => !isGrant(entry)));
  return [...asks].sort((a, b) => Number(b.line === "master") - Number(a.line === "master"));
}
