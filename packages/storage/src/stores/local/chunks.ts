import { closeSync, fstatSync } from "node:fs";
import { HeddleError, hasCode } from "@heddle/base";
import { withUnseen } from "../../messages.js";
import type { ReadOptions } from "../file-system.js";
import { fileChanged } from "../resume.js";
import { openToRead, readInto } from "./calls.js";
import { watchVersion } from "./version.js";

// Reads start small, for those who want only a header, and grow for those who keep going.
const FIRST_READ = 64 * 1024;
const LARGEST_READ = 1024 * 1024;

/** The bytes of the local file `resolved`, which messages call `path`. */
export async function* readChunks(
  path: string,
  resolved: string,
  start: number,
  { version, borrows }: ReadOptions,
): AsyncGenerator<Uint8Array> {
  const descriptor = await openToRead(resolved).catch((error) => {
    throw version && hasCode(error, "ENOENT", "ENOTDIR") ? withUnseen(fileChanged(path, error), path) : error;
  });
  let ahead: Promise<Buffer> | undefined;
  try {
    const isSame = version === undefined ? undefined : watchVersion(descriptor, version);
    const stats = fstatSync(descriptor);
    if (isSame && !(await isSame(stats))) throw fileChanged(path);
    if (!stats.isFile()) {
      throw new HeddleError("NOT_A_FILE", `${path} is not a regular file. Save its content to a file first.`);
    }
    // Fresh memory costs more than filling it does, so two buffers take turns if the reader allows.
    const buffers: Buffer[] = [];
    const chunkAt = async (position: number) => {
      const length = Math.min(Math.max(position - start, FIRST_READ), LARGEST_READ, stats.size - position);
      const spare = buffers.length > 1 ? buffers.shift() : undefined;
      const buffer = spare && spare.length >= length ? spare : Buffer.allocUnsafeSlow(length);
      if (borrows) buffers.push(buffer);
      return buffer.subarray(0, await readInto(descriptor, buffer.subarray(0, length), position));
    };
    for (let position = start; position < stats.size; ) {
      const chunk: Buffer = await (ahead ?? chunkAt(position));
      // Asked after each read, since the file may be rewritten while it is open.
      if (isSame && !(await isSame(fstatSync(descriptor)))) throw fileChanged(path);
      if (chunk.length === 0) return;
      position += chunk.length;
      // The disk works while the reader does. A failure is seen when, and if, the chunk is wanted.
      ahead = chunk.length > FIRST_READ && position < stats.size ? chunkAt(position) : undefined;
      ahead?.catch(() => {});
      yield chunk;
    }
  } finally {
    // Once it is closed, the descriptor's number may be another file's.
    await ahead?.catch(() => {});
    closeSync(descriptor);
  }
}
