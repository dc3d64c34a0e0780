import { ReservationError } from "./error.js";

export const DAY = 86_400_000;

/** Past these, a request is refused with TOO_LARGE. */
export const LIMITS = Object.freeze({
  stages: 1000,
  /** Over all the stages of a request. */
  gangs: 50_000,
  /** From arrival to deadline. */
  windowMs: 366 * DAY,
  /** Occurrences of one reservation within the plan's longest period. */
  occurrences: 8640,
  /** Change points that recurring reservations may put into one span of time that is read. */
  changePoints: 1_000_000,
  /** Change points that placing one request may read, over all its stages and occurrences. */
  work: 1_000_000,
});

/** The end of the year 9999, which keeps every sum of times exact and printable. */
export const LAST_TIME = 253_402_300_799_999;

export function checkChangePoints(count: number): void {
  if (count <= LIMITS.changePoints) return;
  const message = `Recurring reservations change over ${LIMITS.changePoints} times in that span. Ask about a shorter one.`;
  throw new ReservationError("TOO_LARGE", message);
}

/** Counts work instead of timing it, so that a plan decides alike on every machine. */
export function workMeter(): (changePoints: number) => void {
  let spent = 0;
  return (changePoints) => {
    spent += changePoints;
    if (spent <= LIMITS.work) return;
    const message = `Placing the request reads over ${LIMITS.work} change points. Use a shorter window or fewer stages.`;
    throw new ReservationError("TOO_LARGE", message);
  };
}
