import type { Run } from "@heddle/client/dashboard";
import type { Change } from "@heddle/datasets/internal/script-work";

/** Between ticks, updates may take this share of the driver's time, and save it up to `MOST_SAVED_MS`. */
const SHARE = 0.02;
const MOST_SAVED_MS = 100;

/** Where a run's page goes. */
export interface Outlet {
  readonly everyMs: number;
  update(run: Run): void;
  /** The process is exiting, so only what is synchronous gets done. */
  finish(run: Run): void;
}

/** Decides when to update. A timer alone would not do: none fires once the script computes without a pause. */
export class Pacer {
  readonly #update: () => void;
  #isStale = false;
  /** When the updates so far will have been paid for. */
  #paidAt = Number.NEGATIVE_INFINITY;

  constructor(update: () => void) {
    this.#update = update;
  }

  note(change: Change): void {
    this.#isStale = true;
    const canAfford = () => this.#paidAt - performance.now() < MOST_SAVED_MS / SHARE;
    if (change === "close" || (change === "turn" && canAfford())) this.#flush();
  }

  tick(isBusy: boolean): void {
    if (this.#isStale || isBusy) this.#flush();
  }

  #flush(): void {
    const began = performance.now();
    this.#isStale = false;
    this.#update();
    const now = performance.now();
    // A debt is bounded too, or one slow disk write would stop updates for minutes.
    this.#paidAt = Math.min(Math.max(this.#paidAt, now) + (now - began) / SHARE, now + (2 * MOST_SAVED_MS) / SHARE);
  }
}
