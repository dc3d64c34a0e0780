import { KeyWriter } from "./key-writer.js";

/** Compares two encoded keys. Either may have been cut short, and then sorts before what it is a prefix of. */
export function compareWords(a: Int32Array, i: number, aEnd: number, b: Int32Array, j: number, bEnd: number): number {
  for (; i < aEnd && j < bEnd; i++, j++) {
    const x = a[i]!;
    const y = b[j]!;
    if (x !== y) return x >>> 0 < y >>> 0 ? -1 : 1;
  }
  return aEnd - i - (bEnd - j);
}

export function hashWords(words: Int32Array, start: number, end: number, seed: number): number {
  let hash = seed;
  for (let i = start; i < end; i++) {
    hash = Math.imul(hash ^ words[i]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash, 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** The partition that an encoded key belongs to, in any process. */
export const partitionOfWords = (words: Int32Array, start: number, end: number, partitions: number): number =>
  Math.floor(((hashWords(words, start, end, 1) >>> 0) * partitions) / 2 ** 32);

const scratch = new KeyWriter();

export function partitionOfKey(key: unknown, partitions: number): number {
  scratch.size = 0;
  scratch.append(key);
  return partitionOfWords(scratch.words, 0, scratch.size, partitions);
}

/** The order of a shuffle, for keys that are not encoded. */
export function compareKeys(a: unknown, b: unknown): number {
  if ((typeof a === "number" && typeof b === "number") || (typeof a === "string" && typeof b === "string")) {
    if (a < b) return -1;
    if (a > b) return 1;
    if (a === b) return 0;
  }
  scratch.size = 0;
  scratch.append(a);
  const middle = scratch.size;
  scratch.append(b);
  return compareWords(scratch.words, 0, middle, scratch.words, middle, scratch.size);
}
