import { hasCode } from "@heddle/base";
import { fromWorker } from "@heddle/client/protocol";
import type { Channel } from "@heddle/transport";
import type { LogStore } from "./log-store.js";

/** The manager goes on with a log that takes longer, and the next offer learns how that ended. */
const PATIENCE_MS = 5000;

/** Offers the manager the log of each container that has ended, until it has taken or declined it. */
export class LogHandover {
  readonly #due = new Set<string>();
  #channel: Channel | undefined;
  #round: Promise<void> | undefined;
  #listing: Promise<void> | undefined;

  constructor(private readonly logs: LogStore) {
    logs.onClosed = (containerId) => {
      this.#due.add(containerId);
      void this.offer();
    };
  }

  /** Call on joining. It also offers what earlier workers left in this folder. */
  joined(channel: Channel): void {
    this.#channel = channel;
    this.#listing = this.logs.uncollected().then((ids) => {
      for (const id of ids) this.#due.add(id);
      void this.offer();
    });
  }

  /** Resolves once each has been offered, or the manager has failed to answer. */
  async offer(): Promise<void> {
    await this.#listing;
    this.#round ??= this.#offerEach().finally(() => {
      this.#round = undefined;
    });
    return this.#round;
  }

  async #offerEach(): Promise<void> {
    for (const containerId of this.#due) {
      const [channel, signal] = [this.#channel, AbortSignal.timeout(PATIENCE_MS)];
      if (!channel) return;
      try {
        const { isKept } = await channel.call(fromWorker.offerLogs, { containerId }, { signal });
        if (isKept) await this.logs.markCollected(containerId);
        this.#due.delete(containerId);
      } catch (error) {
        if (signal.aborted || hasCode(error, "CONNECTION_CLOSED")) return;
      }
    }
  }
}
