import { json } from "node:stream/consumers";
import { HeddleError } from "@heddle/base";
import type { FileSystem } from "./file-system.js";
import { isPartitionFolder } from "./partition-folders.js";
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

export const SUCCESS = "_SUCCESS";

/** What a commit of several steps is doing, for whoever has to settle it. Paths are relative to the output. */
export interface Journal {
  readonly version: 1;
  readonly job: string;
  readonly retired: readonly string[];
  readonly added: readonly string[];
  /** It only adds parts, so that the output can be read as it was by leaving those out. */
  readonly isAppend?: boolean;
}

const isInside = (paths: unknown) =>
  Array.isArray(paths) && paths.every((path) => typeof path === "string" && !/^$|(?:^|\/)\.\.(?:\/|$)/.test(path));

export const journalBytes = (journal: Journal): Uint8Array => Buffer.from(JSON.stringify(journal));

/** The journal in an output directory, if there is one. */
export async function readJournal<Kind extends Journal>(
  store: Pick<FileSystem, "status" | "read">,
  directory: string,
): Promise<Kind | undefined> {
  const path = `${directory}/${JOURNAL}`;
  if (!(await store.status(path))) return undefined;
  let journal: Partial<Kind>;
  try {
    journal = Object(await json(store.read(path, 0)));
  } catch (cause) {
    // Its commit may have ended just now.
    if (!(await store.status(path))) return undefined;
    throw unfinishedOutput(path, cause);
  }
  if (journal.version === 1 && typeof journal.job === "string" && isInside(journal.retired) && isInside(journal.added))
    return journal as Kind;
  throw unfinishedOutput(path, new Error("That file is damaged, or from a newer release of Heddle."));
}
