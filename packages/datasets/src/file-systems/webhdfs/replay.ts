const MOST_HELD = 4 * 2 ** 20;

/** Chunks that can be read again from the start, for as long as only a few have been read. */
export class Replay implements AsyncIterable<Uint8Array> {
  readonly #source: AsyncIterator<Uint8Array>;
  #held: Uint8Array[] | undefined = [];
  #heldBytes = 0;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#source = chunks[Symbol.asyncIterator]();
  }

  get canRestart(): boolean {
    return this.#held !== undefined;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    yield* this.#held ?? [];
    for (let next = await this.#source.next(); !next.done; next = await this.#source.next()) {
      if (this.#heldBytes > MOST_HELD) this.#held = undefined;
      this.#held?.push(next.value);
      this.#heldBytes += next.value.length;
      yield next.value;
    }
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }
}
