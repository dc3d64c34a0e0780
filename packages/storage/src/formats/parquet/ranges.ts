// Reads several ranges of one file at a time, which a row group's columns are.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { mapAtOnce } from "../../stores/at-once.js";
import { READING } from "../../stores/local/calls.js";
import { LocalFileSystem } from "../../stores/local/file-system.js";
import { watchVersion } from "../../stores/local/version.js";
import { StandardFileSystems } from "../../stores/standard.js";
import { type InputFile, readRange } from "../input/input-file.js";

export type Range = readonly [start: number, end: number];

/** Ranges that touch are read as one up to this size, beyond which a store is faster with several requests. */
const LARGEST_JOINED = 8 * 2 ** 20;

/** Part of a file, and where it goes. */
interface Transfer {
  readonly start: number;
  readonly at: number;
  length: number;
}

export const isOnDisk = ({ fileSystem, path }: InputFile): boolean =>
  (fileSystem instanceof StandardFileSystems ? fileSystem.storeOf(path) : fileSystem).constructor === LocalFileSystem;

/** Reads a local file with no copy and no other thread. False leaves it to the file system, which words the errors. */
async function readLocal(file: InputFile, transfers: readonly Transfer[], into: Uint8Array) {
  if (!isOnDisk(file)) return false;
  const { path, version } = file;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, READING);
    for (const { start, at, length } of transfers)
      if (readSync(descriptor, into, at, length, start) < length) return false;
    return version === undefined || (await watchVersion(descriptor, version)(fstatSync(descriptor)));
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The bytes of each range. They share the memory that `allocate` gives. */
export async function readRanges(
  file: InputFile,
  ranges: readonly Range[],
  allocate = (size: number): Uint8Array => new Uint8Array(size),
): Promise<Uint8Array[]> {
  const transfers: Transfer[] = [];
  let size = 0;
  const places = ranges.map(([start, end]): Range => {
    if (!(start >= 0 && start <= end && end <= file.size))
      throw new RangeError(`bytes ${start} to ${end} are not in the file`);
    const [last, at] = [transfers.at(-1), size];
    if (last && last.start + last.length === start && last.length < LARGEST_JOINED) last.length += end - start;
    else transfers.push({ start, at, length: end - start });
    size += end - start;
    return [at, size];
  });
  const into = allocate(size);
  if (!(await readLocal(file, transfers, into)))
    await mapAtOnce(transfers, async ({ start, at, length }) =>
      into.set(await readRange(file, start, start + length), at),
    );
  return places.map(([start, end]) => into.subarray(start, end));
}
