// What a save refuses to replace.
import { DatasetError } from "../../error.js";
import type { FileSystem } from "../../file-systems/file-system.js";
import { isSpecialFile, LocalFileSystem } from "../../file-systems/local.js";
import { nameOf } from "../../file-systems/paths.js";
import { isPartitionFolder } from "../../formats/partition-folders.js";
import type { Committer } from "./committer.js";

/** What Heddle, Hadoop and Spark leave in an output directory, and what a Mac adds. */
const JOB_FILE = /^(?:part-(?:[mr]-)?\d{5}|\..+\.crc$|_temporary$|_(?:common_)?metadata$|\.DS_Store$)/;

/** The first thing in a directory without `_SUCCESS` that no unfinished job would have left. */
async function strangerIn(store: FileSystem, directory: string): Promise<string | undefined> {
  for (const { path, type } of await store.list(directory)) {
    if (type === "directory" && isPartitionFolder(nameOf(path))) {
      const stranger = await strangerIn(store, path);
      if (stranger) return stranger;
    } else if (!JOB_FILE.test(nameOf(path))) return path;
  }
  return undefined;
}

export async function requireVacancy(committer: Committer): Promise<void> {
  const { store } = committer;
  const { path, isFile, overwrite } = committer.destination;
  if (!(await committer.isTaken())) return;
  if (!overwrite) {
    const message = `${path} already exists. Pass mode: "overwrite" to replace it, or save to another path.`;
    throw new DatasetError("OUTPUT_EXISTS", message);
  }
  const refusal = (reason: string) =>
    new DatasetError(
      "OVERWRITE_REFUSED",
      `${path} is not replaced, since ${reason}. Remove it, or save to another path.`,
    );
  if (store instanceof LocalFileSystem && (await isSpecialFile(path))) throw refusal("it is not a regular file");
  const wasFile = (await store.status(path))?.type === "file";
  if (wasFile !== isFile)
    throw refusal(
      wasFile ? "it is a file, and the output is a directory" : "it is a directory, and the output is a file",
    );
  if (isFile || (await store.status(`${path}/_SUCCESS`))) return;
  const stranger = await strangerIn(store, path);
  if (stranger) throw refusal(`it does not look like one job's output: it has no _SUCCESS, and holds ${stranger}`);
}
