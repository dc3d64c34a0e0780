import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";

type Ranking = readonly (readonly [key: string, value: number])[];

function isTopTen(answer: unknown): answer is Ranking {
  return (
    Array.isArray(answer) &&
    answer.length === 10 &&
    answer.every((entry) => Array.isArray(entry) && typeof entry[0] === "string" && typeof entry[1] === "number") &&
    new Set(answer.map(([key]) => key)).size === answer.length
  );
}

/** Keys with equal values may come in any order, and a tie for last place may be settled for any of its keys. */
export function sameTopTen(a: unknown, b: unknown): boolean {
  if (!isTopTen(a) || !isTopTen(b)) return false;
  const last = a.at(-1)?.[1];
  const values = new Map(b);
  return a.every(([key, value], rank) => value === b[rank]?.[1] && value === (values.get(key) ?? last));
}

/** Sums of floating-point numbers depend on the order of their terms, and DuckDB's decimals are exact. */
const TOLERANCE = 1e-9;

/** Rows must match in order and cell by cell. Whole numbers, such as keys and counts, get no tolerance between them. */
export function sameRows(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => sameRows(each, b[i]));
  if (typeof a !== "number" || typeof b !== "number" || (Number.isInteger(a) && Number.isInteger(b))) return a === b;
  return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
}

/** Identifies the bytes of a folder's part files, in order, wherever they were cut. */
export async function hashParts(folder: string, signal: AbortSignal): Promise<{ bytes: number; sha256: string }> {
  const parts = (await readdir(folder)).filter((name) => name.startsWith("part-")).sort();
  const hash = createHash("sha256");
  let bytes = 0;
  for (const part of parts) {
    for await (const chunk of createReadStream(join(folder, part), { signal, highWaterMark: 2 ** 20 })) {
      hash.update(chunk);
      bytes += chunk.length;
    }
  }
  return { bytes, sha256: hash.digest("hex") };
}
