import { HeddleError, hasCode } from "@heddle/base";
import { mapAtOnce } from "../../stores/at-once.js";
import type { FileSystem } from "../../stores/file-system.js";
import { childOf } from "../../stores/paths.js";

/** The folder that holds a table's log, and the table's format. */
export const LOGS = { _delta_log: "Delta Lake", ".hoodie": "Hudi" };

export async function hasLog(fileSystem: FileSystem, folder: string, log: string): Promise<boolean> {
  const status = await fileSystem.status(childOf(folder, log)).catch((error) => {
    // Leave to read a folder is often given without leave to look above it.
    if (!hasCode(error, "ACCESS_DENIED", "EACCES")) throw error;
  });
  return status !== undefined;
}

/** The folders above a file, but for the root of a disk. */
function foldersAbove(path: string): string[] {
  const start = /^\w+:\/\//.exec(path)?.[0].length ?? 1;
  return [...path.matchAll(/\//g)].flatMap(({ index }) => (index >= start ? path.slice(0, index) : []));
}

/**
 * Refuses the files of a table that has a log, since only that says which of them hold its rows. Whoever has `written`
 * a file's own path has chosen among them.
 */
export async function requirePlainFolders(
  fileSystem: FileSystem,
  files: readonly string[],
  written: readonly string[],
): Promise<void> {
  // A glob or a list need not resolve.
  const resolved = await Promise.allSettled(written.map(async (path) => fileSystem.resolve?.(path) ?? path));
  const named = new Set(resolved.map((result) => result.status === "fulfilled" && result.value));
  const folders = [...new Set(files.flatMap((file) => (named.has(file) ? [] : foldersAbove(file))))];
  const logs = folders.flatMap((folder) => Object.entries(LOGS).map(([log, format]) => ({ folder, log, format })));
  await mapAtOnce(logs, async ({ folder, log, format }) => {
    if (!(await hasLog(fileSystem, folder, log))) return;
    throw new HeddleError(
      "NOT_PLAIN_PARQUET",
      `${folder} is a ${format} table: it has ${log}. Its Parquet files also hold rows that were deleted or replaced. ` +
        (log === "_delta_log"
          ? "Read it with delta()."
          : "Export it as plain Parquet with a program that reads its log."),
    );
  });
}
