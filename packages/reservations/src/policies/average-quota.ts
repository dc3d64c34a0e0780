import { formatDuration } from "@heddle/base";
import { amountOf } from "@heddle/resources";
import type { Definition } from "../definition.js";
import type { Refusal } from "../error.js";
import { fold, unfold } from "../load.js";
import type { Skyline } from "../skyline.js";
import { type Ledger, percentOf } from "./availability.js";

interface Excess {
  readonly at: number;
  readonly average: number;
}

/** The area under one kind of a skyline, up to each change point. */
function areasOf({ times, values }: Skyline, kind: string): Float64Array {
  const areas = new Float64Array(times.length);
  for (let point = 1, area = 0; point < times.length; point++) {
    area += (values[point - 1]?.[kind] ?? 0) * ((times[point] ?? 0) - (times[point - 1] ?? 0));
    areas[point] = area;
  }
  return areas;
}

/**
 * YARN's estimate. It samples the area at each change point and every window after one, and takes from each sample
 * the last that is at least a window older. So 25% held for 25 hours counts as 26% of a day.
 */
function sampledExcess(held: Skyline, kind: string, window: number, limit: number, from: number, to: number) {
  const { times, values } = held;
  const areas = areasOf(held, kind);
  if (Math.round((areas.at(-1) ?? 0) / window) <= limit) return undefined;
  const rate = (point: number) => values[point]?.[kind] ?? 0;
  const samplesIn = (point: number) => {
    const next = times[point + 1] ?? Infinity;
    return next > to ? 1 : Math.ceil((next - (times[point] ?? 0)) / window);
  };
  let older = -1;
  const sampleAtOrBefore = (time: number): number => {
    while ((times[older + 1] ?? Infinity) <= time) older++;
    if (older < 0) return 0;
    const elapsed = time - (times[older] ?? 0);
    const windows = elapsed < window ? 0 : Math.min(Math.floor(elapsed / window), samplesIn(older) - 1);
    return Math.round((areas[older] ?? 0) / window) + rate(older) * windows;
  };
  for (let point = 0; point < times.length; point++) {
    const start = times[point] ?? 0;
    const first = Math.round((areas[point] ?? 0) / window);
    // From its second sample on, a long piece gives the same figure at each, so one within the range is enough.
    const last = samplesIn(point) - 1;
    const inRange = last > 0 ? Math.max(1, Math.ceil((from - start) / window)) : 1;
    for (let sample = 0; sample <= last; sample = sample === 0 ? inRange : Infinity) {
      const at = start + sample * window;
      if (at < from || at > to) continue;
      const average = first + rate(point) * sample - sampleAtOrBefore(at - window);
      if (average > limit) return { at, average } satisfies Excess;
    }
  }
  return undefined;
}

/** The true sliding average, in whole units. It peaks where one end of the window is on a change point. */
function exactExcess(held: Skyline, kind: string, window: number, limit: number, from: number, to: number) {
  const { times, values } = held;
  const areas = areasOf(held, kind);
  if (Math.floor((areas.at(-1) ?? 0) / window) <= limit) return undefined;
  const areaReader = () => {
    let point = -1;
    return (time: number): number => {
      while ((times[point + 1] ?? Infinity) <= time) point++;
      return point < 0 ? 0 : (areas[point] ?? 0) + (values[point]?.[kind] ?? 0) * (time - (times[point] ?? 0));
    };
  };
  for (const shift of [0, window]) {
    const [upToEnd, upToStart] = [areaReader(), areaReader()];
    for (const time of times) {
      const at = time + shift;
      if (at <= from || at >= to) continue;
      const average = Math.floor((upToEnd(at) - upToStart(at - window)) / window);
      if (average > limit) return { at, average } satisfies Excess;
    }
  }
  return undefined;
}

const inWords = (amount: number, kind: string) => `${amount} ${kind === "memory-mb" ? "MiB" : kind}`;

/** Where a skyline would take its user over the average quota. */
export function averageExcess(wanted: Skyline, definition: Definition, ledger: Ledger): Refusal | undefined {
  const { own, settings } = ledger;
  if (!settings.quotas) return undefined;
  const { windowMs, averagePercent, instantaneousMaxPercent } = settings.quotas;
  const { arrival, deadline, period } = definition;
  const limit = percentOf(settings.capacity, averagePercent);
  const [from, to] = [arrival - windowMs, deadline + windowMs];
  // Most users could put all that they hold into one window and stay under, which takes no copying to see.
  const clearlyUnder = (kind: string) => {
    const spare = amountOf(limit, kind) * windowMs - wanted.areaAround(kind, from, to);
    return amountOf(own.onceSeconds, kind) * 1000 <= spare || own.once.areaAround(kind, from, to) <= spare;
  };
  if (!period && !own.recurs && Object.keys(limit).every(clearlyUnder)) return undefined;

  const heldBetween = (from: number, to: number): Skyline => {
    const held = own.between(from, to);
    held.add(period ? unfold(fold(wanted.intervals(), period), period, from, to) : wanted);
    // Summing a change point is far less work than placing by one.
    ledger.spend(held.times.length / 10);
    return held;
  };
  const find = (measure: typeof exactExcess, held: Skyline, from: number, to: number): Refusal | undefined => {
    for (const kind of Object.keys(limit)) {
      const excess = measure(held, kind, windowMs, amountOf(limit, kind), from, to);
      if (!excess) continue;
      const reason =
        `the user's average over the preceding ${formatDuration(windowMs)} would be ${inWords(excess.average, kind)}, ` +
        `above the average quota of ${averagePercent}% (${inWords(amountOf(limit, kind), kind)})`;
      return { limit: "average-quota", at: excess.at, reason };
    }
    return undefined;
  };

  // Where samples fall depends on how YARN cuts the skyline: only a mix of recurring and one-off load is cut clean.
  const mixed = own.recurs && own.once.times.length > 0;
  const pieceStart = own.recurs ? from : own.once.pieceAt(from).start;
  const held = heldBetween(Number.isFinite(pieceStart) ? pieceStart : from, mixed ? to : to + 1);
  const sampled = find(sampledExcess, held, from, to);
  if (sampled || averagePercent >= Math.min(instantaneousMaxPercent, 100)) return sampled;

  // The samples can miss a peak, and they stop after the first occurrence.
  if (!period) return find(exactExcess, held, wanted.start, wanted.end + windowMs);
  const horizon = Math.max(own.once.end, deadline) + settings.maxPeriodMs + windowMs;
  return find(exactExcess, heldBetween(from, horizon), wanted.start, horizon);
}
