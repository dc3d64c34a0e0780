import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import {
  type Commit,
  type Committer,
  overtaken,
  type PartName,
  partName,
  type Readably,
  type Replaced,
} from "../committer.js";
import { JOURNAL, readJournal } from "../journal.js";
import { isOwner } from "../owner.js";
import { folderOf, nameOf } from "../paths.js";
import { type Append, evictAbandoned, inTurn } from "../turns.js";
import type { S3Options } from "./address.js";
import type { S3Bucket } from "./bucket.js";
import { ObjectSwap, type SwapJournal, temporaryOf } from "./object-swap.js";
import { bucketOf } from "./open.js";
import type { Upload } from "./upload.js";

interface StagedUpload extends Upload {
  readonly note: string;
}

const ended = (path: string) => new HeddleError("WRITE_FAILED", `The job that was writing ${path} has ended.`);

/**
 * Commits to S3 without copying the output. Attempts upload to their final keys and leave the uploads unfinished; the driver
 * completes those of the attempts that count, and aborts the rest.
 *
 * So that no upload is lost with its process, an attempt first leaves a note of its key, as the empty object
 * `_temporary/JOB/ATTEMPT/KEY`. It goes on only if `_temporary/JOB/open` still exists once its upload has begun. Whoever
 * ends the job removes that before reading the notes, so either they find the upload, or the attempt aborts it itself.
 *
 * Small parts wait beside `open` until they are merged. So does an append's mark, which is named after its process.
 */
