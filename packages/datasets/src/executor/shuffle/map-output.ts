import type { ExecutorAddress } from "@heddle/runtime";
import type { Routing } from "../../plan/operators.js";

export const isRanged = ({ by }: Routing): boolean => by === "ascending" || by === "descending";

/**
 * A run is blocks of records in order of partition and key, then an index. With ranges, the index is a block of each
 * block's first key and position. Otherwise it is the position of each partition, and of the end. A loose run has few
 * records, in the order that they came, and no index.
 */
export interface Run {
  readonly records: number;
  readonly start: number;
  /** Of a loose run without keys: the partition of its first record. */
  readonly dealtFrom?: number;
  readonly indexStart: number;
  readonly indexEnd: number;
}

export const isLoose = ({ indexStart, indexEnd }: Run): boolean => indexStart === indexEnd;

/** What one map task wrote: a file with a run for each time that its memory filled, and one for the rest. */
export interface MapOutput {
  readonly address: ExecutorAddress;
  readonly file: string;
  readonly runs: readonly Run[];
  readonly bytes: number;
  /** Of those, what its encoded keys take. */
  readonly keyBytes?: number;
}

export const recordsIn = ({ runs }: MapOutput): number => runs.reduce((total, { records }) => total + records, 0);

/** The start of an encoded key, which stands for `weight` records. */
export interface KeySample {
  readonly key: Int32Array;
  readonly weight: number;
}

/** Samples, bounds and indexes keep this many words of a key. Keys that agree for longer share a partition. */
export const KEY_PREFIX_WORDS = 64;
