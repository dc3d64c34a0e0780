import type { FileStatus } from "./file-system.js";
import { isPartitionFolder } from "./partition-folders.js";
import { nameOf } from "./paths.js";

/** Whether input leaves it out. `hdfs dfs -put` calls a file `NAME._COPYING_` until it is whole. */
export function isHidden({ path, type }: Pick<FileStatus, "path" | "type">): boolean {
  const name = nameOf(path);
  if (name.endsWith("._COPYING_")) return true;
  if (name.startsWith("_")) return !(type === "directory" && isPartitionFolder(name));
  return name.startsWith(".") && name !== "." && name !== "..";
}
