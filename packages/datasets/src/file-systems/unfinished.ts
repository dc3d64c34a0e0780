import { HeddleError } from "@heddle/base";
import { isPartitionFolder } from "../formats/partition-folders.js";
import { folderOf, nameOf, withoutLastSlash } from "./paths.js";

/** Is in an output directory for as long as a commit of several steps has made only some of them. */
export const JOURNAL = "_COMMITTING";

export const unfinishedOutput = (journal: string, cause?: unknown) =>
  new HeddleError(
    "UNFINISHED_OUTPUT",
    `${withoutLastSlash(folderOf(journal))} is incomplete, since a save to it is committing or was cut short. ` +
      `Wait, or save to it again. To take it as it is, remove ${journal}.` +
      (cause instanceof Error ? ` ${cause.message}` : ""),
    { cause },
  );

/** The directories of which this one is a partition folder, nearest first. A commit to any of them may change it. */
export function tablesAbove(directory: string): string[] {
  if (!isPartitionFolder(nameOf(directory))) return [];
  const parent = withoutLastSlash(folderOf(directory)) || ".";
  return [parent, ...tablesAbove(parent)];
}
