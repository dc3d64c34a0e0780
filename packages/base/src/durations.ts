import { HeddleError } from "./error.js";

const UNITS = [
  { symbol: "d", milliseconds: 86_400_000, spelling: /^(d|days?)$/ },
  { symbol: "h", milliseconds: 3_600_000, spelling: /^(h|hrs?|hours?)$/ },
  { symbol: "m", milliseconds: 60_000, spelling: /^(m|mins?|minutes?)$/ },
  { symbol: "s", milliseconds: 1000, spelling: /^(s|secs?|seconds?)$/ },
  { symbol: "ms", milliseconds: 1, spelling: /^(ms|milliseconds?)$/ },
];

/** Reads `20m`, `1h30m`, `1.5 hours` or `PT20M`, in milliseconds. A day is 24 hours, and a bare number is refused. */
export function parseDuration(text: string, { orZero = false } = {}): number {
  const refuse = (cause: string) =>
    new HeddleError("INVALID_DURATION", `${JSON.stringify(text)} ${cause}. Write it like 90s, 20m or 1h30m.`);
  // In ISO 8601, an M before the T means months, which have no fixed length.
  let rest = text
    .trim()
    .toLowerCase()
    .replace(/^p(\d+d)?(?:t|$)/, "$1");
  let total = 0;
  let previous = Infinity;
  do {
    const [part, amount, word = ""] = /^(\d+(?:\.\d+)?) ?([a-z]*) ?/.exec(rest) ?? [];
    const unit = UNITS.find(({ spelling }) => spelling.test(word));
    if (!part || !unit) throw refuse(part && part === rest && !word ? "needs a unit" : "is not a duration");
    if (unit.milliseconds >= previous) throw refuse("must give each unit once, largest first");
    previous = unit.milliseconds;
    total += Math.round(Number(amount) * unit.milliseconds);
    rest = rest.slice(part.length);
  } while (rest !== "");
  if ((total === 0 && !orZero) || total > 3660 * 86_400_000) throw refuse("must be from a millisecond to ten years");
  return total;
}

/** Writes milliseconds in the form that `parseDuration` reads, losing nothing. */
export function formatDuration(milliseconds: number): string {
  let rest = milliseconds;
  let text = "";
  for (const unit of UNITS) {
    if (rest >= unit.milliseconds) text += `${Math.floor(rest / unit.milliseconds)}${unit.symbol}`;
    rest %= unit.milliseconds;
  }
  return text || "0s";
}

/** A measured time, in at most two units: `350ms`, `1.5s`, `42s`, `3m5s`, `2d4h`. */
export function roughDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.max(0, Math.round(milliseconds))}ms`;
  if (milliseconds < 9950) return `${Math.round(milliseconds / 100) / 10}s`;
  const whole = Math.round(milliseconds / 1000) * 1000;
  const least = UNITS[UNITS.findIndex((unit) => whole >= unit.milliseconds) + 1]?.milliseconds ?? 1;
  return formatDuration(whole - (whole % least));
}
