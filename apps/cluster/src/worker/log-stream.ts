// One stream of a container's output, on disk. Its start is the file `stdout`, and each later segment `stdout@OFFSET`.
import { appendFileSync, closeSync, openSync, readdirSync, readFileSync, readSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { LOG_PAGE_BYTES } from "@heddle/client/protocol";

export const STREAMS = ["stdout", "stderr"] as const;
export type Stream = (typeof STREAMS)[number];

export const segmentFile = (first: string, start: number): string => (start === 0 ? first : `${first}@${start}`);

interface Segment {
  readonly file: string;
  readonly start: number;
  size: number;
}

/** Keeps the first half of `keptBytes` for good, and the latest quarter to half. */
export class LogStream {
  /** How many bytes it has had, written or not. */
  end = 0;
  /** Those after the first, oldest first. */
  readonly #later: Segment[] = [];
  #current: Segment | undefined;

  constructor(
    private readonly file: string,
    private readonly keptBytes: number,
  ) {}

  /** What could not be written stays a gap, which readers are told of. */
  append(chunk: Buffer): void {
    const start = this.end;
    this.end += chunk.length;
    for (let done = 0; done < chunk.length; ) {
      const segment = this.#segmentAt(start + done);
      const part = chunk.subarray(done, done + this.#sizeOf(segment) - segment.size);
      appendFileSync(segment.file, part);
      segment.size += part.length;
      done += part.length;
    }
  }

  /** Drops the middle, except for what is at `neededFrom` or later. */
  trim(neededFrom: number): void {
    for (let [oldest] = this.#later; oldest && this.#later.length > 2; [oldest] = this.#later) {
      if (oldest.start + oldest.size > neededFrom) return;
      this.#later.shift();
      rmSync(oldest.file, { force: true });
    }
  }

  #sizeOf({ start }: Segment): number {
    return Math.ceil(this.keptBytes / (start === 0 ? 2 : 4));
  }

  #segmentAt(start: number): Segment {
    const last = this.#current;
    if (last && last.start + last.size === start && last.size < this.#sizeOf(last)) return last;
    this.#current = { file: segmentFile(this.file, start), start, size: 0 };
    if (start > 0) this.#later.push(this.#current);
    return this.#current;
  }
}

function segmentsOf(folder: string, stream: Stream): Omit<Segment, "size">[] {
  const names = readdirSync(folder);
  const at = (name: string, start: number) => ({ file: join(folder, name), start });
  if (names.includes(`${stream}.1`)) {
    // Heddle 0.1.0 kept only the end, in two files, and a count of the bytes before them.
    const count = `${stream}.dropped`;
    const older = at(`${stream}.1`, names.includes(count) ? Number(readFileSync(join(folder, count), "utf8")) : 0);
    return [older, at(stream, older.start + statSync(older.file).size)];
  }
  return names
    .filter((name) => name === stream || name.startsWith(`${stream}@`))
    .map((name) => at(name, Number(name.slice(stream.length + 1))))
    .sort((a, b) => a.start - b.start);
}

const endOf = ({ file, start }: Omit<Segment, "size">) =>
  start + (statSync(file, { throwIfNoEntry: false })?.size ?? 0);

/** A page of the first bytes that are kept from an offset on, without a gap. `knownEnd` counts bytes that were not written. */
export function readStream(folder: string, stream: Stream, from: number, knownEnd = 0) {
  const segments = segmentsOf(folder, stream);
  const end = Math.max(knownEnd, ...segments.slice(-1).map(endOf));
  const page = Buffer.allocUnsafe(Math.max(0, Math.min(LOG_PAGE_BYTES, end - from)));
  let [start, length] = [from, 0];
  for (const segment of segments.slice(
    Math.max(
      0,
      segments.findLastIndex((each) => each.start <= from),
    ),
  )) {
    if (length === 0) start = Math.max(start, segment.start);
    if (length === page.length || segment.start > start + length) break;
    const descriptor = openSync(segment.file, "r");
    try {
      length += readSync(descriptor, page, length, page.length - length, start + length - segment.start);
    } finally {
      closeSync(descriptor);
    }
  }
  return { start: length > 0 ? start : Math.max(from, end), bytes: page.subarray(0, length), end };
}
