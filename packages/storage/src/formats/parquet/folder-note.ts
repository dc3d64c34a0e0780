// The note in a file's footer that gives the types of the columns which its folders stand for.
import type { Schema } from "../../schema/schema.js";
import { isScalar, parseSchema, type Scalar } from "../../schema/types.js";

export type Noted = ReadonlyMap<string, Scalar>;

const KEY = "heddle.partitions";
const VERSION = 1;

export const noteOf = (columns: Schema) => ({ key: KEY, value: JSON.stringify({ version: VERSION, columns }) });

/** None if the note is missing, damaged or of a later version. The folders' values are then strings. */
export function notedIn(notes: readonly { key: string; value?: string }[] = []): Noted {
  try {
    const { version, columns } = JSON.parse(notes.find(({ key }) => key === KEY)?.value ?? "{}");
    const fields = version === VERSION ? parseSchema(columns) : [];
    return new Map(fields.flatMap(({ name, type }) => (isScalar(type) ? [[name, type]] : [])));
  } catch {
    return new Map();
  }
}
