import { createHash, randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { DatasetError } from "../../error.js";
import { mapAtOnce } from "../../file-systems/at-once.js";
import type { WritableFileSystem } from "../../file-systems/file-system.js";
import { LocalFileSystem } from "../../file-systems/local.js";
import { folderOf, nameOf } from "../../file-systems/paths.js";
import { reasonOf } from "../../formats/bad-record.js";
import { type Committer, type Destination, type PartName, partName } from "./committer.js";

interface StagedFile extends PartName {
  readonly path: string;
}

async function* nothing(): AsyncGenerator<Uint8Array> {}

/** Assembles the output in a hidden folder beside its destination, and publishes it with one rename. */
export class RenameCommitter implements Committer<StagedFile> {
  /** How the folders of all the jobs on this destination start. */
  private readonly prefix: string;
  private readonly staging: string;

  constructor(
    readonly store: WritableFileSystem,
    readonly destination: Destination,
  ) {
    const { path } = destination;
    this.prefix = `.heddle-${createHash("sha256").update(nameOf(path)).digest("hex").slice(0, 12)}-`;
    this.staging = `${folderOf(path)}${this.prefix}${randomBytes(6).toString("hex")}`;
  }

  async isTaken(): Promise<boolean> {
    return (await this.store.status(this.destination.path)) !== undefined;
  }

  async begin(): Promise<void> {
    await this.store.makeDirectory(`${this.staging}/ready`);
  }

  async stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<StagedFile> {
    const path = `${this.staging}/attempt-${name.partition}-${name.attempt}-${name.sequence}`;
    await this.store.write(path, chunks);
    return { ...name, path };
  }

  async publish(files: readonly StagedFile[]): Promise<string[]> {
    const { store, staging } = this;
    const { path, isFile, overwrite } = this.destination;
    await this.stopRivals();
    if (isFile) {
      for (const file of files) await store.rename(file.path, path);
      return [path];
    }
    const ready = `${staging}/ready`;
    // Numbered across folders, since two folders are one where the disk ignores case.
    const names = files.map(({ folder, suffix }, index) => `${folder}${partName(index, files.length)}${suffix}`);
    const folders = [...new Set(files.map(({ folder }) => folder))].filter((folder) => folder !== "");
    await mapAtOnce(folders, (folder) => store.makeDirectory(`${ready}/${folder.slice(0, -1)}`));
    await mapAtOnce(files, (file, index) => store.rename(file.path, `${ready}/${names[index]}`));
    await store.write(`${ready}/_SUCCESS`, nothing());
    if (overwrite && (await this.isTaken())) await this.swap(ready);
    else await store.rename(ready, path);
    return names.map((name) => `${path}/${name}`);
  }

  async isStopped(): Promise<boolean> {
    return (await this.store.status(this.staging)) === undefined;
  }

  async cleanUp(): Promise<void> {
    await this.store.remove(this.staging);
    // The old output is kept for as long as nothing has taken its place.
    if (this.destination.overwrite && (await this.isTaken())) await this.store.remove(`${this.staging}-old`);
  }

  cleanUpNow(): void {
    if (this.store instanceof LocalFileSystem) rmSync(this.staging, { recursive: true, force: true, maxRetries: 3 });
  }

  private async swap(ready: string): Promise<void> {
    const { store } = this;
    const { path } = this.destination;
    const old = `${this.staging}-old`;
    await store.rename(path, old);
    try {
      await store.rename(ready, path);
    } catch (cause) {
      await store.rename(old, path).catch(() => {
        const message = `Cannot replace ${path} (${reasonOf(cause)}). The old output is now in ${old}.`;
        throw new DatasetError("WRITE_FAILED", message, { cause });
      });
      throw cause;
    }
  }

  /** Their folders move into this job's, so that of two jobs that finish together, only one can go on. */
  private async stopRivals(): Promise<void> {
    const { store, prefix, staging } = this;
    for (const { path } of await store.list(folderOf(staging) || ".", prefix)) {
      const name = nameOf(path);
      if (!name.startsWith(prefix) || name === nameOf(staging)) continue;
      // It may have ended by now, or belong to another user.
      await store.rename(path, `${staging}/${name}`).catch(() => {});
    }
  }
}