export class UploadCommitter implements Committer<StagedUpload> {
  /** What the keys in notes are relative to. */
  private readonly base: string;
  private readonly temporary: string;
  /** This job's part of that. */
  private readonly staging: string;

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
    this.staging = `${this.temporary}/${this.commit.job}`;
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
    if (this.commit.appender) await bucket.put(`${this.staging}/${this.commit.appender}`);
    await bucket.put(`${this.staging}/open`);
  }

  async stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<StagedUpload> {
    const bucket = await this.bucket();
    // The job's id keeps new parts from replacing old ones, so that a commit can be undone.
    const { job, appender, partitions } = this.commit;
    const part = partName(this.commit, name.partition, partitions) + (appender ? "" : `-${job}`);
    const key = this.commit.isFile ? nameOf(this.commit.path) : name.folder + part + name.suffix;
    const path = this.base + key;
    const note = `${this.staging}/${name.attempt}/${key}`;
    await bucket.put(note);
    const mark = this.commit.isFile ? this.commit.job : undefined;
    const id = await bucket.begin(path, mark);
    try {
      if (await this.isStopped()) throw ended(path);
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

  /** Nothing can be read of an unfinished upload, so a file is held until it is known not to be small. */
  async stageReadably(
    name: PartName,
    chunks: AsyncIterable<Uint8Array>,
    small: number,
  ): Promise<Readably<StagedUpload>> {
    const [held, rest] = [[] as Uint8Array[], chunks[Symbol.asyncIterator]()];
    for (let size = 0; size <= small; ) {
      const next = await rest.next();
      if (next.done) return { path: await this.keep(name, Buffer.concat(held)) };
      held.push(next.value);
      size += next.value.length;
    }
    async function* whole() {
      yield* held.splice(0);
      yield* { [Symbol.asyncIterator]: () => rest };
    }
    return { staged: await this.stage(name, whole()).finally(() => rest.return?.()) };
  }

  async inTurn<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const [bucket, turn] = [await this.bucket(), `${this.staging}/turn`];
    const others = async () => this.appendsAmong(await this.notes());
    const queue = { ask: () => bucket.put(turn), withdraw: () => bucket.remove([turn]), others };
    return inTurn(this.commit.path, queue, work, signal);
  }

  async publish(files: readonly StagedUpload[], replaced: Replaced): Promise<string[]> {
    const bucket = await this.bucket();
    const stopRivals = async () => {
      const notes = await this.notes();
      const spared = [this.commit, ...(this.commit.appender ? this.appendsAmong(notes) : [])].map(({ job }) => job);
      const rivals = new Set(notes.map((note) => this.jobOf(note)).filter((job) => !spared.includes(job)));
      if (rivals.size > 0) await this.stop((job) => rivals.has(job), files);
    };
    if (this.commit.isFile) {
      await stopRivals();
      for (const file of files) await bucket.complete(file);
    } else {
      const swap = await ObjectSwap.prepare(bucket, this.base, this.commit, files, replaced);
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

  async deliver(files: readonly StagedUpload[]): Promise<string[]> {
    const [bucket, paths] = [await this.bucket(), files.map(({ path }) => path)];
    try {
      await mapAtOnce(files, (file) => bucket.complete(file));
    } catch (error) {
      await bucket.remove(paths).catch(() => {});
      throw error;
    }
    await bucket.remove(files.map(({ note }) => note)).catch(() => {});
    return paths;
  }

  async sweep(): Promise<void> {
    await evictAbandoned(this.appendsAmong(await this.notes()));
  }

  async isStopped(): Promise<boolean> {
    return (await (await this.bucket()).file(`${this.staging}/open`)) === undefined;
  }

  resume(): Promise<void> {
    return this.settle((job) => job === this.commit.job);
  }

  async cleanUp(): Promise<void> {
    try {
      // While its journal stands, its uploads and copies are needed to settle it.
      if ((await this.journal())?.job !== this.commit.job) await this.stop((job) => job === this.commit.job, []);
    } finally {
      // It is called again as the script ends, which must not wait minutes for a store that has gone.
      this.options = { ...this.options, retryFor: 0 };
    }
  }

  private async settle(chosen: (job: string) => boolean): Promise<void> {
    const journal = await this.journal();
    if (!journal || !chosen(journal.job)) return;
    await new ObjectSwap(await this.bucket(), this.base, journal).settle();
    await this.stop((job) => job === journal.job, []);
  }

  private async journal(): Promise<SwapJournal | undefined> {
    return this.commit.isFile ? undefined : readJournal<SwapJournal>(await this.bucket(), this.commit.path);
  }

  private async keep({ attempt, sequence }: PartName, bytes: Uint8Array): Promise<string> {
    const [bucket, path] = [await this.bucket(), `${this.staging}/small-${attempt}-${sequence}`];
    await bucket.put(path, bytes);
    if (!(await this.isStopped())) return path;
    await bucket.remove([path]);
    throw ended(this.commit.path);
  }

  /** The other jobs that append. */
  private appendsAmong(notes: readonly string[]): Append[] {
    return notes.flatMap((note) => {
      const [job, owner] = [this.jobOf(note), nameOf(note)];
      if (job === this.commit.job || !isOwner(owner)) return [];
      const isIt = (each: string) => each === job;
      const evict = () => this.settle(isIt).then(() => this.stop(isIt, []));
      return { job, owner, hasTurn: notes.includes(`${folderOf(note)}turn`), evict };
    });
  }

  private async notes(): Promise<string[]> {
    return (await (await this.bucket()).descendants(this.temporary)).map(({ path }) => path);
  }

  /** Ends the jobs that are `chosen`, and aborts their uploads. */
  private async stop(chosen: (job: string) => boolean, spared: readonly Upload[]): Promise<void> {
    const bucket = await this.bucket();
    const list = async () => (await this.notes()).filter((note) => chosen(this.jobOf(note)));
    const keyOf = (note: string) => note.slice(this.temporary.length).split("/").slice(3).join("/");
    let notes = await list();
    const opens = notes.filter((note) => keyOf(note) === "");
    if (opens.length > 0) {
      await bucket.remove(opens);
      notes = await list();
    }
    const kept = new Set(spared.map(({ id }) => id));
    await mapAtOnce([...new Set(notes.map(keyOf))].filter(Boolean), async (key) => {
      const path = this.base + key;
      for (const id of await bucket.uploadsTo(path)) if (!kept.has(id)) await bucket.abort(path, id);
    });
    await bucket.remove(notes);
  }

  private jobOf(note: string): string {
    return note.slice(this.temporary.length).split("/")[1] ?? "";
  }

  private bucket(): Promise<S3Bucket> {
    return bucketOf(this.base, this.options);
  }
}
