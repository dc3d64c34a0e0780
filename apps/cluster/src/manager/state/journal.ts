import { HeddleError } from "@heddle/base";
import { log } from "../log.js";
import type { Store } from "../store.js";

const LATER_MS = 1000;
const RETRY_MS = 10_000;

/**
 * Keeps records in the store up to date. Changes that come together share one commit, which runs off the event loop,
 * and a record is built only as it is written. What cannot be written is tried again until it can.
 */
export class Journal {
  readonly #store: Store;
  /** A record that is built as undefined is removed. */
  #changed = new Map<string, () => unknown>();
  /** Settles once the commit that is under way has, and never rejects. */
  #idle: Promise<unknown>;
  #next: Promise<void> | undefined;
  /** Rejected, for whoever asks too late. */
  #closing: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #state: "new" | "open" | "failing" | "closed" = "new";
  #onOpened = () => {};

  constructor(store: Store) {
    this.#store = store;
    this.#idle = new Promise<void>((resolve) => (this.#onOpened = resolve));
  }

  /** Nothing is written before this, so that a manager that is refused the folder leaves it untouched. */
  open(): void {
    this.#state = "open";
    this.#onOpened();
  }

  /** Whether the last commit failed. */
  get isFailing(): boolean {
    return this.#state === "failing";
  }

  /** The record is written with the next commit, within a second. */
  note(key: string, build: () => unknown): void {
    if (this.#state === "closed") return;
    this.#changed.set(key, build);
    this.#timer ??= setTimeout(() => this.flush(), this.#state === "failing" ? RETRY_MS : LATER_MS).unref();
  }

  /** Resolves once all that was noted is on the disk. Nobody has to wait for it. */
  flush(): Promise<void> {
    if (this.#closing) return this.#closing;
    if (this.#next) return this.#next;
    this.#next = this.#idle.then(() => new Promise(setImmediate)).then(() => this.#commit());
    this.#idle = this.#next.catch(() => {});
    return this.#next;
  }

  /** Writes what was noted, as it is at this moment, and nothing after that. */
  async close(): Promise<void> {
    const wasOpen = this.#state !== "new" && this.#state !== "closed";
    this.#state = "closed";
    clearTimeout(this.#timer);
    if (!wasOpen) return;
    for (const [key, build] of this.#changed) {
      const record = structuredClone(build());
      this.#changed.set(key, () => record);
    }
    const last = this.flush();
    this.#closing = Promise.reject(
      new HeddleError("MANAGER_STOPPED", "The manager is stopping. Try again once it is back."),
    );
    await Promise.allSettled([last, this.#closing]);
  }

  async #commit(): Promise<void> {
    const changed = this.#changed;
    this.#changed = new Map();
    this.#next = undefined;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (changed.size === 0) return;
    try {
      await this.#store.commit([...changed].map(([key, build]) => [key, build()]));
      if (this.#state === "failing") this.#state = "open";
    } catch (error) {
      if (this.#state !== "failing") log.error({ event: "store-failing" }, Object(error).message);
      if (this.#state === "open") this.#state = "failing";
      for (const [key, build] of changed) if (!this.#changed.has(key)) this.note(key, build);
      throw error;
    }
  }
}
