import { HeddleError } from "@heddle/base";
import { reasonOf, withUnseen } from "../../messages.js";
import type { FileSystem } from "../../stores/file-system.js";
import { codecFor, decompress } from "../codecs/compression.js";
import { toUtf8 } from "./encoding.js";

/** A listed file, and how to read it. */
export interface InputFile {
  readonly fileSystem: FileSystem;
  readonly path: string;
  readonly size: number;
  readonly version?: string;
  /** The stored bytes, if they have been fetched. */
  readonly content?: Uint8Array;
  readonly encoding: string | undefined;
  readonly maxRecordSize: number;
}

/**
 * A file's content from `start` on, decompressed and as UTF-8. Offsets everywhere count these bytes. A chunk is valid
 * until the next is asked for.
 */
export function readContent(file: InputFile, start: number): AsyncGenerator<Uint8Array> {
  const { path, encoding = "utf-8" } = file;
  const codec = codecFor(path);
  if (!codec && encoding === "utf-8") return readStored(file, start, true);
  const plain = codec ? decompress(path, codec, (from) => readStored(file, from)) : readStored(file, 0);
  return skip(encoding === "utf-8" ? plain : toUtf8(path, encoding, plain), start);
}

/** The stored bytes in [start, end), in memory of their own. */
export async function readRange(file: InputFile, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  if (start < 0 || end > file.size) throw new RangeError(`bytes ${start} to ${end} are not in the file`);
  const bytes = new Uint8Array(end - start);
  let length = 0;
  for await (const chunk of readStored({ ...file, size: end }, start, true)) {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes;
}

/** All the stored bytes. */
export async function readWhole(file: InputFile): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of readStored(file, 0)) chunks.push(chunk);
  return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
}

export async function* skip(chunks: AsyncIterable<Uint8Array>, count: number): AsyncGenerator<Uint8Array> {
  let left = count;
  for await (const chunk of chunks) {
    if (chunk.length > left) yield chunk.subarray(left);
    left = Math.max(left - chunk.length, 0);
  }
}

/** Exactly the bytes that were there at listing, so that every attempt at a task reads the same records. */
export async function* readStored(file: InputFile, start: number, borrows = false): AsyncGenerator<Uint8Array> {
  const { fileSystem, path, size, version, content } = file;
  // An empty file is still opened: it may be a pipe or a broken link.
  if (start >= size && size > 0) return;
  if (content?.length) return yield content.subarray(start, size);
  let position = start;
  try {
    for await (const chunk of fileSystem.read(path, start, { end: size, version, borrows })) {
      yield chunk.subarray(0, size - position);
      position += chunk.length;
      if (position >= size) return;
    }
  } catch (cause) {
    if (cause instanceof HeddleError) throw cause;
    const message = `Cannot read ${path} at byte ${position} (${reasonOf(cause)}). Every executor must be able to read it.`;
    throw withUnseen(new HeddleError("READ_FAILED", message, { cause }), path);
  }
  if (position < size) {
    throw new HeddleError(
      "FILE_CHANGED",
      `${path} had ${size} bytes when it was listed, but now has nothing at byte ${position}. ` +
        "Run the job again once nothing is changing the file.",
    );
  }
}
