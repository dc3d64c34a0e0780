import { hasCode } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import type { FileStatus, FileSystem } from "../file-system.js";
import { isHidden } from "../hidden.js";
import { JOURNAL, readJournal, SUCCESS, tablesAbove, unfinishedOutput } from "../journal.js";
import { isPartitionFolder } from "../partition-folders.js";
import { childOf, nameOf, withoutLastSlash } from "../paths.js";

export const LONGEST_NAME = 255;

export const isDirectory = ({ type }: FileStatus): boolean => type === "directory";

const realPathOf = ({ path, realPath = path }: FileStatus) => realPath;

/** One look through a file system for input. It lists nothing twice, and knows where it has been. */
export class Explorer {
  readonly #directories = new Map<string, FileStatus>();
  /** By directory, and then by the start of the names asked for. */
  readonly #listings = new Map<string, Map<string, Promise<readonly FileStatus[]>>>();
  /** Directories that `below` has reached by another path. */
  readonly #aliases = new Set<string>();

  /** The jobs of the appends that were found to be committing. */
  readonly appends = new Set<string>();
  /** A journal that was gone before it could be read. */
  missed: string | undefined;
  /** Whether a commit may have been seen in part. */
  isDisturbed = false;

  constructor(private readonly fileSystem: FileSystem) {}

  resolve(path: string): string {
    return this.fileSystem.resolve?.(path) ?? path;
  }

  async status(path: string): Promise<FileStatus | undefined> {
    const resolved = withoutLastSlash(this.resolve(path || "."));
    const status = this.#directories.get(resolved) ?? (await this.fileSystem.status(resolved));
    if (status && isDirectory(status)) this.#directories.set(resolved, status);
    return status;
  }

  /** For a path that is only a guess, and so may be one that the store cannot have, or that the user may not ask about. */
  async guess(path: string): Promise<FileStatus | undefined> {
    if (nameOf(path).length > LONGEST_NAME) return undefined;
    return this.status(path).catch((error) => {
      if (hasCode(error, "INVALID_PATH", "ACCESS_DENIED")) return undefined;
      throw error;
    });
  }

  async children({ path }: FileStatus, prefix = ""): Promise<FileStatus[]> {
    const listings = this.#listings.get(path) ?? new Map<string, Promise<readonly FileStatus[]>>();
    const listing = listings.get("") ?? listings.get(prefix) ?? this.fileSystem.list(path, prefix);
    this.#listings.set(path, listings.set(prefix, listing));
    const children = await listing;
    for (const child of children) {
      if (isDirectory(child)) this.#directories.set(child.path, child);
      else if (nameOf(child.path) === JOURNAL) await this.#meet(path);
    }
    return children.filter((child) => !this.#aliases.has(child.path));
  }

  /** These directories and all the visible ones below them, each once. Links come last, so that real names win. */
  async below(roots: readonly FileStatus[]): Promise<FileStatus[]> {
    const found = new Map<string, FileStatus>();
    const isNew = (directory: FileStatus) => {
      const known = found.get(realPathOf(directory));
      if (!known) found.set(realPathOf(directory), directory);
      else if (known.path !== directory.path) this.#aliases.add(directory.path);
      return !known;
    };
    const links: FileStatus[] = [];
    for (let level = roots; level.length > 0; ) {
      const next = await mapAtOnce(level.filter(isNew), async (parent) => {
        const real: FileStatus[] = [];
        for (const child of await this.children(parent)) {
          if (!isDirectory(child) || isHidden(child)) continue;
          (realPathOf(child) === childOf(realPathOf(parent), nameOf(child.path)) ? real : links).push(child);
        }
        return real;
      });
      level = next.flat();
      if (level.length === 0) level = sorted(links.splice(0));
    }
    return [...found.values()];
  }

  /** Refuses what has been listed if a commit is replacing it. A table's top is asked again, as one may have begun. */
  async requireFinished(): Promise<void> {
    const listed = [...this.#listings.keys()];
    const above = new Set(listed.flatMap(tablesAbove));
    const doubtful = [...new Set([...listed, ...above])].filter(
      (path) => !this.#listings.get(path)?.has("") || (above.has(path) && !isPartitionFolder(nameOf(path))),
    );
    await mapAtOnce(doubtful, async (directory) => {
      const journal = await this.guess(childOf(directory, JOURNAL));
      if (journal) await this.#meet(directory);
      else if (above.has(directory)) await this.#compareSuccess(directory);
    });
  }

  /** A whole commit may have come and gone while a table's folders were listed. It then left a new `_SUCCESS`. */
  async #compareSuccess(table: string): Promise<void> {
    const before = await this.#listings.get(table)?.get("");
    if (!before) return;
    const [old, current] = [before, await this.fileSystem.list(table, SUCCESS)].map((children) => {
      const success = children.find(({ path }) => nameOf(path) === SUCCESS);
      return `${success?.version} ${success?.modifiedAt}`;
    });
    this.isDisturbed ||= old !== current;
  }

  async #meet(directory: string): Promise<void> {
    const [path, read] = [childOf(directory, JOURNAL), () => readJournal(this.fileSystem, directory)];
    // One append's may give way to the next one's as it is read.
    const journal = await read().catch(read).catch(read);
    if (journal && !journal.isAppend) throw unfinishedOutput(path);
    this.isDisturbed = true;
    if (journal) this.appends.add(journal.job);
    else this.missed = path;
  }
}

export const sorted = (files: FileStatus[]): FileStatus[] =>
  files.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
