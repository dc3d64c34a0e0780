import { createRequire } from "node:module";
import type * as levenshtein from "fastest-levenshtein";

/** The candidate that `written` is most likely a slip for, if any is close. */
export function nearest(written: string, candidates: Iterable<string>): string | undefined {
  // Every thread of every executor loads this file, and hardly any needs it.
  const { distance }: typeof levenshtein = createRequire(import.meta.url)("fastest-levenshtein");
  let best: string | undefined;
  let least = Math.max(2, Math.ceil(Math.min(written.length, 30) / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - written.length) >= least) continue;
    const edits = distance(written.toLowerCase(), candidate.toLowerCase());
    if (edits < least && edits < candidate.length) [best, least] = [candidate, edits];
  }
  return best;
}

/** What to say after refusing a name: the one that was probably meant, as for `sep` or `numPartitions`, and all. */
export function choices(written: string, known: readonly string[]): string {
  const lower = written.toLowerCase();
  const overlaps = (name: string) => lower.includes(name.toLowerCase()) || name.toLowerCase().includes(lower);
  const meant = nearest(written, known) ?? (written.length > 2 ? known.find(overlaps) : undefined);
  return `${meant ? `Did you mean ${meant}? ` : ""}It takes ${known.join(", ")}.`;
}
