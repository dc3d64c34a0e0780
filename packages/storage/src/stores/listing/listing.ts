import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import { appendedPrefix } from "../committer.js";
import type { FileStatus, FileSystem } from "../file-system.js";
import { isHidden } from "../hidden.js";
import { unfinishedOutput } from "../journal.js";
import { isPartitionFolder } from "../partition-folders.js";
import { nameOf } from "../paths.js";
import { Explorer, isDirectory, sorted } from "./explorer.js";
import { matchList } from "./matching.js";

/** Appends that follow each other without a pause could otherwise keep a reader listing for ever. */
const MOST_PASSES = 50;

/**
 * The files that comma lists of globs stand for: entries in the order written, and each one's files sorted. The parts of
 * an append that is committing are left out, which is exact only if the same commit stood from before the listing began.
 */
export async function listFiles(
  fileSystem: FileSystem,
  lists: readonly string[],
  recursive: boolean,
): Promise<FileStatus[]> {
  for (let pass = 1, known: Explorer["appends"] | undefined; ; pass++) {
    const explorer = new Explorer(fileSystem);
    const found = await explore(explorer, lists, recursive);
    const [, unsure] = [...explorer.appends].find(([job]) => job === undefined || !known?.has(job)) ?? [];
    if (unsure && pass === MOST_PASSES) throw unfinishedOutput(unsure);
    known = explorer.appends;
    if (unsure) continue;
    const prefixes = [...known.keys()].map((job) => appendedPrefix(job as string));
    const files = found.filter(({ path }) => !prefixes.some((prefix) => nameOf(path).startsWith(prefix)));
    return (await fileSystem.pin?.(files)) ?? files;
  }
}

async function explore(explorer: Explorer, lists: readonly string[], recursive: boolean): Promise<FileStatus[]> {
  const entries: FileStatus[][] = [];
  try {
    for (const list of lists)
      for (const matches of await matchList(explorer, list)) entries.push(await filesIn(explorer, matches, recursive));
  } finally {
    // A commit under way also explains why nothing matched.
    await explorer.requireFinished();
  }
  return entries.flat();
}

/** Each file is given once, although `**` may match both it and its folders. */
async function filesIn(explorer: Explorer, matches: FileStatus[], recursive: boolean): Promise<FileStatus[]> {
  const matched = new Set(matches.map(({ path }) => path));
  const childrenOf = async (status: FileStatus): Promise<FileStatus[]> => {
    if (!isDirectory(status)) return [status];
    const children = (await explorer.children(status)).filter((child) => !isHidden(child) && !matched.has(child.path));
    const nested = sorted(children).find((child) => isDirectory(child) && !isPartitionFolder(nameOf(child.path)));
    if (recursive || !nested) return children;
    throw new HeddleError(
      "NOT_A_FILE",
      `${nested.path} is a directory inside an input directory. Pass recursive: true, or choose files with a glob.`,
    );
  };
  let found = matches;
  while (found.some(isDirectory)) found = (await mapAtOnce(found, childrenOf)).flat();
  return found;
}
