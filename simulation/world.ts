// Time, chance and processes. Nothing else in a history may read a clock or draw a number.
import TinyQueue from "tinyqueue";

export const SECOND = 1000;

export class World {
  now = Date.UTC(2030, 0, 1);
  steps = 0;
  readonly #due = new TinyQueue<{ at: number; order: number; act(): void }>(
    [],
    (a, b) => a.at - b.at || a.order - b.order,
  );
  #numbers = 0;
  #random: number;

  constructor(
    seed: number,
    private readonly trace?: (line: string) => void,
  ) {
    this.#random = seed;
  }

  /** From 0 up to 1, by SplitMix's 32-bit form. */
  random(): number {
    this.#random = (this.#random + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#random ^ (this.#random >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  /** Every order of magnitude is as likely, so that both close races and long waits come up. */
  lasting(longestMs: number): number {
    return Math.ceil(longestMs ** this.random());
  }

  pick<Item>(items: Iterable<Item>): Item | undefined {
    const all = [...items];
    return all[this.between(0, all.length - 1)];
  }

  /** A number that nothing else has. */
  number(): number {
    return ++this.#numbers;
  }

  at(at: number, act: () => void): void {
    this.#due.push({ at, order: this.number(), act });
  }

  step(): void {
    const next = this.#due.pop();
    if (!next) throw new Error("Nothing is left to happen.");
    this.now = Math.max(this.now, next.at);
    this.steps++;
    next.act();
  }

  say(...words: unknown[]): void {
    this.trace?.(
      [this.now, ...words].map((word) => (typeof word === "object" ? JSON.stringify(word) : word)).join(" "),
    );
  }
}

/** Something that can be killed, or suspended with its children. What comes for a suspended one waits, in order. */
export class Process {
  isAlive = true;
  readonly children = new Set<Process>();
  /** `silently` is for a machine that loses power, whose peers are told nothing. */
  readonly onEnd = new Set<(silently: boolean) => void>();
  readonly #backlog: (() => void)[] = [];
  #thawsAt = 0;

  constructor(
    readonly world: World,
    readonly name: string,
    private readonly parent?: Process,
  ) {
    parent?.children.add(this);
  }

  get isFrozen(): boolean {
    return this.world.now < this.#thawsAt;
  }

  run(act: () => void): void {
    if (!this.isAlive) return;
    if (!this.isFrozen && this.#backlog.length === 0) act();
    else if (this.#backlog.push(act) === 1) this.#catchUp();
  }

  after(ms: number, act: () => void): void {
    this.world.at(this.world.now + ms, () => this.run(act));
  }

  /** Until `act` returns false. */
  every(ms: number, act: () => unknown): void {
    this.after(ms, () => act() !== false && this.every(ms, act));
  }

  freeze(ms: number): void {
    this.#thawsAt = Math.max(this.#thawsAt, this.world.now + ms);
    for (const child of this.children) child.freeze(ms);
  }

  end(silently = false): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.parent?.children.delete(this);
    for (const child of this.children) child.end(silently);
    for (const listener of this.onEnd) listener(silently);
  }

  #catchUp(): void {
    this.world.at(this.#thawsAt, () => {
      if (!this.isAlive) return;
      if (!this.isFrozen) this.#backlog.shift()?.();
      if (this.#backlog.length > 0) this.#catchUp();
    });
  }
}
