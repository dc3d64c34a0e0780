import { DatasetError } from "../../error.js";
import type { Store } from "../../file-systems/resolve.js";
import { S3FileSystem } from "../../file-systems/s3/file-system.js";
import { writeFailed } from "../write-failed.js";
import { RenameCommitter } from "./by-rename.js";
import { UploadCommitter } from "./by-upload.js";
import type { Committer, Destination } from "./committer.js";
import { requireVacancy } from "./guard.js";

/** Files outside executors' scratch folders that must not outlive their application. */
export interface Leftover {
  remove(): Promise<void>;
  /** For a process that is exiting, and cannot wait. */
  removeNow(): void;
}

/** A job's output between its start and its end, as the driver sees it. */
export class PendingOutput implements Leftover {
  readonly committer: Committer;
  /** The step that is changing the store. Cleaning up must not cut it short. */
  #busy: Promise<unknown> = Promise.resolve();

  constructor(store: Store, destination: Destination, partitions: number) {
    this.committer =
      store instanceof S3FileSystem
        ? new UploadCommitter(store, destination, partitions)
        : new RenameCommitter(store, destination);
  }

  /** Refuses a destination that the output may not take, before any work is done. */
  check(): Promise<void> {
    return this.#step(() => requireVacancy(this.committer));
  }

  begin(): Promise<void> {
    return this.#step(() => this.committer.begin());
  }

  async publish(files: readonly unknown[]): Promise<string[]> {
    await this.check();
    return this.#step(async () => {
      if (await this.committer.isStopped()) throw this.#overtaken();
      return this.committer.publish(files);
    });
  }

  /** The error to report for a job that has begun, and failed with `error`. */
  async explain(error: unknown): Promise<unknown> {
    const isOfWriting = error instanceof DatasetError && ["WRITE_FAILED", "STORE_FAILED"].includes(error.code);
    return isOfWriting && (await this.committer.isStopped().catch(() => false)) ? this.#overtaken(error) : error;
  }

  async remove(): Promise<void> {
    await this.#busy;
    await this.committer.cleanUp();
  }

  removeNow(): void {
    this.committer.cleanUpNow?.();
  }

  #overtaken(cause?: unknown): DatasetError {
    const message = `Another job saved to ${this.committer.destination.path} first, or removed this job's files. Run one at a time.`;
    return new DatasetError("OUTPUT_EXISTS", message, { cause });
  }

  #step<T>(step: () => Promise<T>): Promise<T> {
    const done = step().catch((cause) => Promise.reject(writeFailed(this.committer.destination.path, cause)));
    this.#busy = done.catch(() => {});
    return done;
  }
}
