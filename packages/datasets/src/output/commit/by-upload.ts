import { randomBytes } from "node:crypto";
import { DatasetError } from "../../error.js";
import { mapAtOnce } from "../../file-systems/at-once.js";
import { folderOf, isWithin, nameOf } from "../../file-systems/paths.js";
import type { S3Bucket } from "../../file-systems/s3/bucket.js";
import type { S3FileSystem } from "../../file-systems/s3/file-system.js";
import type { Upload } from "../../file-systems/s3/upload.js";
import { type Committer, type Destination, type PartName, partName } from "./committer.js";

interface StagedUpload extends Upload {
  readonly note: string;
}

/**
 * Commits to S3 without copying. Attempts upload to their final keys and leave the uploads unfinished; the driver
 * completes those of the attempts that count, and aborts the rest.
 *
 * So that no upload is lost with its process, an attempt first leaves a note of its key, as the empty object
 * `_temporary/JOB/ATTEMPT/KEY`. It goes on only if `_temporary/JOB/open` still exists once its upload has begun. Whoever
 * ends the job removes that before reading the notes, so either they find the upload, or the attempt aborts it itself.
 */
export class UploadCommitter implements Committer<StagedUpload> {
  private readonly job = randomBytes(4).toString("hex");
  /** What the keys in notes are relative to. */
  private readonly base: string;
  private readonly temporary: string;
  private readonly open: string;

  constructor(
    readonly store: S3FileSystem,
    readonly destination: Destination,
    private readonly partitions: number,
  ) {
    const { path, isFile } = destination;
    this.base = isFile ? folderOf(path) : `${path}/`;
    this.temporary = `${this.base}_temporary${isFile ? `-${nameOf(path)}` : ""}`;
    this.open = `${this.temporary}/${this.job}/open`;
  }

  async isTaken(): Promise<boolean> {
    const { path } = this.destination;
    const status = await this.store.status(path);
    if (status?.type !== "directory") return status !== undefined;
    return (await this.store.list(path)).some((child) => child.path !== this.temporary);
  }

  async begin(): Promise<void> {
    await (await this.bucket()).put(this.open);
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
    const id = await bucket.begin(path);
    try {
      if (await this.isStopped()) throw new DatasetError("WRITE_FAILED", `The job that was writing ${path} has ended.`);
      return { ...(await bucket.upload(path, id, chunks)), note };
    } catch (error) {
      // Should this fail too, the note is still there for the driver.
      await bucket
        .abort(path, id)
        .then(() => bucket.remove([note]))
        .catch(() => {});
      throw error;
    }
  }

  async publish(files: readonly StagedUpload[]): Promise<string[]> {
    const bucket = await this.bucket();
    const { path, isFile, overwrite } = this.destination;
    await this.stop((note) => !this.isOwn(note), files);
    if (isFile) for (const file of files) await bucket.complete(file);
    else {
      const old = overwrite ? (await bucket.descendants(path)).filter((key) => !isWithin(key, this.temporary)) : [];
      await this.replace(old, files);
    }
    // Otherwise cleanUp would look for each one's upload.
    await bucket.remove(files.map(({ note }) => note)).catch(() => {});
    return files.map((file) => file.path);
  }

  async isStopped(): Promise<boolean> {
    return (await (await this.bucket()).file(this.open)) === undefined;
  }

  cleanUp(): Promise<void> {
    return this.stop((note) => this.isOwn(note), []);
  }

  /** `_SUCCESS` is away for as long as the directory holds anything but one whole output. */
  private async replace(old: readonly string[], files: readonly StagedUpload[]): Promise<void> {
    const bucket = await this.bucket();
    const success = `${this.base}_SUCCESS`;
    const wasWhole = old.includes(success);
    if (wasWhole) await bucket.remove([success]);
    try {
      await mapAtOnce(files, (file) => bucket.complete(file));
      if (old.length === 0) return await bucket.put(success);
    } catch (error) {
      await bucket.remove(files.map((file) => file.path));
      if (wasWhole) await bucket.put(success);
      throw error;
    }
    try {
      await bucket.remove(old.filter((key) => key !== success));
      await bucket.put(success);
    } catch (cause) {
      const message = `${this.destination.path} has the new parts, but no _SUCCESS, and may still have old ones. Run the job again. ${(cause as Error).message}`;
      throw new DatasetError("WRITE_FAILED", message, { cause });
    }
  }

  /** Ends the jobs whose notes are `chosen`, and aborts their uploads. */
  private async stop(chosen: (note: string) => boolean, spared: readonly Upload[]): Promise<void> {
    const bucket = await this.bucket();
    const list = async () => (await bucket.descendants(this.temporary)).filter(chosen);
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

  private isOwn(note: string): boolean {
    return isWithin(note, `${this.temporary}/${this.job}`);
  }

  private bucket(): Promise<S3Bucket> {
    return this.store.bucketOf(this.base);
  }
}
