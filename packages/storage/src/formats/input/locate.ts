// Finds a record again, after something has gone wrong with it.
import { valuesAt } from "../../vectors/records.js";
import { type Batch, isColumns } from "../../vectors/vector.js";
import type { Scan } from "./scan.js";

/** Both count from 1. A line more than 256 MiB into its file has no number, and is known by its `offset` in bytes. */
export interface Place {
  readonly path: string;
  readonly line?: number;
  readonly offset?: number;
  readonly row?: number;
}

export interface Location extends Place {
  readonly record: unknown;
}

/** Whole records, which can say where each is. */
export interface PlacedBatch {
  readonly batch: Batch;
  placeOf(index: number): Place | Promise<Place>;
}

export interface Locator<Split = unknown> {
  /**
   * The record that `read`, or `scan` with this `scan`, gave after `ordinal` others. It reads the split again, and tells
   * nobody of bad records.
   */
  locate(split: Split, ordinal: number, scan?: Scan): Promise<Location | undefined>;
}

export async function locateIn(batches: AsyncIterable<PlacedBatch>, ordinal: number): Promise<Location | undefined> {
  let index = ordinal;
  for await (const { batch, placeOf } of batches) {
    if (index < batch.length) {
      const record = isColumns(batch) ? valuesAt(batch.vector, Int32Array.of(index))[0] : batch[index];
      return { ...(await placeOf(index)), record };
    }
    index -= batch.length;
  }
  return undefined;
}
