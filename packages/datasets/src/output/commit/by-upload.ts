import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../../file-systems/at-once.js";
import { folderOf, isWithin, nameOf } from "../../file-systems/paths.js";
import type { S3Bucket } from "../../file-systems/s3/bucket.js";
import { S3FileSystem } from "../../file-systems/s3/file-system.js";
import type { Upload } from "../../file-systems/s3/upload.js";
import { JOURNAL } from "../../file-systems/unfinished.js";
import { type Committer, type Destination, overtaken, type PartName, partName, type Replaced } from "./committer.js";
import { readJournal } from "./journal.js";
import { ObjectSwap, type SwapJournal, temporaryOf } from "./object-swap.js";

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
    public store: S3FileSystem,
    readonly destination: Destination,
    readonly job: string,
    private readonly partitions: number,
  ) {
    const { path, isFile } = destination;
    this.base = isFile ? folderOf(path) : `${path}/`;
    // With "=" in its name, it would be read as a partition folder.
    this.temporary = isFile
      ? `${temporaryOf(this.base)}-${nameOf(path).replaceAll("=", "%3D")}`
      : temporaryOf(this.base);
    this.open = `${this.temporary}/${this.job}/open`;
  }

  recover(): Promise<void> {
    return this.settle((job) => job !== this.job);
  }

  async isTaken(): Promise<boolean> {
    const { path } = this.destination;
    const status = await this.store.status(path);
    if (status?.type !== "directory") return status !== undefined;
    return (await this.store.list(path)).some((child) => child.path !== this.temporary);
  }

  async contents(): Promise<string[]> {
    const objects = await (await this.bucket()).descendants(this.destination.path);
    return objects.map(({ path }) => path.slice(this.base.length).replace(/_\$folder\$$/, "/"));
  }

  async begin(): Promise<void> {
    const bucket = await this.bucket();
    // A job that may not delete could never take its journal away. So it asks first, about a key that does not exist.
    if (!this.destination.isFile) await bucket.remove([`${this.base}${JOURNAL}-${this.job}`]);
    await bucket.put(this.open);
  }

  async stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<StagedUpload> {
    const bucket = await this.bucket();
    // The job's id keeps new parts from replacing old ones, so that a commit can be undone.
    const key = this.destination.isFile
      ? nameOf(this.destination.path)
      : `${name.folder}${partName(name.partition, this.partitions)}-${this.job}${name.suffix}`;
    const path = this.base + key;
    const note = `${this.temporary}/${this.job}/${name.attempt}/${key}`;
    await bucket.put(note);
    const mark = this.destination.isFile ? this.job : undefined;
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
    const stopRivals = () => this.stop((note) => !this.isOf(this.job, note), files);
    if (this.destination.isFile) {
      await stopRivals();
      for (const file of files) await bucket.complete(file);
    } else {
      const swap = await ObjectSwap.prepare(bucket, this.base, this.job, files, replaced);
      // Only the job whose journal stands stops others, so none is stopped between its first step and its last.
      const isFirst = await swap.run(async () => {
        if (await this.isStopped()) return false;
        await stopRivals();
        return true;
      });
      if (!isFirst) throw overtaken(this.destination);
    }
    // Otherwise cleanUp would look for each one's upload.
    await bucket.remove(files.map(({ note }) => note)).catch(() => {});
    return files.map((file) => file.path);
  }

  async isStopped(): Promise<boolean> {
    return (await (await this.bucket()).file(this.open)) === undefined;
  }

  resume(): Promise<void> {
    return this.settle((job) => job === this.job);
  }

  async cleanUp(): Promise<void> {
    try {
      // While its journal stands, its uploads and copies are needed to settle it.
      if ((await this.journal())?.job !== this.job) await this.stop((note) => this.isOf(this.job, note), []);
    } finally {
      // It is called again as the script ends, which must not wait minutes for a store that has gone.
      this.store = new S3FileSystem({ ...this.store.options, retryFor: 0 });
    }
  }

  private async settle(chosen: (job: string) => boolean): Promise<void> {
    const journal = await this.journal();
    if (!journal || !chosen(journal.job)) return;
    await new ObjectSwap(await this.bucket(), this.base, journal).settle();
    await this.stop((note) => this.isOf(journal.job, note), []);
  }

  private async journal(): Promise<SwapJournal | undefined> {
    return this.destination.isFile ? undefined : readJournal<SwapJournal>(this.store, this.destination.path);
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
    return this.store.bucketOf(this.base);
  }
}
