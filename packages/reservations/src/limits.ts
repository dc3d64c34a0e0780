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
});

/** The end of the year 9999, which keeps every sum of times exact and printable. */
export const LAST_TIME = 253_402_300_799_999;
