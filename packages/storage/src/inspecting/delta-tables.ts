// The Delta tables at a path. Only a table's log says which of its files count, so they are never looked at.
import { HeddleError, hasCode } from "@heddle/base";
import type { FileStatus, FileSystem } from "../stores/file-system.js";
import { listFiles } from "../stores/listing/listing.js";
import { nameOf } from "../stores/paths.js";
import type { DeltaTable } from "../tables/delta/history.js";
import { describeDelta } from "../tables/delta/table.js";

export interface FoundDelta {
  readonly format: "delta";
  readonly path: string;
  readonly name: string;
  /** Its latest version, or why that cannot be read. */
  readonly state: DeltaTable | HeddleError;
}

const isLog = ({ path, type }: FileStatus) => type === "directory" && nameOf(path) === "_delta_log";

/** The folders of the Delta tables that a path or glob reaches, and the files outside them. */
export async function listAroundDeltas(store: FileSystem, given: string) {
  const folders = new Set<string>();
  const around: FileSystem = {
    resolve: store.resolve?.bind(store),
    status: store.status.bind(store),
    read: store.read.bind(store),
    async list(directory, prefix) {
      const children = await store.list(directory, prefix);
      if (!children.some(isLog)) return children;
      folders.add(directory);
      return [];
    },
  };
  const files = await listFiles(around, [given], true).catch((error) => {
    if (folders.size === 0 || !hasCode(error, "INPUT_NOT_FOUND")) throw error;
    return [];
  });
  return { folders: [...folders].sort(), files };
}

export async function deltaAt(folder: string, path: string): Promise<FoundDelta> {
  const state = await describeDelta(folder).catch((error) =>
    error instanceof HeddleError ? error : Promise.reject(error),
  );
  return { format: "delta", path, name: nameOf(folder), state };
}
