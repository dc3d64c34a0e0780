// What an engine can tell a format, so that it reads less.
import type { Batch } from "../../vectors/vector.js";

/**
 * How much of a value can be observed. A map names the only fields that are looked at, and the others may be left out
 * of a plain object; any other value stays as it is. One that is only "converted" goes through `Number()` or the like
 * for nothing, and may be left out if that cannot throw.
 */
export type Need = "all" | "converted" | ReadonlyMap<string, Need>;

/** What is known of one column in some rows. A date's bounds are milliseconds. */
export interface Bounds {
  /** A column that the dataset lacks is "undefined", and one of nothing but nulls is "null". */
  readonly kind: "number" | "bigint" | "date" | "string" | "boolean" | "null" | "undefined" | "other";
  /** In the order of JavaScript's `<`. No value but null and NaN lies outside them. */
  readonly min?: number | bigint | string;
  readonly max?: number | bigint | string;
  readonly mayBeNull: boolean;
  readonly mayBeNaN: boolean;
}

export interface Scan {
  readonly need: Need;
  /** False if it makes no difference whether rows within these bounds are read. With a `path`, each is paired with it. */
  mayMatter?(boundsOf: (column: string) => Bounds, path?: string): boolean;
}

/** What a scan of some splits would read, out of all that they have. */
export interface Forecast {
  readonly columns: readonly string[];
  readonly files: readonly [read: number, all: number];
  readonly rowGroups: readonly [read: number, all: number];
}

export interface Scannable<Split = unknown> {
  /**
   * As `read`, with the same errors, warnings and bad records after the same records. But any batch may be columns,
   * and fields that are not needed may be left out.
   */
  scan(split: Split, scan: Scan, task?: { readonly signal?: AbortSignal }): AsyncIterable<Batch>;
  /** For a format that can skip rows. */
  forecast?(splits: readonly Split[], scan: Scan): Promise<Forecast>;
}
