// Which rows of a batch of columns show all that `absorbRow` could learn from it.
import { nanosOf } from "../../values/timestamp.js";
import { allRows, valuesAt } from "../../vectors/records.js";
import { picksAt } from "../../vectors/unpicked.js";
import { type Columns, isFields, type Vector } from "../../vectors/vector.js";

/** Of the values of one sort, only the first says anything. Undefined if each may. */
function sortOf(value: unknown): string | undefined {
  if (value === null) return "null";
  if (value instanceof Date) return nanosOf(value) % 1000 === 0 ? "date" : "nanoseconds";
  if (value instanceof Uint8Array) return "bytes";
  return typeof value === "object" ? undefined : typeof value;
}

const isOfOneSort = (vector: Vector): boolean =>
  vector.kind === "picked"
    ? !vector.absent && isOfOneSort(vector.source)
    : vector.kind !== "values" && !isFields(vector);

/** `rows` has the vector's row for each of the batch, or -1 where that does not reach it. */
function choose(vector: Vector, rows: Int32Array, chosen: Set<number>): void {
  const first = rows.findIndex((row) => row >= 0);
  if (first < 0) return;
  chosen.add(first);
  if (isFields(vector)) for (const field of vector.fields) choose(field, rows, chosen);
  else if (vector.kind === "values") {
    const seen = new Set<string | undefined>();
    for (let at = first; at < rows.length; at++) {
      if (rows[at]! < 0) continue;
      const sort = sortOf(vector.values[rows[at]!]);
      if (sort === undefined || !seen.has(sort)) chosen.add(at);
      seen.add(sort);
    }
  } else if (vector.kind === "picked" && !isOfOneSort(vector)) {
    const inner = picksAt(vector.rows, rows);
    // Even a null gives its field a place in the schema.
    let absent = inner.indexOf(-1);
    while (absent >= 0 && rows[absent]! < 0) absent = inner.indexOf(-1, absent + 1);
    if (absent >= 0) chosen.add(absent);
    choose(vector.source, inner, chosen);
  }
}

export function rowSpecimens({ length, vector }: Columns): unknown[] {
  const chosen = new Set<number>();
  choose(vector, allRows(length), chosen);
  return valuesAt(vector, Int32Array.from(chosen).sort());
}
