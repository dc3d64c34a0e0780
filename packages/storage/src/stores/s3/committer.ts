import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import { type Commit, type Committer, overtaken, type PartName, partName, type Replaced } from "../committer.js";
import { JOURNAL, readJournal } from "../journal.js";
import { folderOf, isWithin, nameOf } from "../paths.js";
import type { S3Options } from "./address.js";
import type { S3Bucket } from "./bucket.js";
import { ObjectSwap, type SwapJournal, temporaryOf } from "./object-swap.js";
import { bucketOf } from "./open.js";
import type { Upload } from "./upload.js";

interface StagedUpload extends Upload {
  readonly note: string;
}

/**
 * Commits to S3 without copying the output. Attempts upload to their final keys and leave the uploads unfinished; the driver
 * completes those of the attempts that count, and aborts the rest.
 *
 * So that no upload is lost with its process, an attempt first leaves a note of its key, as the empty object
 * `_temporary/JOB/ATTEMPT/KEY`. It goes on only if `_temporary/JOB/open` still exists once its upload has begun. Whoever
 * ends the job removes that before reading the notes, so either they find the upload, or the attempt aborts it itself.
 */
export class UploadCommitter implements Committer<StagedUpload> {
  /** What the keys in notes are relative to. */
  private readonly base: string;
  private readonly temporary: string;
  private readonly open: string;

  constructor(
    private options: S3Options,
    private readonly commit: Commit,
  ) {
    const { path, isFile } = commit;
    this.base = isFile ? folderOf(path) : `${path}/`;
    // With "=" in its name, it would be read as a partition folder.
    this.temporary = isFile
      ? `${temporaryOf(this.base)}-${nameOf(path).replaceAll("=", "%3D")}`
      : temporaryOf(this.base);
    this.open = `${this.temporary}/${this.commit.job}/open`;
  }

  recover(): Promise<void> {
    return this.settle((job) => job !== this.commit.job);
  }

  async isTaken(): Promise<boolean> {
    const { path } = this.commit;
    const bucket = await this.bucket();
    const status = await bucket.status(path);
    if (status?.type !== "directory") return status !== undefined;
    return (await bucket.children(path, "")).some((child) => child.path !== this.temporary);
  }

  async contents(): Promise<string[]> {
    const objects = await (await this.bucket()).descendants(this.commit.path);
    return objects.map(({ path }) => path.slice(this.base.length).replace(/_\$folder\$$/, "/"));
  }

  async begin(): Promise<void> {
    const bucket = await this.bucket();
    // A job that may not delete could never take its journal away. So it asks first, about a key that does not exist.
    if (!this.commit.isFile) await bucket.remove([`${this.base}${JOURNAL}-${this.commit.job}`]);
    await bucket.put(this.open);
  }

  async stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<StagedUpload> {
    const bucket = await this.bucket();
    // The job's id keeps new parts from replacing old ones, so that a commit can be undone.
    const key = this.commit.isFile
      ? nameOf(this.commit.path)
      : `${name.folder}${partName(name.partition, this.commit.partitions)}-${this.commit.job}${name.suffix}`;
    const path = this.base + key;
    const note = `${this.temporary}/${this.commit.job}/${name.attempt}/${key}`;
    await bucket.put(note);
    const mark = this.commit.isFile ? this.commit.job : undefined;
    const id = await bucket.begin(path, mark);
    try {
      if (await this.isStopped()) throw new HeddleError("WRITE_FAILED", `The job that was writing ${path} has ended.`);
      return { ...(await bucket.upload(path, id, chunks)), mark, note };
    } catch (error) {
      // Should this fail too, the note is still there for the driver.
      await bucket
        .abort(path, id)
        .then(() => bucket.remove([note]))
        .catch(() => {});
      throw error;
    }
  }

  async publish(files: readonly StagedUpload[], replaced: Replaced): Promise<string[]> {
    const bucket = await this.bucket();
    const stopRivals = () => this.stop((note) => !this.isOf(this.commit.job, note), files);
    if (this.commit.isFile) {
      await stopRivals();
      for (const file of files) await bucket.complete(file);
    } else {
      const swap = await ObjectSwap.prepare(bucket, this.base, this.commit.job, files, replaced);
      // Only the job whose journal stands stops others, so none is stopped between its first step and its last.
      const isFirst = await swap.run(async () => {
        if (await this.isStopped()) return false;
        await stopRivals();
        return true;
      });
      if (!isFirst) throw overtaken(this.commit.path);
    }
    // Otherwise cleanUp would look for each one's upload.
    await bucket.remove(files.map(({ note }) => note)).catch(() => {});
    return files.map((file) => file.path);
  }

  async isStopped(): Promise<boolean> {
    return (await (await this.bucket()).file(this.open)) === undefined;
  }

  resume(): Promise<void> {
    return this.settle((job) => job === this.commit.job);
  }

  async cleanUp(): Promise<void> {
    try {
      // While its journal stands, its uploads and copies are needed to settle it.
      if ((await this.journal())?.job !== this.commit.job)
        await this.stop((note) => this.isOf(this.commit.job, note), []);
    } finally {
      // It is called again as the script ends, which must not wait minutes for a store that has gone.
      this.options = { ...this.options, retryFor: 0 };
    }
  }

  private async settle(chosen: (job: string) => boolean): Promise<void> {
    const journal = await this.journal();
    if (!journal || !chosen(journal.job)) return;
    await new ObjectSwap(await this.bucket(), this.base, journal).settle();
    await this.stop((note) => this.isOf(journal.job, note), []);
  }

  private async journal(): Promise<SwapJournal | undefined> {
    return this.commit.isFile ? undefined : readJournal<SwapJournal>(await this.bucket(), this.commit.path);
  }

  /** Ends the jobs whose notes are `chosen`, and aborts their uploads. */
  private async stop(chosen: (note: string) => boolean, spared: readonly Upload[]): Promise<void> {
    const bucket = await this.bucket();
    const list = async () => (await bucket.descendants(this.temporary)).map(({ path }) => path).filter(chosen);
    const keyOf = (note: string) => note.slice(this.temporary.length).split("/").slice(3).join("/");
    let notes = await list();
    const opens = notes.filter((note) => keyOf(note) === "");
    if (opens.length > 0) {
      await bucket.remove(opens);
      notes = (await list()).filter((note) => keyOf(note) !== "");
    }
    const kept = new Set(spared.map(({ id }) => id));
    await mapAtOnce([...new Set(notes.map((note) => this.base + keyOf(note)))], async (path) => {
      for (const id of await bucket.uploadsTo(path)) if (!kept.has(id)) await bucket.abort(path, id);
    });
    await bucket.remove(notes);
  }

  private isOf(job: string, note: string): boolean {
    return isWithin(note, `${this.temporary}/${job}`);
  }

  private bucket(): Promise<S3Bucket> {
    return bucketOf(this.base, this.options);
  }
}
