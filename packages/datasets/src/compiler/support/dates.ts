export const DAY_MS = 86_400_000;
const LAST_MS = 8.64e15;
const REMEMBERED = 2 ** 13;

export const clipTime = (time: number): number => (Math.abs(time) <= LAST_MS ? Math.trunc(time) + 0 : Number.NaN);

/** Remembers a slow function of an integer, since columns of dates have few different ones. */
function remembered<T>(compute: (key: number) => T): (key: number) => T {
  const keys = new Float64Array(REMEMBERED).fill(Number.NaN);
  const results = new Array<T>(REMEMBERED);
  const renew = (key: number, slot: number) => {
    results[slot] = compute(key);
    keys[slot] = key;
  };
  return (key) => {
    const slot = key & (REMEMBERED - 1);
    if (keys[slot] !== key) renew(key, slot);
    return results[slot]!;
  };
}

const textOfDay = remembered((day) => new Date(day * DAY_MS).toISOString());
/** Its key counts days as if each year had 13 months of 32. */
const startOfDay = remembered((key) => {
  const parts = [Math.floor(key / 416), Math.floor(key / 32) % 13, key % 32];
  return Date.parse(parts.map((part, at) => String(part).padStart(at === 0 ? 4 : 2, "0")).join("-"));
});

/** The year, month, day and weekday of a day since 1970, from bits 12, 8, 3 and 0 on. */
export const calendar = remembered((day) => {
  const date = new Date(day * DAY_MS);
  return (date.getUTCFullYear() << 12) | (date.getUTCMonth() << 8) | (date.getUTCDate() << 3) | date.getUTCDay();
});

export const isoText = (time: number): string =>
  time % DAY_MS === 0 ? textOfDay(time / DAY_MS) : new Date(time).toISOString();

/** The time of `YYYY-MM-DD`, and NaN for any other text. */
export function isoDay(bytes: Uint8Array, start: number, end: number): number {
  if (end - start !== 10) return Number.NaN;
  let digits = 0;
  for (let at = 0; at < 10; at++) {
    const digit = bytes[start + at]! - 0x30;
    if (at === 4 || at === 7 ? digit !== -3 : digit >>> 0 > 9) return Number.NaN;
    if (digit >= 0) digits = digits * 10 + digit;
  }
  const [month, day] = [((digits / 100) | 0) % 100, digits % 100];
  return month > 12 || day > 31 ? Number.NaN : startOfDay(((digits / 10_000) | 0) * 416 + month * 32 + day);
}
