import { rmdirSync, rmSync } from "node:fs";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import { LocalFileSystem } from "../file-systems/local.js";

/** Files outside executors' scratch folders that must not outlive their job or application. */
export interface Leftover {
  readonly fileSystem: WritableFileSystem;
  readonly paths: readonly string[];
  /** A directory to remove after those, unless someone else has put something in it. */
  readonly ifEmpty?: string;
}

export async function removeLeftover({ fileSystem, paths, ifEmpty }: Leftover): Promise<void> {
  for (const path of paths) await fileSystem.remove(path);
  if (ifEmpty !== undefined && (await fileSystem.list(ifEmpty)).length === 0) await fileSystem.remove(ifEmpty);
}

/** For a process that is exiting. Only local files can be removed without waiting. */
export function removeLeftoverNow({ fileSystem, paths, ifEmpty }: Leftover): void {
  if (!(fileSystem instanceof LocalFileSystem)) return;
  try {
    for (const path of paths) rmSync(fileSystem.resolve(path), { recursive: true, force: true, maxRetries: 3 });
    if (ifEmpty !== undefined) rmdirSync(fileSystem.resolve(ifEmpty));
  } catch {
    // An error here would hide the reason for the exit.
  }
}
