import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import { appendOf } from "../committer.js";
import type { FileStatus, FileSystem } from "../file-system.js";
import { isHidden } from "../hidden.js";
import { unfinishedOutput } from "../journal.js";
import { isPartitionFolder } from "../partition-folders.js";
import { nameOf } from "../paths.js";
import { Explorer, isDirectory, sorted } from "./explorer.js";
import { matchList } from "./matching.js";

/** How often a listing is repeated for commits that end before it can be told whether they were appends. */
const MOST_PASSES = 20;

/**
 * The files that comma lists of globs stand for: entries in the order written, and each one's files sorted. If appends
 * commit meanwhile, they are listed again, and only those count that had been seen, and had ended, the time before.
 */
export async function listFiles(
  fileSystem: FileSystem,
  lists: readonly string[],
  recursive: boolean,
): Promise<FileStatus[]> {
  const jobOf = ({ path }: FileStatus) => appendOf(nameOf(path));
  let ended: Set<string | undefined> | undefined;
  for (let pass = 1; ; pass++) {
    const explorer = new Explorer(fileSystem);
    const found = await explore(explorer, lists, recursive);
    const { appends, missed, isDisturbed } = explorer;
    if (!isDisturbed || (ended && !missed)) {
      const files = isDisturbed ? found.filter((file) => ended?.has(jobOf(file))) : found;
      return (await fileSystem.pin?.(files)) ?? files;
    }
    if (missed && pass >= MOST_PASSES) throw unfinishedOutput(missed);
    ended = new Set([undefined, ...found.map(jobOf).filter((job) => !appends.has(job as string))]);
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
