import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { ClusterError } from "../error.js";

export type Stream = "stdout" | "stderr";

export interface LogLimits {
  /** The most that is kept of one stream of one container. At least the last half of this always is. */
  readonly streamBytes: number;
  readonly containers: number;
}

const LIMITS: LogLimits = { streamBytes: 512 * 1024, containers: 1000 };
const CONTAINER_ID = /^container(_e\d+)?(_\d+){4}$/;
const { compare } = new Intl.Collator("en", { numeric: true });
const withoutEpoch = (id: string) => id.replace(/_e\d+/, "");
const oldestFirst = (a: string, b: string) => compare(withoutEpoch(a), withoutEpoch(b));

/**
 * Keeps the end of each container's output, in `CONTAINER/stdout` and the part before that in `CONTAINER/stdout.1`.
 * `CONTAINER/stdout.dropped` counts the bytes before those.
 * The workers of one machine may share a store, because container ids are unique.
 */
export class LogStore {
  constructor(
    private readonly path: string,
    private readonly limits: LogLimits = LIMITS,
  ) {}

  /** Returns the function that appends to a stream. A log that cannot be written is reported once, and fails nothing. */
  open(containerId: string, stream: Stream, onError: (error: unknown) => void): (chunk: Buffer) => void {
    const half = this.limits.streamBytes / 2;
    let size = 0;
    let rotations = 0;
    let reported = false;
    const append = (chunk: Buffer) => {
      const folder = this.#folder(containerId);
      const file = join(folder, stream);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (let rest = chunk; rest.length > 0; ) {
        if (size === half) {
          size = 0;
          renameSync(file, `${file}.1`);
          if (rotations++ > 0) writeFileSync(`${file}.dropped`, String((rotations - 1) * half));
        }
        const part = rest.subarray(0, half - size);
        appendFileSync(file, part);
        size += part.length;
        rest = rest.subarray(part.length);
      }
    };
    // Writing synchronously holds back a container that prints faster than the disk takes it.
    const write = (chunk: Buffer) => {
      try {
        append(chunk);
      } catch (error) {
        if (!reported) onError(error);
        reported = true;
      }
    };
    write(Buffer.alloc(0));
    return write;
  }

  /** What is kept of each stream after an offset, and the offset of its end. */
  read(containerId: string, from: Readonly<Record<Stream, number>>) {
    const folder = this.#folder(containerId);
    const read = (name: string) => (existsSync(join(folder, name)) ? [readFileSync(join(folder, name))] : []);
    const rest = (stream: Stream) => {
      const dropped = Number(read(`${stream}.dropped`).join(""));
      const kept = Buffer.concat([`${stream}.1`, stream].flatMap(read));
      const skipped = from[stream] - dropped;
      return { bytes: kept.subarray(Math.max(0, skipped)), end: dropped + kept.length, truncated: skipped < 0 };
    };
    const [stdout, stderr] = [rest("stdout"), rest("stderr")];
    return {
      found: existsSync(folder),
      stdout: stdout.bytes,
      stderr: stderr.bytes,
      stdoutEnd: stdout.end,
      stderrEnd: stderr.end,
      truncated: stdout.truncated || stderr.truncated,
    };
  }

  /** Deletes the logs of the oldest containers beyond the limit, except those that `isLive` claims. */
  async prune(isLive: (containerId: string) => boolean): Promise<void> {
    const ids = (await readdir(this.path)).filter((name) => CONTAINER_ID.test(name));
    const excess = Math.max(0, ids.length - this.limits.containers);
    const ended = excess > 0 ? ids.filter((id) => !isLive(id)).sort(oldestFirst) : [];
    for (const id of ended.slice(0, excess)) await rm(this.#folder(id), { recursive: true, force: true });
  }

  #folder(containerId: string): string {
    if (CONTAINER_ID.test(containerId)) return join(this.path, containerId);
    throw new ClusterError("INVALID_CONTAINER", `"${containerId}" is not a container id.`);
  }
}
