// The steps of a save with `partitionBy`.

import { HeddleError } from "@heddle/base";
import type { Batches } from "../formats/input/input-format.js";
import { ILL_FORMED, isWellFormed, unwritable } from "../formats/output/unwritable.js";
import { columnOf } from "../formats/parquet/written-columns.js";
import type { Scalar } from "../schema/types.js";
import { partitionFolder } from "../stores/partition-folders.js";
import { Decimal } from "../values/decimal.js";
import { isStruct } from "../values/struct.js";
import { nanosOf } from "../values/timestamp.js";

const LONGEST_NAME_BYTES = 255;
const MOST_FOLDERS = 10_000;

export type InFolder = readonly [folder: string, record: unknown];

function folderFor(column: string, value: unknown): string {
  const place = `The partitionBy column ${column}`;
  if (value === null || value === undefined) return partitionFolder(column, null);
  const isDate = value instanceof Date && !Number.isNaN(value.getTime());
  if (!isDate && !(value instanceof Decimal) && !["string", "number", "bigint", "boolean"].includes(typeof value))
    throw unwritable(place, value, "which cannot name a folder. Convert it to a string with map().");
  const text = isDate ? value.toJSON().replace("T00:00:00.000Z", "") : String(value);
  if (!isWellFormed(text)) throw unwritable(place, value, ILL_FORMED);
  const folder = partitionFolder(column, text);
  if (Buffer.byteLength(folder) <= LONGEST_NAME_BYTES) return folder;
  throw unwritable(
    place,
    value,
    `but a folder's name can have only ${LONGEST_NAME_BYTES} bytes. Shorten it with map().`,
  );
}

/** The folders below one, by the value of the next column. */
interface Folder {
  readonly path: string;
  readonly below: Map<unknown, Folder>;
}

/** Pairs each record with its folder, and takes from it the columns that the folder stands for. */
export async function* routeToFolders(
  batches: Batches,
  columns: readonly string[],
  types: readonly Scalar[] = [],
): Batches<InFolder> {
  const checks = new Map(types.map((type, at) => [columns[at], columnOf(type, [columns[at] as string])]));
  const root: Folder = { path: "", below: new Map() };
  /** Stand for the objects that equal them. */
  const firsts = new Map<number | string, object>();
  let folders = 0;
  const folderOf = (record: Record<string, unknown>) => {
    let folder = root;
    for (const column of columns) {
      let value = Object.hasOwn(record, column) ? record[column] : null;
      if (value instanceof Date || value instanceof Decimal) {
        const key = value instanceof Date && nanosOf(value) === 0 ? value.getTime() : value.toJSON();
        value = firsts.get(key) ?? (firsts.set(key, value) && value);
      }
      let next = folder.below.get(value);
      if (!next) {
        checks.get(column)?.check(value, { bytes: 0 });
        next = { path: `${folder.path}${folderFor(column, value)}/`, below: new Map() };
        folder.below.set(value, next);
        if (column === columns.at(-1) && ++folders > MOST_FOLDERS) throw tooManyFolders(columns);
      }
      folder = next;
    }
    return folder.path;
  };
  const omitted = columns.map((column, index) => `${JSON.stringify(column)}: omitted${index},`).join(" ");
  const rest = new Function(`{ ${omitted} ...rest }`, "return rest;");
  for await (const batch of batches) {
    yield batch.map((record) => {
      if (columns.length === 0) return ["", record];
      if (isStruct(record)) return [folderOf(record), rest(record)];
      throw unwritable("A record", record, "but partitionBy needs objects. Convert it with map().");
    });
  }
}

const tooManyFolders = (columns: readonly string[]) =>
  new HeddleError(
    "UNWRITABLE_VALUE",
    `One partition has over ${MOST_FOLDERS} different values of ${columns.join(", ")}, and each would be a folder. ` +
      "Choose partitionBy columns with fewer values, or sort by them into more partitions first.",
  );

/** Cuts pairs that are in order of folder into each folder's records, which must be read before the next folder. */
export async function* byFolder(batches: Batches<InFolder>): AsyncGenerator<readonly [string, Batches]> {
  const iterator = batches[Symbol.asyncIterator]();
  let batch: readonly InFolder[] = [];
  let at = 0;
  const nextFolder = async () => {
    while (at === batch.length) {
      const next = await iterator.next();
      if (next.done) return undefined;
      [batch, at] = [next.value, 0];
    }
    return batch[at]?.[0];
  };
  async function* recordsIn(folder: string): Batches {
    while ((await nextFolder()) === folder) {
      const records: unknown[] = [];
      for (; batch[at]?.[0] === folder; at++) records.push(batch[at]?.[1]);
      yield records;
    }
  }
  try {
    for (let folder = await nextFolder(); folder !== undefined; folder = await nextFolder())
      yield [folder, recordsIn(folder)];
  } finally {
    await iterator.return?.();
  }
}
