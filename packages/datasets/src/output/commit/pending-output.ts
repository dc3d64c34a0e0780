import { randomBytes } from "node:crypto";
import { HeddleError } from "@heddle/base";
import type { Store } from "../../file-systems/resolve.js";
import { writeFailed } from "../write-failed.js";
import { type Committer, type Destination, overtaken, type Replaced } from "./committer.js";
import { chooseReplaced, type Intent } from "./guard.js";
import { committerFor, hireJanitor } from "./janitor.js";

/** Files outside executors' scratch folders that must not outlive their application. */
export interface Leftover {
  remove(): Promise<void>;
  /** For a process that is exiting, and cannot wait. */
  removeNow(): void;
}

/** A job's output between its start and its end, as the driver sees it. */
export class PendingOutput implements Leftover {
  readonly committer: Committer;
  readonly #intent: Intent;
  /** The step that is changing the store. Cleaning up must not cut it short. */
  #busy: Promise<unknown> = Promise.resolve();
  /** Whether the job's hidden files may be all that is left of the old output, or of the new. */
  #isCommitting = false;
  #dismissJanitor: (() => void) | undefined;

  constructor(store: Store, destination: Destination, intent: Intent, partitions: number) {
    this.committer = committerFor(store, destination, randomBytes(4).toString("hex"), partitions);
    this.#intent = intent;
  }

  /** Refuses a destination that the output may not take, before any work is done. */
  async check(): Promise<void> {
    await this.#step(() => this.#choose(undefined));
  }

  begin(): Promise<void> {
    return this.#step(() => this.committer.begin());
  }

  publish(files: readonly { readonly folder: string; readonly staged: unknown }[]): Promise<string[]> {
    const { committer } = this;
    return this.#step(async () => {
      const replaced = await this.#choose([...new Set(files.map(({ folder }) => folder))]);
      if (await committer.isStopped()) throw overtaken(committer.destination);
      // One rename to a free path cannot be cut short.
      this.#isCommitting = replaced !== "nothing" || committer.resume !== undefined;
      if (this.#isCommitting) this.#dismissJanitor = hireJanitor(committer);
      return committer.publish(
        files.map(({ staged }) => staged),
        replaced,
      );
    });
  }

  /** The error to report for a job that has begun, and failed with `error`. */
  async explain(error: unknown): Promise<unknown> {
    const isOfWriting = error instanceof HeddleError && ["WRITE_FAILED", "STORE_FAILED"].includes(error.code);
    const isOvertaken = isOfWriting && (await this.committer.isStopped().catch(() => false));
    return isOvertaken ? overtaken(this.committer.destination, error) : error;
  }

  remove(): Promise<void> {
    return this.#step(async () => {
      try {
        await this.committer.cleanUp();
        this.#isCommitting = false;
      } finally {
        this.#dismissJanitor?.();
      }
    });
  }

  removeNow(): void {
    if (!this.#isCommitting) this.committer.cleanUpNow?.();
  }

  async #choose(folders: readonly string[] | undefined): Promise<Replaced> {
    await this.committer.recover();
    return chooseReplaced(this.committer, this.#intent, folders);
  }

  #step<T>(step: () => Promise<T>): Promise<T> {
    const done = this.#busy
      .then(step)
      .catch((cause) => Promise.reject(writeFailed(this.committer.destination.path, cause)));
    this.#busy = done.catch(() => {});
    return done;
  }
}
