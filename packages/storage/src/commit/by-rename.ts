import { createHash, randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { HeddleError } from "@heddle/base";
import { reasonOf } from "../messages.js";
import { mapAtOnce } from "../stores/at-once.js";
import {
  type Commit,
  type Committer,
  overtaken,
  type PartName,
  partName,
  type Readably,
  type Replaced,
} from "../stores/committer.js";
import type { Store, WritableFileSystem } from "../stores/file-system.js";
import { JOURNAL, type Journal, journalBytes, readJournal, SUCCESS } from "../stores/journal.js";
import { isOwner } from "../stores/owner.js";
import { isPartitionFolder } from "../stores/partition-folders.js";
import { folderOf, nameOf, withoutLastSlash } from "../stores/paths.js";
import { type Append, evictAbandoned, inTurn } from "../stores/turns.js";

interface StagedFile extends PartName {
  readonly path: string;
}

const foldersOf = (files: readonly StagedFile[]) =>
  [...new Set(files.map(({ folder }) => folder.slice(0, -1)))].filter((folder) => folder !== "");

/**
 * Assembles the output in a hidden folder beside its destination, as `ready`, and publishes it by renaming. What it
 * replaces waits there too: all of it as `old`, or some folders in `retired`, as a journal in the output says.
 *
 * Every step moves something into or out of that folder. So whoever renames the folder stops the job, and can tell from
 * what it holds how far the commit came.
 */
export class RenameCommitter implements Committer<StagedFile> {
  /** How the folders of all the jobs on this destination start. The job's id follows, and an append's process. */
  private readonly prefix: string;
  private readonly staging: string;
  /** Where executors write. */
  private readonly parts: string;

  constructor(
    private readonly store: WritableFileSystem,
    private readonly commit: Commit,
  ) {
    const { path, job, appender, stagesInside } = commit;
    this.prefix = `.heddle-${createHash("sha256").update(nameOf(path)).digest("hex").slice(0, 12)}-`;
    this.staging = `${stagesInside ? `${path}/` : folderOf(path)}${this.prefix}${job}${appender ? `-${appender}` : ""}`;
    this.parts = commit.dropBox && store.makeDropBox ? `${this.staging}/${commit.dropBox}` : this.staging;
  }

  async recover(): Promise<void> {
    for (const rival of await this.rivals()) {
      if ((await this.holds(rival, "old")) || (await this.holds(rival, "retired"))) await this.evict(rival);
    }
  }

  isTaken(): Promise<boolean> {
    return this.exists(this.commit.path);
  }

  async contents(): Promise<string[]> {
    const found: string[][] = [];
    for (let folders = [""]; folders.length > 0; ) {
      const level = await mapAtOnce(folders, async (folder) =>
        (await this.store.list(withoutLastSlash(`${this.commit.path}/${folder}`))).map(
          ({ path, type }) => `${folder}${nameOf(path)}${type === "directory" ? "/" : ""}`,
        ),
      );
      found.push(level.flat());
      folders = level.flat().filter((path) => path.endsWith("/") && isPartitionFolder(nameOf(path)));
    }
    return found.flat();
  }

  async begin(): Promise<void> {
    await this.store.makeDirectory(`${this.staging}/open`);
    if (this.parts !== this.staging) await this.store.makeDropBox?.(this.parts);
  }

  async stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<StagedFile> {
    const path = `${this.parts}/attempt-${name.partition}-${name.attempt}-${name.sequence}`;
    await this.store.write(path, chunks);
    return { ...name, path };
  }

  async stageReadably(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<Readably<StagedFile>> {
    const staged = await this.stage(name, chunks);
    return { staged, path: staged.path };
  }

  inTurn<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const turn = `${this.staging}/turn`;
    const others = () => this.appends();
    const queue = { ask: () => this.store.makeDirectory(turn), withdraw: () => this.store.remove(turn), others };
    return inTurn(this.commit.path, queue, work, signal);
  }

  async publish(files: readonly StagedFile[], replaced: Replaced): Promise<string[]> {
    const { store, staging } = this;
    const { path, isFile, appender } = this.commit;
    const ready = `${staging}/ready`;
    // Their folders move into this job's, so that of two jobs that finish together, only one can go on.
    for (const rival of await this.rivals())
      if (!(appender && this.appenderOf(rival))) await this.claim(rival, `${staging}/${nameOf(rival)}`);
    if (isFile) {
      for (const file of files) await this.placeFile(file.path, replaced);
      return [path];
    }
    const [names, folders] = [this.namesOf(files), foldersOf(files)];
    await this.moveInto(ready, files);
    await store.write(`${ready}/${SUCCESS}`, Readable.from([]));
    if (replaced === "nothing") await store.rename(ready, path);
    else if (replaced === "all") await this.orUndo(this.swap());
    else await this.orUndo(this.swapFolders(replaced.map(withoutLastSlash), appender ? names : folders));
    return names.map((name) => `${path}/${name}`);
  }

  async deliver(files: readonly StagedFile[]): Promise<string[]> {
    const { store, commit } = this;
    const paths = this.namesOf(files).map((name) => `${commit.path}/${name}`);
    const above = (folder: string) => [...`${folder}/`.matchAll(/\//g)].map(({ index }) => folder.slice(0, index));
    try {
      await this.moveInto(commit.path, files);
      // After a power cut, a log must not name files that were never stored.
      const folders = [...new Set(foldersOf(files).flatMap(above))].map((folder) => `${commit.path}/${folder}`);
      await mapAtOnce([...paths, ...folders, commit.path], async (path) => store.sync?.(path));
    } catch (error) {
      await mapAtOnce(paths, (path) => store.remove(path)).catch(() => {});
      throw error;
    }
    return paths;
  }

  async sweep(): Promise<void> {
    await evictAbandoned(await this.appends());
  }

  async isStopped(): Promise<boolean> {
    // Through HttpFS, a late attempt may make the job's folder again.
    return !(await this.exists(`${this.staging}/open`));
  }

  async cleanUp(): Promise<void> {
    await this.settle(this.staging);
    await this.store.remove(this.staging);
  }

  cleanUpNow(): void {
    this.store.removeNow?.(this.staging);
  }

  /** Numbered across folders, since two folders are one where the disk ignores case. */
  private namesOf(files: readonly StagedFile[]): string[] {
    return files.map(({ folder, suffix }, index) => `${folder}${partName(this.commit, index, files.length)}${suffix}`);
  }

  private async moveInto(directory: string, files: readonly StagedFile[]): Promise<void> {
    const [{ store }, names] = [this, this.namesOf(files)];
    await store.makeDirectory(directory);
    await mapAtOnce(foldersOf(files), (folder) => store.makeDirectory(`${directory}/${folder}`));
    await mapAtOnce(files, (file, index) => store.rename(file.path, `${directory}/${names[index]}`));
  }

  private async appends(): Promise<Append[]> {
    const rivals = (await this.rivals()).filter((rival) => this.appenderOf(rival));
    return mapAtOnce(rivals, async (rival) => ({
      job: this.jobOf(rival),
      owner: this.appenderOf(rival) as string,
      hasTurn: await this.holds(rival, "turn"),
      evict: () => this.evict(rival),
    }));
  }

  private async placeFile(file: string, replaced: Replaced): Promise<void> {
    const { store, staging } = this;
    try {
      await store.rename(file, this.commit.path);
    } catch (error) {
      // HttpFS renames nothing over a file.
      if (replaced === "nothing" || !(await this.exists(file))) throw error;
      await store.rename(file, `${staging}/ready`);
      await this.orUndo(this.swap());
    }
  }

  private async swap(): Promise<void> {
    await this.store.rename(this.commit.path, `${this.staging}/old`);
    await this.store.rename(`${this.staging}/ready`, this.commit.path);
  }

  /** All the old folders leave before a new folder or file comes, and `_SUCCESS` is away throughout. */
  private async swapFolders(old: readonly string[], added: readonly string[]): Promise<void> {
    const { store, staging } = this;
    const { path, job, appender } = this.commit;
    const retired = (await this.exists(`${path}/${SUCCESS}`)) ? [SUCCESS, ...old] : old;
    await store.makeDirectory(`${staging}/retired`);
    // That has made the job's folder again, if another job had just taken it.
    if (await this.isStopped()) throw overtaken(path);
    const journal = { version: 1, job, retired, added, ...(appender && { isAppend: true }) } as const;
    await store.write(`${staging}/${JOURNAL}`, Readable.from([journalBytes(journal)]));
    await store.rename(`${staging}/${JOURNAL}`, `${path}/${JOURNAL}`);
    const retire = (name: string, index: number) => store.rename(`${path}/${name}`, `${staging}/retired/${index}`);
    if (retired !== old) await retire(SUCCESS, 0);
    await mapAtOnce(old, (name, index) => retire(name, index + retired.length - old.length));
    const parents = [...new Set(added.map(folderOf))].filter((parent) => parent !== "");
    await mapAtOnce(parents, (parent) => store.makeDirectory(withoutLastSlash(`${path}/${parent}`)));
    const add = (name: string) => store.rename(`${staging}/ready/${name}`, `${path}/${name}`);
    await mapAtOnce(added, add);
    await add(SUCCESS);
    await store.rename(`${path}/${JOURNAL}`, `${staging}/${JOURNAL}`);
  }

  private async orUndo(steps: Promise<void>): Promise<void> {
    try {
      await steps;
    } catch (cause) {
      await this.settle(this.staging).catch(() => {
        const message = `Cannot replace ${this.commit.path} (${reasonOf(cause)}). The old output is kept in ${this.staging}, and the next save to the path puts it back.`;
        throw new HeddleError("UNFINISHED_OUTPUT", message, { cause });
      });
      // All was in place, and so stays. Whoever took that for a failure would append the same rows again.
      const [isLeft, hadBegun] = [
        await this.exists(`${this.staging}/ready/${SUCCESS}`),
        await this.holds(this.staging, "retired"),
      ];
      if (isLeft || !hadBegun || (await this.isStopped())) throw cause;
    }
  }

  /** Undoes a commit that has not placed all of its output. Its folder then holds nothing worth keeping. */
  private async settle(staging: string): Promise<void> {
    const { path } = this.commit;
    if (await this.exists(`${staging}/retired`)) {
      const journal = await readJournal(this.store, path);
      if (journal?.job !== this.jobOf(staging)) return;
      if (await this.exists(`${staging}/ready/${SUCCESS}`)) await this.unswapFolders(staging, journal);
      await this.store.rename(`${path}/${JOURNAL}`, `${staging}/${JOURNAL}`);
    } else if ((await this.exists(`${staging}/old`)) && (await this.exists(`${staging}/ready`))) {
      if (await this.isTaken()) {
        const message = `A save to ${path} was cut short, and left the old output in ${staging}/old. Something else is at the path now: remove one of the two.`;
        throw new HeddleError("UNFINISHED_OUTPUT", message);
      }
      await this.store.rename(`${staging}/old`, path);
    }
  }

  private async unswapFolders(staging: string, { retired, added }: Journal): Promise<void> {
    const { path } = this.commit;
    await mapAtOnce(added, async (name) => {
      if (!(await this.exists(`${staging}/ready/${name}`)))
        await this.move(`${path}/${name}`, `${staging}/ready/${name}`);
    });
    const restore = (name: string, index: number) => this.move(`${staging}/retired/${index}`, `${path}/${name}`);
    await mapAtOnce(retired, async (name, index) => name === SUCCESS || restore(name, index));
    if (retired[0] === SUCCESS) await restore(SUCCESS, 0);
  }

  private async rivals(): Promise<string[]> {
    const parent = withoutLastSlash(folderOf(this.staging)) || ".";
    const siblings = (await this.exists(parent)) ? await this.store.list(parent, this.prefix) : [];
    return siblings
      .map(({ path }) => path)
      .filter((path) => nameOf(path).startsWith(this.prefix) && nameOf(path) !== nameOf(this.staging));
  }

  /** Stops a job and settles its commit. False if it has ended by now, or belongs to another user. */
  private async claim(rival: string, claimed: string): Promise<boolean> {
    try {
      await this.store.rename(rival, claimed);
    } catch {
      return false;
    }
    await this.settle(claimed);
    return true;
  }

  /** The folder's new name says all that the old one did, in case this process is lost too. */
  private async evict(rival: string): Promise<void> {
    const name = [this.jobOf(rival), this.appenderOf(rival) ?? [], randomBytes(4).toString("hex")].flat().join("-");
    const claimed = `${folderOf(rival)}${this.prefix}${name}`;
    if (await this.claim(rival, claimed)) await this.store.remove(claimed);
  }

  private jobOf(staging: string): string {
    return nameOf(staging).slice(this.prefix.length).replace(/-.*/, "");
  }

  private appenderOf(staging: string): string | undefined {
    return nameOf(staging).split("-").find(isOwner);
  }

  /** The folder of another user's job may not be looked into. */
  private holds(staging: string, name: string): Promise<boolean> {
    return this.exists(`${staging}/${name}`).catch(() => false);
  }

  private async move(from: string, to: string): Promise<void> {
    if (await this.exists(from)) await this.store.rename(from, to);
  }

  private async exists(path: string): Promise<boolean> {
    return (await this.store.status(path)) !== undefined;
  }
}

/** The store's own, or else one that renames. */
export const committerFor = (store: Store, commit: Commit): Committer =>
  "committer" in store ? store.committer(commit) : new RenameCommitter(store, commit);
