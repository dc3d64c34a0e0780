// Which rows of a batch of columns show all that `surveyRow` could learn from it.
import { nameOf } from "../../schema/types.js";
import { type Typing, UNTYPED } from "../../schema/typing.js";
import { nanosOf } from "../../values/timestamp.js";
import { allRows, valuesAt } from "../../vectors/records.js";
import { picksAt, unpicked } from "../../vectors/unpicked.js";
import { type Columns, isFields, picked, type Vector } from "../../vectors/vector.js";
import { type Findings, fitter, hasDoubts } from "./findings.js";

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

/** The types that hold every value of a kind of vector. */
const HOLDERS: Partial<Record<Vector["kind"], RegExp>> = {
  text: /^string$/,
  number: /^double$/,
  bigint: /^int64$/,
  boolean: /^boolean$/,
};

/** Chooses the first row that does not fit each doubted type. False if that cannot be told column by column. */
function chooseMisfits(typing: Typing, vector: Vector, length: number, chosen: Set<number>): boolean {
  if (!hasDoubts(typing)) return true;
  const [source, rows] = unpicked(vector, allRows(length));
  if (typing.kind === "typed") {
    if (HOLDERS[source.kind]?.test(nameOf(typing.type))) return true;
    const isFit = fitter(typing.type);
    const misfit = valuesAt(picked(source, rows, "null"), allRows(length)).findIndex(
      (value) => value != null && !isFit(value),
    );
    if (misfit >= 0) chosen.add(misfit);
    return true;
  }
  if (!("fields" in typing) || source.kind !== "object") return false;
  return source.names.every((name, at) =>
    chooseMisfits(typing.fields.get(name) ?? UNTYPED, picked(source.fields[at]!, rows, "null"), length, chosen),
  );
}

export function rowSpecimens({ length, vector }: Columns, { typing }: Findings): unknown[] {
  const chosen = new Set<number>();
  if (!chooseMisfits(typing, vector, length, chosen)) return valuesAt(vector, allRows(length));
  choose(vector, allRows(length), chosen);
  return valuesAt(vector, Int32Array.from(chosen).sort());
}
