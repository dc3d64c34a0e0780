import { Ranking } from "./ranking.js";

export interface Timer {
  readonly at: number;
  readonly sequence: number;
  fire(): void;
}

/** The scheduler's time, which moves only when it is told, and what is to be done later. */
export class Timers {
  readonly #timers = new Ranking<Timer>((a, b) => Math.sign(a.at - b.at) || a.sequence - b.sequence);
  #sequence = 0;
  now = 0;

  get nextAt(): number | undefined {
    return this.#timers.first?.at;
  }

  set(at: number, fire: () => void): Timer {
    const timer = { at, sequence: this.#sequence++, fire };
    this.#timers.add(timer);
    return timer;
  }

  clear(timer: Timer | undefined): void {
    if (timer) this.#timers.delete(timer);
  }

  fireDue(): void {
    for (let timer = this.#timers.first; timer && timer.at <= this.now; timer = this.#timers.first) {
      this.#timers.delete(timer);
      timer.fire();
    }
  }
}
