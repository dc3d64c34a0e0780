// A save's files, as the log names them.
import { HeddleError } from "@heddle/base";
import { ownedByLog } from "../../../commit/guard.js";
import type { WrittenFile } from "../../../commit/part-file.js";
import { unwritable } from "../../../formats/output/unwritable.js";
import { mapAtOnce } from "../../../stores/at-once.js";
import { appendOf } from "../../../stores/committer.js";
import type { FileStatus } from "../../../stores/file-system.js";
import { isHidden } from "../../../stores/hidden.js";
import { tablesAbove } from "../../../stores/journal.js";
import { folderColumns, isPartitionFolder } from "../../../stores/partition-folders.js";
import { nameOf } from "../../../stores/paths.js";
import type { Add } from "../log/actions.js";
import type { LogFolder } from "../log/folder.js";
import { textOf, valueIn } from "../log/partition-values.js";
import type { Layout } from "../log/schema.js";

/** From a folder such as `day=2024-05-01/`, whose values have been checked against their types. */
export function partitionValuesOf(folder: string, { partitionBy }: Layout): Add["partitionValues"] {
  const texts = folderColumns(folder);
  return Object.fromEntries(
    partitionBy.map(({ name, stored, type }) => {
      const [text, place] = [texts.get(name) ?? null, `The partitionBy column ${name}`];
      if (text === null) return [stored, null];
      if (text === "")
        throw unwritable(
          place,
          text,
          "which Delta Lake would read back as null. Make it null, or some text, with map().",
        );
      const value = valueIn(text, type);
      const isFar = value instanceof Date && !(value.getUTCFullYear() >= 1 && value.getUTCFullYear() <= 9999);
      if (isFar) throw unwritable(place, value, "and a partition's year must be from 1 to 9999.");
      return [stored, textOf(value, type)];
    }),
  );
}

/** `name` is the file's path within the table. */
export const addOf = (file: WrittenFile, name: string, partitionValues: Add["partitionValues"], time: number): Add => ({
  // No more is escaped than must be. delta-rs escapes a path anew to remove it, and the two must be the same text.
  path: encodeURI(name),
  partitionValues,
  size: file.size,
  modificationTime: time,
  dataChange: true,
  stats: file.summary,
});

/** What a first save leaves that is killed, or is about to commit. */
const isOwn = (name: string) => appendOf(name) !== undefined && /\.\w+\.parquet$/.test(name);

/** A new table would hide the files that are in its folder, and a vacuum would delete them. */
export async function requireOnlyOwnFiles(log: LogFolder): Promise<void> {
  const { fileSystem, table } = log;
  const [above] = tablesAbove(table);
  const owned = above && (await ownedByLog(fileSystem, above));
  if (owned) throw new HeddleError("OUTPUT_EXISTS", `${table} cannot become a table, since ${owned}`);
  const isFolder = ({ path, type }: FileStatus) =>
    type === "directory" && (path === table || isPartitionFolder(nameOf(path)));
  for (let level = [(await fileSystem.status(table)) ?? []].flat(); level.length > 0; ) {
    const stranger = level.find((each) => !isFolder(each) && (each.path === table || !isOwn(nameOf(each.path))));
    // Another program may have created the table just now.
    if (stranger && (await log.list()).latest >= 0) return;
    if (stranger) {
      const what = stranger.path === table ? "is a file" : `is no Delta Lake table, and holds ${stranger.path}`;
      throw new HeddleError("OUTPUT_EXISTS", `${table} ${what}. Save to another path.`);
    }
    const children = await mapAtOnce(level.filter(isFolder), ({ path }) => fileSystem.list(path));
    level = children.flat().filter((each) => !isHidden(each));
  }
}
