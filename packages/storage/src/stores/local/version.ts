// A disk gives files no version, and a log that has grown looks just like a file that was rewritten longer. So a version
// is what `stat` says, and for files that may be live, a hash of the listed bytes' two ends for when that has changed.
import { createHash } from "node:crypto";
import { closeSync, fstatSync, type Stats } from "node:fs";
import { mapAtOnce } from "../at-once.js";
import type { FileStatus } from "../file-system.js";
import { openToRead, readInto } from "./calls.js";

// One listing hashes this many files, and they share this many bytes, so that it costs the driver little.
const MOST_HASHED = 512;
const BYTES_HASHED = 2 ** 21;

/** An inode's number is used again as soon as its file is deleted, so the time of birth is part of the identity. */
export const versionOf = ({ ino, birthtimeMs, size, mtimeMs, ctimeMs }: Stats): string =>
  `${ino}@${birthtimeMs} ${size} ${mtimeMs} ${ctimeMs}`;

/** Any store's version, less the hash, which depends on how many files were listed together. */
export const withoutHash = (version: string): string => version.replace(/^(\d+@\S+ \d+ \S+ \S+) \d+ \S+$/, "$1");

function parse(version: string) {
  const [identity, size, modified, , sample, hash] = version.split(" ");
  return { identity, size: Number(size), modified: Number(modified), sample: Number(sample), hash };
}

async function hashOfEnds(descriptor: number, size: number, sample: number): Promise<string> {
  const bytes = Buffer.alloc(Math.min(size, sample));
  const head = size > sample ? sample >> 1 : size;
  if (head > 0) await readInto(descriptor, bytes.subarray(0, head), 0);
  if (head < size) await readInto(descriptor, bytes.subarray(head), size - (sample - head));
  return createHash("sha1").update(bytes).digest("base64");
}

async function withHash(file: FileStatus, sample: number): Promise<FileStatus> {
  // One that cannot be opened fails whoever reads it.
  const descriptor = await openToRead(file.path).catch(() => undefined);
  if (descriptor === undefined) return file;
  try {
    const stats = fstatSync(descriptor);
    const hash = await hashOfEnds(descriptor, stats.size, sample);
    return { ...file, size: stats.size, version: `${versionOf(stats)} ${sample} ${hash}` };
  } finally {
    closeSync(descriptor);
  }
}

/** Adds a hash to the versions of the local files that were modified last. */
export async function hashNewest(files: readonly FileStatus[], isLocal: (path: string) => boolean) {
  const newest = files
    .flatMap((file) => (file.version && isLocal(file.path) ? { file, modified: parse(file.version).modified } : []))
    .sort((a, b) => b.modified - a.modified)
    .slice(0, MOST_HASHED);
  const sample = Math.floor(BYTES_HASHED / newest.length);
  const hashed = new Map(await mapAtOnce(newest, async ({ file }) => [file, await withHash(file, sample)] as const));
  return files.map((file) => hashed.get(file) ?? file);
}

/** Gives a test of whether an open file still has the bytes of `version`. It costs little while nothing touches the file. */
export function watchVersion(descriptor: number, version: string): (stats: Stats) => Promise<boolean> {
  let accepted = version;
  return async (stats) => {
    const current = versionOf(stats);
    if (current === accepted || accepted.startsWith(`${current} `)) return true;
    const [now, { identity, size, modified, sample, hash }] = [parse(current), parse(version)];
    // As after chmod, or for another machine's copy of the file.
    const looksSame = now.size === size && Math.abs(now.modified - modified) < 1;
    // Written to without growing, it may differ anywhere, so only a hash of the whole will do.
    const mayHaveKept = now.identity === identity && (now.size > size || (now.size === size && size <= sample));
    if (!hash || !(looksSame || mayHaveKept) || (await hashOfEnds(descriptor, size, sample)) !== hash) return false;
    accepted = current;
    return true;
  };
}
