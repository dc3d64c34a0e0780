/** What the build makes of a file in a package's `wasm/` folder. */
export interface Wasm<Functions> {
  readonly base64: string;
  /** Never set: it carries the type. */
  readonly functions?: Functions;
}

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): void;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: unknown };
};

const PAGE_BYTES = 2 ** 16;
/** A function may read and write this far past the end of what it is given. */
const SLACK_BYTES = 64;

const modules = new Map<object, object>();

/**
 * A WebAssembly module with memory of its own, in which room is reserved piece after piece and freed all at once. Views
 * of that memory are valid only until the next `reserve` or `put`, which may move it.
 */
export class Workbench<Functions> {
  readonly run: Functions;
  /** Where the next piece goes. Setting it back frees those since. */
  top: number;
  readonly #bottom: number;
  readonly #memory: Memory;
  #bytes: Buffer;

  constructor(wasm: Wasm<Functions>) {
    const module = modules.get(wasm) ?? new WebAssembly.Module(Buffer.from(wasm.base64, "base64"));
    modules.set(wasm, module);
    const exports = new WebAssembly.Instance(module).exports as Functions & { readonly memory: Memory };
    this.run = exports;
    this.#memory = exports.memory;
    this.#bytes = Buffer.from(exports.memory.buffer);
    this.top = this.#bottom = this.#bytes.length;
  }

  /** It never shrinks. */
  get byteLength(): number {
    return this.#bytes.length;
  }

  clear(): this {
    this.top = this.#bottom;
    return this;
  }

  /** Room that holds whatever was there before. */
  reserve(bytes: number): number {
    const at = this.top;
    this.top += bytes + SLACK_BYTES + (-bytes & 15);
    if (this.top > this.#bytes.length) {
      this.#memory.grow(Math.ceil(Math.max(this.top - this.#bytes.length, this.#bytes.length / 4) / PAGE_BYTES));
      this.#bytes = Buffer.from(this.#memory.buffer);
    }
    return at;
  }

  /** Copies an array from outside, or its first `count` elements. */
  put(array: Uint8Array | Int32Array | Float64Array, count = array.length): number {
    const length = count * array.BYTES_PER_ELEMENT;
    const at = this.reserve(length);
    this.#bytes.set(new Uint8Array(array.buffer, array.byteOffset, length), at);
    return at;
  }

  bytes(at: number, count: number): Buffer {
    return this.#bytes.subarray(at, at + count);
  }

  int32s(at: number, count: number): Int32Array {
    return new Int32Array(this.#bytes.buffer, at, count);
  }

  float64s(at: number, count: number): Float64Array {
    return new Float64Array(this.#bytes.buffer, at, count);
  }
}
