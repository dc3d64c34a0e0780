type Name = "tick" | "sample" | "explain" | "recovery" | "commit" | "schedules" | "sweep";

/** The manager's time, which moves only when it is told, and the few things that it does later. */
export class Alarms {
  readonly #at = new Map<Name, number>();

  constructor(public now: number) {}

  get next(): number {
    return Math.min(...this.#at.values());
  }

  /** A clock that is set back takes the alarms with it, so that none is put off. */
  advance(now: number): void {
    if (now < this.now) for (const [name, at] of this.#at) this.#at.set(name, at + now - this.now);
    this.now = now;
  }

  /** One that is set already keeps its time. */
  set(name: Name, delayMs: number): void {
    if (!this.#at.has(name)) this.#at.set(name, this.now + delayMs);
  }

  clear(name: Name): void {
    this.#at.delete(name);
  }

  /** True once for each time that it was set. */
  rings(name: Name): boolean {
    return (this.#at.get(name) ?? Infinity) <= this.now && this.#at.delete(name);
  }
}
