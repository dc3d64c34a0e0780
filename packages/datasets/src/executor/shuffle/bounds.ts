import type { Keys } from "../../records/keys/key-list.js";
import { compareWords } from "../../records/keys/order.js";
import { KEY_PREFIX_WORDS, type KeySample } from "./map-output.js";

const SAMPLES_PER_PARTITION = 100;
const GOLDEN_RATIO = 0.618033988749895;

/** How many keys each run should offer, for partitions within a few percent of each other. */
export const samplesPerRun = (partitions: number, mapTasks: number): number =>
  Math.ceil((SAMPLES_PER_PARTITION * partitions) / mapTasks);

/** Evenly spaced keys of a sorted run. Runs are much alike, so each `seed` starts at another offset. */
export function sampleRun({ words, offsets }: Keys, order: Int32Array, wanted: number, seed: number): KeySample[] {
  const count = Math.min(wanted, order.length);
  const weight = order.length / count;
  const phase = (seed * GOLDEN_RATIO) % 1;
  return Array.from({ length: count }, (_, i) => {
    const position = order[Math.floor((i + phase) * weight)]!;
    const start = offsets[position]!;
    return { key: words.slice(start, Math.min(offsets[position + 1]!, start + KEY_PREFIX_WORDS)), weight };
  });
}

/**
 * The least key of each partition but the first. They are chosen after the map stage, from runs that are sorted
 * anyway, so a sort reads its input once and needs no sampling job.
 */
export function chooseBounds(samples: readonly KeySample[], partitions: number): Int32Array[] {
  const sorted = samples.toSorted(({ key: a }, { key: b }) => compareWords(a, 0, a.length, b, 0, b.length));
  const total = sorted.reduce((sum, { weight }) => sum + weight, 0);
  let next = 0;
  let below = 0;
  return Array.from({ length: partitions - 1 }, (_, i) => {
    while (next < sorted.length - 1 && below < (total * (i + 1)) / partitions) below += sorted[next++]!.weight;
    return sorted[next]?.key ?? new Int32Array(0);
  });
}
