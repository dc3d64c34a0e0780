import { isFields, type Vector, valuesAt } from "@heddle/storage/internal";

const isHolder = (key: unknown): key is object =>
  Array.isArray(key) || (typeof key === "object" && Object.getPrototypeOf(key) === Object.prototype);

/** Whether a key is null, or has a part that is. One that is `undefined` alone is left for the shuffle to refuse. */
export const hasNull = (key: unknown): boolean =>
  key === null || (isHolder(key) && Object.values(key).some((part) => part === undefined || hasNull(part)));

const isNeverNull = ({ kind }: Vector) => ["number", "bigint", "date", "boolean", "text"].includes(kind);

/** Those of the rows whose keys have no null. */
export function withoutNulls(keys: Vector, rows: Int32Array): Int32Array {
  if (isNeverNull(keys)) return rows;
  if (isFields(keys)) return keys.fields.reduce((kept, field) => withoutNulls(field, kept), rows);
  if (keys.kind === "picked" && keys.absent !== "missing" && isNeverNull(keys.source))
    return rows.filter((row) => keys.rows[row]! >= 0);
  const values = valuesAt(keys, rows);
  return rows.filter((_, at) => !hasNull([values[at]]));
}
