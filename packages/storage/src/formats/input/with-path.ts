// The `withPath` option, which makes each record `[path, record]`.
import { arrayOf, type Batch, isColumns } from "../../vectors/vector.js";
import type { Forecast, Scan } from "./scan.js";

/** A reader's options with `withPath: true`, which pairs each record with its file's path. */
export type WithPath<Options> = Options & { readonly withPath: true };
export type WithoutPath<Options> = Options & { readonly withPath?: false };

export const withPath = (path: string, records: readonly unknown[]): unknown[] =>
  records.map((record) => [path, record]);

export async function* batchesWithPath(path: string, batches: AsyncIterable<Batch> | Iterable<Batch>) {
  for await (const batch of batches)
    yield isColumns(batch)
      ? { length: batch.length, vector: arrayOf({ kind: "constant", value: path }, batch.vector) }
      : withPath(path, batch);
}

/** What a scan of the pairs asks of one file's records. */
export function scanWithin(path: string, { need, mayMatter }: Scan): Scan {
  const own = typeof need === "string" ? "all" : (need.get("1") ?? new Map());
  return { need: own === "converted" ? "all" : own, mayMatter: mayMatter && ((boundsOf) => mayMatter(boundsOf, path)) };
}

/** Of different files. */
export function totalOf(forecasts: readonly Forecast[]): Forecast {
  const sum = (key: "files" | "rowGroups") =>
    forecasts.reduce<[number, number]>(([read, all], each) => [read + each[key][0], all + each[key][1]], [0, 0]);
  const columns = [...new Set(forecasts.flatMap((each) => each.columns))];
  return { columns, files: sum("files"), rowGroups: sum("rowGroups") };
}
