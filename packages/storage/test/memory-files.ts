import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { FileStatus, FileSystem, InputFormat } from "../dist/index.js";

/** Files in memory, read in chunks of a chosen size. It counts the bytes read and the readers still open. */
export class MemoryFiles implements FileSystem {
  readonly files: Map<string, Buffer>;
  open = 0;
  bytesRead = 0;

  constructor(
    files: Record<string, string | Uint8Array>,
    readonly chunkSize = 65536,
  ) {
    this.files = new Map(
      Object.entries(files).map(([path, content]) => [path, Buffer.isBuffer(content) ? content : Buffer.from(content)]),
    );
  }

  async status(path: string): Promise<FileStatus | undefined> {
    const content = this.files.get(path);
    return content && { path, type: "file", size: content.length };
  }

  async list() {
    return [];
  }

  async *read(path: string, start: number) {
    const content = this.files.get(path) ?? Buffer.alloc(0);
    this.open++;
    try {
      for (let at = start; at < content.length; at += this.chunkSize) {
        const chunk = content.subarray(at, at + this.chunkSize);
        this.bytesRead += chunk.length;
        yield chunk;
      }
    } finally {
      this.open--;
    }
  }
}

export async function readSplit<T, Split>(format: InputFormat<T, Split>, split: Split): Promise<T[]> {
  const batches: (readonly T[])[] = [];
  for await (const batch of format.read(structuredClone(split))) batches.push(batch);
  return [].concat(...batches);
}

export async function readAll<T, Split>(format: InputFormat<T, Split>): Promise<T[]> {
  const records = [];
  for (const split of await format.splits({ parallelism: 2 })) records.push(await readSplit(format, split));
  return [].concat(...records);
}

/** Matches an error with this code, whose message has a match of `message`. */
export function failure(code: string, message: RegExp) {
  return { code, message: expect.stringMatching(message) };
}

/** As `toEqual`, which is many times slower on large values and in loops, and so only explains a difference. */
export function expectEqual(actual: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(actual, expected)) expect(actual).toEqual(expected);
}
