import { json } from "node:stream/consumers";
import type { FileSystem } from "../../file-systems/file-system.js";
import { JOURNAL, unfinishedOutput } from "../../file-systems/unfinished.js";

export const SUCCESS = "_SUCCESS";

/** What a commit of several steps is doing, for whoever has to settle it. Paths are relative to the output. */
export interface Journal {
  readonly version: 1;
  readonly job: string;
  readonly retired: readonly string[];
  readonly added: readonly string[];
}

const isInside = (paths: unknown) =>
  Array.isArray(paths) && paths.every((path) => typeof path === "string" && !/^$|(?:^|\/)\.\.(?:\/|$)/.test(path));

export const journalBytes = (journal: Journal): Uint8Array => Buffer.from(JSON.stringify(journal));

/** The journal in an output directory, if there is one. */
export async function readJournal<Kind extends Journal>(
  store: FileSystem,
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
