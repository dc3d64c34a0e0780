// The files in a table's `_delta_log`.
import { text } from "node:stream/consumers";
import { HeddleError, hasCode } from "@heddle/base";
import type { InputFile } from "../../../formats/input/input-file.js";
import { reasonOf } from "../../../messages.js";
import type { FileStatus, FileSystem } from "../../../stores/file-system.js";
import { unescapeRuns } from "../../../stores/partition-folders.js";
import { childOf, nameOf } from "../../../stores/paths.js";
import { parseJson } from "../../../values/json.js";
import { type Action, checkedAction, damaged } from "./actions.js";

const COMMIT = /^(\d{20})\.json$/;
const CHECKPOINT =
  /^(\d{20})\.checkpoint(?:\.(\d{10})\.(\d{10})\.parquet|\.parquet|\.[\da-f-]{36}\.(?:json|parquet))$/i;

/** The files that together hold a table's state at one version. */
export interface Checkpoint {
  readonly version: number;
  readonly parts: readonly FileStatus[];
}

export interface Listing {
  readonly commits: ReadonlyMap<number, FileStatus>;
  /** Those that are whole, the newest first. */
  readonly checkpoints: readonly Checkpoint[];
  /** It is -1 if there is none. */
  readonly latest: number;
}

const padded = (version: number) => String(version).padStart(20, "0");

/** Where a URI in a log leads. `/a`, `file:/a` and `file:///a` come to the same. */
export function pathOf(uri: string, base: string): string {
  const path = uri.includes("%") ? unescapeRuns(uri) : uri;
  if (/^file:\//i.test(uri)) return path.replace(/^file:(?:\/\/(?:localhost)?(?=\/))?/i, "");
  if (/^[a-z][a-z\d+.-]*:\//i.test(uri)) return path.replace(/^s3[an]:/i, "s3:");
  return path.startsWith("/") ? (/^[^/]+:\/\/[^/]*/.exec(base)?.[0] ?? "") + path : childOf(base, path);
}

export const inputFile = (fileSystem: FileSystem, path: string, size: number): InputFile => ({
  fileSystem,
  path,
  size,
  encoding: undefined,
  maxRecordSize: size,
});

function listingOf(files: readonly FileStatus[], from: number): Listing {
  const [commits, groups] = [new Map<number, FileStatus>(), new Map<string, Checkpoint & { count: number }>()];
  let latest = -1;
  for (const file of files) {
    const name = nameOf(file.path);
    const [, digits, part, count = 1] = COMMIT.exec(name) ?? CHECKPOINT.exec(name) ?? [];
    const version = Number(digits);
    if (!(version >= from)) continue;
    if (COMMIT.test(name)) {
      commits.set(version, file);
      latest = Math.max(latest, version);
    } else if (file.size > 0) {
      const key = part ? `${version} ${count}` : name;
      groups.set(key, { version, count: Number(count), parts: [...(groups.get(key)?.parts ?? []), file] });
    }
  }
  const whole = [...groups.values()].filter(({ parts, count }) => parts.length === count);
  const checkpoints = whole.sort((a, b) => b.version - a.version);
  return { commits, checkpoints, latest: Math.max(latest, checkpoints[0]?.version ?? -1) };
}

export class LogFolder<Files extends FileSystem = FileSystem> {
  readonly path: string;
  /** Of `_last_checkpoint`. */
  readonly hint: string;

  /** `table` is the path as the file system resolves it. */
  constructor(
    readonly fileSystem: Files,
    readonly table: string,
  ) {
    this.path = childOf(table, "_delta_log");
    this.hint = `${this.path}/_last_checkpoint`;
  }

  commitPath(version: number): string {
    return `${this.path}/${padded(version)}.json`;
  }

  checkpointPath(version: number): string {
    return `${this.path}/${padded(version)}.checkpoint.parquet`;
  }

  /** The version whose commit is at this path, if one is. */
  versionAt(path: string): number | undefined {
    const version = Number(COMMIT.exec(nameOf(path))?.[1]);
    return path === this.commitPath(version) ? version : undefined;
  }

  /** A commit that is made meanwhile may be missing, even where a later one is there. */
  async list(from = 0): Promise<Listing> {
    const list = () => this.fileSystem.list(this.path, "", padded(from));
    const files = await list()
      // If the folder is there after all, the first writer may have made it just now.
      .catch(async () => ((await this.fileSystem.status(this.path))?.type === "directory" ? list() : []))
      .catch((cause) => Promise.reject(this.#failure(this.path, cause)));
    return listingOf(files, from);
  }

  /** The version that `_last_checkpoint` names. It is only a hint, so nothing that is wrong with it matters. */
  async hinted(): Promise<number> {
    const version = await this.#text(this.hint)
      .then((json) => JSON.parse(json).version)
      .catch(() => 0);
    return Number.isSafeInteger(version) && version > 0 ? version : 0;
  }

  /** Undefined if there is no such commit. */
  async commit(version: number): Promise<Action[] | undefined> {
    const path = this.commitPath(version);
    try {
      return await this.actionsIn(path);
    } catch (error) {
      if (hasCode(error, "CORRUPT_FILE")) throw error;
      // It may have come since it was missed.
      return (await this.fileSystem.status(path)) && this.actionsIn(path);
    }
  }

  async actionsIn(path: string): Promise<Action[]> {
    const lines = await this.#text(path);
    // No writer commits nothing, but a disk that loses power may leave that.
    if (lines.trim() === "") throw damaged(path, "it is empty");
    return lines.split("\n").flatMap((line, at) => {
      if (line.trim() === "") return [];
      try {
        // Longs in statistics are inside a string. Only a txn's version can be too long for a number.
        return checkedAction(line.includes('"txn"') ? parseJson(line, "bigint") : JSON.parse(line));
      } catch (cause) {
        throw damaged(path, `line ${at + 1} cannot be read (${reasonOf(cause)})`, cause);
      }
    });
  }

  async #text(path: string): Promise<string> {
    try {
      return await text(this.fileSystem.read(path, 0));
    } catch (cause) {
      throw this.#failure(path, cause);
    }
  }

  #failure(path: string, cause: unknown): unknown {
    if (cause instanceof HeddleError) return cause;
    return new HeddleError("READ_FAILED", `Cannot read ${path} (${reasonOf(cause)}).`, { cause });
  }
}
