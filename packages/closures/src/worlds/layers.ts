import type { Slot } from "./slots.js";

/** Values for some slots, laid over those of its parent. While it is in force, it holds the values that it hides. */
export class Layer {
  readonly depth: number;
  readonly #slots: Slot[];
  #held: unknown[];

  constructor(
    readonly parent?: Layer,
    values: Iterable<readonly [Slot, unknown]> = [],
  ) {
    const entries = [...values];
    this.depth = parent ? parent.depth + 1 : 0;
    this.#slots = entries.map(([slot]) => slot);
    this.#held = entries.map(([, value]) => value);
  }

  /** Puts it in force or lifts it. All are read first, since two slots may stand for one variable. */
  swap(): void {
    const found = this.#slots.map((slot) => slot.read());
    for (const [i, slot] of this.#slots.entries()) slot.write(this.#held[i]);
    this.#held = found;
  }
}

/** A tree of layers. Those on the way from the root to one of them are in force. */
export class Layers {
  readonly root = new Layer();
  #top = this.root;

  get top(): Layer {
    return this.#top;
  }

  moveTo(target: Layer): void {
    while (this.#top !== target) {
      if (this.#top.parent && this.#top.depth >= target.depth) {
        this.#top.swap();
        this.#top = this.#top.parent;
      } else {
        this.moveTo(target.parent ?? this.root);
        target.swap();
        this.#top = target;
      }
    }
  }

  /** Notes a change that has just been made, given what the slots held before it. */
  push(before: Iterable<readonly [Slot, unknown]>): Layer {
    this.#top = new Layer(this.#top, before);
    return this.#top;
  }
}
