/**
 * Counts for how many of its listener's ticks a peer has not been heard. Ticks are counted rather than time, so a
 * process that was itself suspended or busy does not wake up and blame everyone else.
 */
export class Silence {
  #ticks = 0;

  constructor(readonly allowedTicks: number) {}

  heard(): void {
    this.#ticks = 0;
  }

  /** Returns whether the silence is now too long. */
  tick(): boolean {
    return ++this.#ticks > this.allowedTicks;
  }
}

export interface Watchdog {
  feed(): void;
  stop(): void;
}

/** Calls `onSilence` once it has not been fed for `limitMs`, counted in so many ticks. It keeps no process alive. */
export function watchdog(limitMs: number, onSilence: () => void, ticks = 5): Watchdog {
  const silence = new Silence(ticks);
  const timer = setInterval(() => {
    if (!silence.tick()) return;
    clearInterval(timer);
    onSilence();
  }, limitMs / ticks).unref();
  return { feed: () => silence.heard(), stop: () => clearInterval(timer) };
}
