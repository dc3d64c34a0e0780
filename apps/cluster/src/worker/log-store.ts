import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { HeddleError } from "@heddle/base";

export type Stream = "stdout" | "stderr";

export interface LogLimits {
  /** The most that is kept of one stream of one container. At least the last half of this always is. */
  readonly streamBytes: number;
  readonly containers: number;
}

const LIMITS: LogLimits = { streamBytes: 512 * 1024, containers: 1000 };
const CONTAINER_ID = /^container(_e\d+)?(_\d+){4}$/;
/** Names the worker of a container that runs. */
const KEEPER = "worker.pid";

/**
 * Keeps the end of each container's output, in `CONTAINER/stdout` and the part before that in `CONTAINER/stdout.1`.
 * `CONTAINER/stdout.dropped` counts the bytes before those.
 * The workers of one machine may share a store, because container ids are unique.
 */
export class LogStore {
  #closing = Promise.resolve();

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
      if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(join(folder, KEEPER), `${process.pid}`);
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

  /** Call as a container ends. Past the limit, it deletes the logs of those that ended first. */
  close(containerId: string): Promise<void> {
    const closing = this.#closing.then(async () => {
      // This also sets the folder's time.
      await rm(join(this.#folder(containerId), KEEPER), { force: true });
      await this.#prune();
    });
    this.#closing = closing.catch(() => {});
    return closing;
  }

  async #prune(): Promise<void> {
    const { containers: limit } = this.limits;
    const folders = (await readdir(this.path)).filter((name) => CONTAINER_ID.test(name)).map((id) => this.#folder(id));
    if (folders.length <= limit) return;
    const ended = folders
      .filter((folder) => !isKept(folder))
      .map((folder) => ({ folder, at: statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => a.at - b.at || (a.folder < b.folder ? -1 : 1));
    // A tenth more than it must, so that it seldom has to look at them all.
    const excess = Math.max(0, ended.length - limit + Math.floor(limit / 10));
    for (const { folder } of ended.slice(0, excess)) await rm(folder, { recursive: true, force: true });
  }

  #folder(containerId: string): string {
    if (CONTAINER_ID.test(containerId)) return join(this.path, containerId);
    throw new HeddleError("INVALID_CONTAINER", `"${containerId}" is not a container id.`);
  }
}

/** Whether its container still runs, under any of the workers that share the store. */
function isKept(folder: string): boolean {
  try {
    const pid = Number(readFileSync(join(folder, KEEPER), "utf8"));
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
