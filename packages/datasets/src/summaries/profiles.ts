// A profile of every column that some records turn out to have.
import { HeddleError } from "@heddle/base";
import { allRows, isFields, isStruct, picked, type Vector, valuesAt } from "@heddle/storage/internal";
import type { Folding } from "./folds.js";
import { addColumn, mergeProfiles, newProfile, type Profile } from "./profile.js";
import { present, realVector } from "./vectors.js";

const FIRST_RECORDS = 5;
const MOST_COLUMNS = 10_000;
/** A longer array is one value. */
const LONGEST_TUPLE = 16;

export interface Profiles {
  rows: number;
  readonly first: unknown[];
  readonly columns: Map<string, Profile>;
}

type Batch = readonly [records: Vector, length: number];

/** An object's fields, or a tuple's elements and their fields, such as `1.total`. Anything else is one `value`. */
function cellsOf(record: unknown): [string, unknown][] {
  if (isStruct(record)) return Object.entries(record);
  if (!Array.isArray(record) || record.length > LONGEST_TUPLE) return [["value", record]];
  return record.flatMap((element, at): [string, unknown][] =>
    isStruct(element) ? Object.entries(element).map(([name, cell]) => [`${at}.${name}`, cell]) : [[`${at}`, element]],
  );
}

function columnsOf([records, length]: Batch): Iterable<readonly [name: string, ...Batch]> {
  const { source, rows } = present(records, allRows(length));
  if (isFields(source) && source.kind === "object")
    return source.names.map((name, at) => [name, picked(source.fields[at]!, rows), rows.length]);
  if (!isFields(source) && source.kind !== "values" && source.kind !== "lists")
    return rows.length > 0 ? [["value", picked(source, rows), rows.length]] : [];
  const columns = new Map<string, unknown[]>();
  for (const record of valuesAt(source, rows))
    for (const [name, cell] of cellsOf(record)) if (!columns.get(name)?.push(cell)) columns.set(name, [cell]);
  return Array.from(columns, ([name, cells]) => [name, realVector(cells), cells.length]);
}

function profileOf({ columns }: Profiles, name: string): Profile {
  if (!columns.has(name) && columns.set(name, newProfile()).size > MOST_COLUMNS) {
    const message = `describe() takes at most ${MOST_COLUMNS} columns, and these records have more. Pick some with map().`;
    throw new HeddleError("INVALID_ARGUMENT", message);
  }
  return columns.get(name)!;
}

/** For one group, which takes a whole batch as one value. */
export const PROFILES: Folding<Batch, Profiles> = {
  take: (records, groups) => ({ values: [[records, groups.length]], groups: allRows(1) }),
  start: () => ({ rows: 0, first: [], columns: new Map() }),
  add(total, batch) {
    const [records, length] = batch;
    total.rows += length;
    total.first.push(...valuesAt(records, allRows(Math.min(length, FIRST_RECORDS - total.first.length))));
    for (const [name, ...column] of columnsOf(batch)) addColumn(profileOf(total, name), ...column);
    return total;
  },
  merge(a, b) {
    a.rows += b.rows;
    a.first.push(...b.first.slice(0, FIRST_RECORDS - a.first.length));
    for (const [name, profile] of b.columns) mergeProfiles(profileOf(a, name), profile);
    return a;
  },
  result: (total) => total,
};
