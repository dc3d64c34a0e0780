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
    for (let next = await this.#next(); !next.done; next = await this.#next()) {
      if (this.#heldBytes > MOST_HELD) this.#held = undefined;
      this.#held?.push(next.value);
      this.#heldBytes += next.value.length;
      yield next.value;
    }
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }

  async #next(): Promise<IteratorResult<Uint8Array>> {
    try {
      return await this.#source.next();
    } catch (error) {
      // A source that has failed seems to have ended, and a second reading would be short.
      this.#held = undefined;
      throw error;
    }
  }
}
