import { excerpt, HeddleError } from "@heddle/base";
import { Gauge } from "../records/gauge.js";

const MAX_CHUNK_BYTES = 2 ** 16;

/** Reads what flatMap's function returned when that is not an array: in chunks, since it may be endless. */
export class Expansion {
  readonly #iterator: Iterator<unknown> | AsyncIterator<unknown>;
  readonly #isAsync: boolean;
  readonly #gauge = new Gauge();
  #chunkLength = 8;
  #done = false;

  constructor(result: unknown, step: string) {
    const source: Partial<Iterable<unknown> & AsyncIterable<unknown>> = Object(result);
    const iterator = source[Symbol.iterator]?.() ?? source[Symbol.asyncIterator]?.();
    if (!iterator) {
      const message = `The function given to ${step}() returned ${excerpt(result)}. Return an array or another iterable; [] for no records.`;
      throw new HeddleError("NOT_ITERABLE", message);
    }
    this.#iterator = iterator;
    this.#isAsync = !(Symbol.iterator in source);
  }

  /** The next records; none at the end. */
  next(): unknown[] | Promise<unknown[]> {
    if (this.#isAsync) return this.#nextAsync();
    const chunk: unknown[] = [];
    for (let bytes = 0; !this.#done && chunk.length < this.#chunkLength && bytes < MAX_CHUNK_BYTES; ) {
      const { done, value } = this.#iterator.next() as IteratorResult<unknown>;
      if (done) this.#done = true;
      else bytes += this.#gauge.weigh(chunk[chunk.push(value) - 1]);
    }
    this.#chunkLength *= 2;
    return chunk;
  }

  /** Lets a generator that was left unfinished run its `finally` blocks. */
  async close(): Promise<void> {
    if (!this.#done) await this.#iterator.return?.();
  }

  async #nextAsync(): Promise<unknown[]> {
    const { done, value } = await this.#iterator.next();
    this.#done = done === true;
    return done ? [] : [value];
  }
}
