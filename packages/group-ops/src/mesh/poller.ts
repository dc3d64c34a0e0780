/** How long a call polls before it sleeps. */
const POLL_MS = 0.15;
const MAX_REST = 1023;

/**
 * Keeps the event loop awake for a moment while a call waits, since waking a process takes longer than a small message
 * does. On a busy machine that would hold up the very member waited for, so polls that find nothing become rare.
 */
export class Poller {
  /** Polling can pay only while every member has a core to itself. */
  enabled = false;
  #waiting = false;
  #polling = false;
  #until = 0;
  /** How many chances to poll were passed up after the last poll in vain, and how many still are to be. */
  #backoff = 0;
  #rest = 0;

  start(): void {
    this.#waiting = true;
    this.#poll();
  }

  stop(): void {
    this.#waiting = false;
  }

  heard(): void {
    if (this.#polling) this.#backoff >>= 1;
    if (this.#waiting) this.#poll();
  }

  #poll(): void {
    if (!this.enabled || this.#rest-- > 0) return;
    this.#rest = 0;
    this.#until = performance.now() + POLL_MS;
    if (!this.#polling) setImmediate(this.#spin);
    this.#polling = true;
  }

  readonly #spin = (): void => {
    this.#polling = this.#waiting && performance.now() < this.#until;
    if (this.#polling) setImmediate(this.#spin);
    else if (this.#waiting) this.#rest = this.#backoff = Math.min(MAX_REST, 4 * this.#backoff + 3);
  };
}
