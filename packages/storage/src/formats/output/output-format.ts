import { invalid } from "@heddle/base";
import type { Batch, Columns } from "../../vectors/vector.js";

/** What a format counts while it writes a file. */
export interface Tally {
  /** The values that were kept from being taken for formulas. */
  guarded: number;
}

/** How a partition becomes a file. It travels to executors, where `encode` must be known by name. */
export interface OutputFormat<Settings = unknown> {
  readonly suffix: string;
  /** Plain data. */
  readonly settings?: Settings;
  /** Without it, no batch is columns. */
  readonly takesColumns?: boolean;
  encode(batches: AsyncIterable<Batch>, settings: Settings, tally: Tally): AsyncIterable<Uint8Array>;
}

/** A fold over all the records, for a format that must know them before it writes one. `add` may modify `found`. */
export interface Survey<Found> {
  readonly zero: Found;
  add(found: Found, record: unknown): Found;
  /** A few of the records, adding which has the effect of adding them all, even that of throwing. */
  specimens?(columns: Columns): readonly unknown[];
  merge(a: Found, b: Found): Found;
}

/** What a save's options come to. Without a survey, `format` needs nothing. */
export interface Output<Found = unknown> {
  readonly survey?: Survey<Found>;
  format(found?: Found): OutputFormat;
}

/** What a format may need to know of where it writes. */
export interface Target {
  readonly path: string;
  readonly singleFile: boolean;
  readonly partitionBy: readonly string[];
}

/** The columns that are written in the files, rather than in the names of folders. */
export function storedColumns(columns: readonly string[], { partitionBy }: Target): string[] {
  const stored = columns.filter((column) => !partitionBy.includes(column));
  if (stored.length > 0 || columns.length === 0) return stored;
  throw invalid("partitionBy names every column, which leaves none for the files.");
}
