import { Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/separators.js";

const CHUNK_BYTES = 2 ** 16;

let bench: Workbench<NonNullable<typeof wasm.functions>> | undefined;

/** Where the bytes of a class of ASCII are in a buffer, found for the whole of it at once. */
export class Separators {
  positions = new Int32Array(1024);
  readonly #table = new Uint8Array(16);
  #bytes: Buffer | undefined;
  #count = 0;
  #cursor = 0;

  constructor(matches: (character: string) => boolean) {
    for (let byte = 0; byte < 0x80; byte++)
      if (matches(String.fromCharCode(byte))) this.#table[byte & 15]! |= 1 << (byte >> 4);
  }

  /** The index of the first position from `start` on. After the last there is one that lies beyond every text. */
  seek(bytes: Buffer, start: number): number {
    if (bytes !== this.#bytes) this.#find(bytes);
    const { positions } = this;
    let low = this.#cursor;
    // Texts mostly follow each other.
    if (positions[low]! < start || (low > 0 && positions[low - 1]! >= start)) {
      low = 0;
      for (let high = this.#count; low < high; ) {
        const middle = (low + high) >>> 1;
        if (positions[middle]! < start) low = middle + 1;
        else high = middle;
      }
    }
    return low;
  }

  /** Says where the next text probably begins. */
  rest(index: number, end: number): void {
    this.#cursor = this.positions[index] === end ? index + 1 : index;
  }

  #find(bytes: Buffer): void {
    bench ??= new Workbench(wasm);
    [this.#bytes, this.#count, this.#cursor] = [bytes, 0, 0];
    for (let first = 0; first < bytes.length; first += CHUNK_BYTES) {
      const chunk = bytes.subarray(first, first + CHUNK_BYTES);
      const out = bench.clear().reserve(4 * chunk.length);
      const count = bench.run.find(bench.put(chunk), chunk.length, first, bench.put(this.#table), out);
      if (this.#count + count >= this.positions.length) {
        const larger = new Int32Array(2 * (this.#count + count));
        larger.set(this.positions);
        this.positions = larger;
      }
      this.positions.set(bench.int32s(out, count), this.#count);
      this.#count += count;
    }
    this.positions[this.#count] = 2 ** 31 - 1;
  }
}
