import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HeddleError } from "@heddle/base";
import type { ExecutorAddress, ExecutorContext } from "@heddle/runtime";
import { ByteWriter } from "../../records/columns/bytes.js";

const FLUSH_BYTES = 2 ** 19;

/** A file in the executor's scratch folder, written from start to end. It exists only once it has content. */
export class ScratchFile {
  /** Write here, and call `flush` now and then. */
  out = new ByteWriter();
  readonly #path: string;
  #descriptor: number | undefined;
  #flushed: number;

  /** With a `size`, it is there already, and is not written to. */
  constructor(
    scratch: string,
    readonly name: string,
    size = 0,
  ) {
    this.#path = join(scratch, name);
    this.#flushed = size;
  }

  get size(): number {
    return this.#flushed + this.out.size;
  }

  flush(threshold = FLUSH_BYTES): void {
    if (this.out.size < threshold) return;
    this.#write(this.out.written);
    this.out.size = 0;
  }

  append(bytes: Uint8Array): void {
    this.flush(1);
    this.#write(bytes);
  }

  /** Reads what has been flushed, while the file is still open. */
  readBack(start: number, end: number): Uint8Array {
    const bytes = Buffer.allocUnsafeSlow(end - start);
    if (this.#descriptor !== undefined && readSync(this.#descriptor, bytes, { position: start }) === bytes.length)
      return bytes;
    throw new HeddleError("READ_FAILED", `${this.#path} has lost what was written to it.`);
  }

  close(): void {
    this.flush(1);
    this.#release();
  }

  remove(): void {
    this.#release();
    rmSync(this.#path, { force: true });
  }

  #write(bytes: Uint8Array): void {
    try {
      this.#descriptor ??= openSync(this.#path, "wx+");
      writeFileSync(this.#descriptor, bytes);
    } catch (cause) {
      const message = `Cannot write ${this.#path} (${cause}). Free some space, or set the scratch option or TMPDIR.`;
      throw new HeddleError("SCRATCH_WRITE_FAILED", message, { cause });
    }
    this.#flushed += bytes.length;
  }

  #release(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    // A closed file is remembered for long, and must not keep its buffer.
    this.out = new ByteWriter(0);
  }
}

/** Part of some executor's scratch file. */
export interface Segment {
  readonly address: ExecutorAddress;
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** Reads a segment chunk by chunk, always one ahead of its consumer. */
export async function* readSegment(
  executor: ExecutorContext,
  { address, file, start, end }: Segment,
  chunkBytes: number,
): AsyncGenerator<Uint8Array> {
  const request = (at: number) => {
    if (at >= end) return undefined;
    const chunk = executor.read(address, { file, start: at, length: Math.min(chunkBytes, end - at) });
    // If the consumer stops early, nobody awaits this one.
    chunk.catch(() => {});
    return chunk;
  };
  for (let at = start, next = request(at); next; ) {
    const chunk = await next;
    at += chunkBytes;
    next = request(at);
    yield chunk;
  }
}
