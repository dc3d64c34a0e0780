import { sumOf, usageReport } from "../reports/usage.js";
import type { Query, Scene } from "./scene.js";

const HOUR_MS = 3_600_000;
/** How many steps each has, and of how many hours. */
const PERIODS = { "24h": [24, 1], "7d": [28, 6], "30d": [30, 24], "90d": [90, 24] } as const;
const ROWS_SHOWN = 100;
const SERIES_SHOWN = 6;

const isPeriod = (text: unknown): text is keyof typeof PERIODS =>
  typeof text === "string" && Object.hasOwn(PERIODS, text);

export function* usage({ state, caller, now }: Scene, query: Query) {
  const by = query.by === "queue" ? "queue" : "user";
  const [length, hours] = PERIODS[isPeriod(query.period) ? query.period : "7d"];
  const stepMs = hours * HOUR_MS;
  // Steps begin on the viewer's own hours and days.
  const offset = Number.isInteger(query.utcOffsetMinutes) ? (Number(query.utcOffsetMinutes) % 1440) * 60_000 : 0;
  const to = now - ((now + offset) % stepMs) + stepMs;
  const from = to - length * stepMs;
  const all = yield* usageReport(state, caller, { by, from, to, stepMs }, now);
  const others = all.slice(SERIES_SHOWN);
  const rest = Array.from({ length }, (_, index) => sumOf(others.flatMap(({ steps }) => steps[index] ?? [])));
  return {
    period: { by, from, stepMs, steps: length } as const,
    total: { ...sumOf(all), rows: all.length },
    /** The largest first. */
    rows: all.slice(0, ROWS_SHOWN).map(({ steps, ...row }) => row),
    /** The largest few, and then all the others under the name "". */
    series: [
      ...all.slice(0, SERIES_SHOWN).map(({ name, steps }) => ({ name, steps })),
      ...(others.length > 0 ? [{ name: "", steps: rest }] : []),
    ],
  };
}
