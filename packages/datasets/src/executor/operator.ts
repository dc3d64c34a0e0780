import type { Routing } from "./shuffle/map-output.js";

export const MAX_FUSED_STEPS = 32;

export type Step = "map" | "filter" | "flatMap" | "keyBy" | "mapValues" | "flatMapValues" | "keys" | "values";

/**
 * What a shuffle's reader makes: the bare values, as they were dealt or in order of key; every pair; or for each key
 * its values combined, in an array, or in an array for each parent. `joined` is the last, with a long array on disk.
 */
export type Gathering = "dealt" | "sorted" | "pairs" | "combined" | "grouped" | "cogrouped" | "joined";

/** All that an executor can do to make a partition. Every operator of a dataset is built from these. */
export type Operator =
  /** Reads a split with the input format that is its code. */
  | { readonly kind: "source" }
  /** Restores its split, which is captured records. */
  | { readonly kind: "values" }
  /** Works record by record, and is fused with its neighbours into one loop. */
  | { readonly kind: "step"; readonly step: Step }
  /** Passes the parent's batches through the `Transform` that is its code. */
  | { readonly kind: "transform" }
  | { readonly kind: "concatenate" }
  | { readonly kind: "cartesian" }
  /** The writing half of a shuffle. Its code, if any, is a combiner's. */
  | { readonly kind: "exchange"; readonly routing: Routing }
  /** The reading half, whose parents are exchanges. */
  | { readonly kind: "gather"; readonly gathering: Gathering };

/** A partition on its way: nothing awaits per record, only per batch. */
export type Batches<T = unknown> = AsyncIterable<readonly T[]>;

export interface PartitionInfo {
  readonly index: number;
  /** Differs for every attempt at every task of the application. */
  readonly attempt: number;
  /** Fires when the attempt is cancelled or has ended. */
  readonly signal: AbortSignal;
  /** From now on, running the task again would repeat what it does to the world outside. */
  beginEffects(): void;
}

export type Transform<Arguments extends readonly unknown[]> = (
  batches: Batches,
  partition: PartitionInfo,
  ...rest: Arguments
) => Batches;

/** What is particular to one partition. A chain of nodes with one parent each shares a part. */
export interface Part {
  readonly index: number;
  readonly split?: unknown;
  /** Set where the chain ends in a node that is made from other partitions, or from several. */
  readonly branch?: {
    readonly node: number;
    readonly origins: readonly { readonly parent: number; readonly part: Part }[];
  };
}
