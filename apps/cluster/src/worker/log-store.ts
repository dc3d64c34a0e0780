import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HeddleError, Silence } from "@heddle/base";
import { LogStream, readStream, STREAMS, type Stream } from "./log-stream.js";

export interface LogLimits {
  /** The most that is kept of one stream of one container, once its followers have read it. */
  readonly streamBytes: number;
  /** How far a container may get ahead of a follower before it is held back. */
  readonly aheadBytes: number;
  readonly containers: number;
}

const LIMITS: LogLimits = { streamBytes: 4 * 2 ** 20, aheadBytes: 2 ** 30, containers: 1000 };
/** A minute of a worker's heartbeats. */
const FOLLOWER_TICKS = 15;
const MAX_FOLLOWERS = 64;
const CONTAINER_ID = /^container(_e\d+)?(_\d+){4}$/;
/** Names the worker of a container that runs, or that is still followed. */
const KEEPER = "worker.pid";
/** Marks a log of which the manager has a copy. */
const COLLECTED = "collected";

type Offsets = Readonly<Record<Stream, number>>;

interface OpenLog {
  readonly streams: Readonly<Record<Stream, LogStream>>;
  readonly followers: Map<string, { readonly from: Offsets; readonly silence: Silence }>;
  hasEnded: boolean;
  onError(error: unknown): void;
}

export interface Output {
  write(chunk: Buffer): void;
  /** Whether the container must wait for a follower. */
  isAhead(): boolean;
}

const neededFrom = ({ followers }: OpenLog, stream: Stream) =>
  Math.min(...Array.from(followers.values(), ({ from }) => from[stream]));

/**
 * Keeps the start and the end of each container's output, and all that a follower has yet to read.
 * The workers of one machine may share a store, because container ids are unique.
 */
export class LogStore {
  /** Hears of each log that is complete, and that no follower is owed any more. */
  onClosed = (_containerId: string) => {};
  readonly #limits: LogLimits;
  readonly #open = new Map<string, OpenLog>();
  #closing = Promise.resolve();

  constructor(
    private readonly path: string,
    limits: Partial<LogLimits> = {},
  ) {
    this.#limits = { ...LIMITS, ...limits, streamBytes: limits.streamBytes ?? LIMITS.streamBytes };
  }

  /** Whether any output is still on its way to a follower. */
  get isFollowed(): boolean {
    return [...this.#open.values()].some(({ followers }) => followers.size > 0);
  }

  /** A log that cannot be written is reported once, and fails nothing. */
  open(containerId: string, report: (error: unknown) => void, follower = ""): Record<Stream, Output> {
    const folder = this.#folder(containerId);
    const { streamBytes, aheadBytes } = this.#limits;
    const streamOf = (stream: Stream) => new LogStream(join(folder, stream), streamBytes);
    const streams = { stdout: streamOf("stdout"), stderr: streamOf("stderr") };
    const log: OpenLog = {
      ...{ streams, followers: new Map(), hasEnded: false },
      onError(error) {
        log.onError = () => {};
        report(error);
      },
    };
    this.#open.set(containerId, log);
    this.#follow(containerId, follower, { stdout: 0, stderr: 0 });
    const attempt = (action: () => void) => {
      try {
        action();
      } catch (error) {
        log.onError(error);
      }
    };
    attempt(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(folder, KEEPER), `${process.pid}`);
    });
    const outputOf = (stream: Stream): Output => ({
      // Writing synchronously holds back a container that prints faster than the disk takes it.
      write: (chunk) =>
        attempt(() => {
          streams[stream].append(chunk);
          streams[stream].trim(neededFrom(log, stream));
        }),
      isAhead: () => streams[stream].end - neededFrom(log, stream) > aheadBytes,
    });
    return { stdout: outputOf("stdout"), stderr: outputOf("stderr") };
  }

  /** A page of each stream. A `follower` has all that is before its offsets, and is owed all that is after. */
  read(containerId: string, from: Offsets, follower = "") {
    const folder = this.#folder(containerId);
    const { streams } = this.#open.get(containerId) ?? {};
    this.#follow(containerId, follower, from);
    if (!existsSync(folder)) return { found: false };
    const [stdout, stderr] = STREAMS.map((stream) => readStream(folder, stream, from[stream], streams?.[stream].end));
    return { found: true, stdout, stderr };
  }

  /** Call at each heartbeat that the manager answers. While it is away, no follower can ask, so none is given up. */
  tick(): void {
    for (const [containerId, log] of this.#open) {
      for (const [name, { silence }] of log.followers) if (silence.tick()) log.followers.delete(name);
      this.#review(containerId, log);
    }
  }

  /** Call as a container ends. Past the limit, it deletes the oldest logs, first of those that were collected. */
  close(containerId: string): Promise<void> {
    const log = this.#open.get(containerId);
    if (log) this.#review(containerId, Object.assign(log, { hasEnded: true }));
    return this.#closing;
  }

  /** Gives up all followers, as the worker ends. */
  closeAll(): Promise<void> {
    for (const [containerId, log] of this.#open) {
      log.followers.clear();
      this.#review(containerId, log);
    }
    return this.#closing;
  }

  /** The complete logs that no manager is known to have. */
  async uncollected(): Promise<string[]> {
    const ids = await this.#list().catch(() => []);
    return ids.filter((id) => !isCollected(this.#folder(id)) && !isKept(this.#folder(id)));
  }

  /** If that cannot be noted, the log is merely offered again. */
  markCollected(containerId: string): Promise<void> {
    return writeFile(join(this.#folder(containerId), COLLECTED), "").catch(() => {});
  }

  async #list(): Promise<string[]> {
    return (await readdir(this.path)).filter((name) => CONTAINER_ID.test(name));
  }

  #follow(containerId: string, follower: string, from: Offsets): void {
    const log = this.#open.get(containerId);
    if (!log || !follower || (log.followers.size >= MAX_FOLLOWERS && !log.followers.has(follower))) return;
    log.followers.set(follower, { from, silence: new Silence(FOLLOWER_TICKS) });
    this.#review(containerId, log);
  }

  #review(containerId: string, log: OpenLog): void {
    const { streams, followers, hasEnded } = log;
    for (const [name, { from }] of hasEnded ? followers : [])
      if (STREAMS.every((stream) => from[stream] >= streams[stream].end)) followers.delete(name);
    try {
      for (const stream of STREAMS) streams[stream].trim(neededFrom(log, stream));
    } catch (error) {
      log.onError(error);
    }
    if (!hasEnded || followers.size > 0) return;
    this.#open.delete(containerId);
    this.onClosed(containerId);
    this.#closing = this.#closing
      // This also sets the folder's time.
      .then(() => rm(join(this.#folder(containerId), KEEPER), { force: true }))
      .then(() => this.#prune())
      .catch((error) => log.onError(error));
  }

  async #prune(): Promise<void> {
    const { containers: limit } = this.#limits;
    const folders = (await this.#list()).map((id) => this.#folder(id));
    if (folders.length <= limit) return;
    const ended = folders
      .filter((folder) => !isKept(folder))
      .map((folder) => ({
        folder,
        at: statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0,
        isSpare: isCollected(folder),
      }))
      .sort((a, b) => Number(b.isSpare) - Number(a.isSpare) || a.at - b.at || (a.folder < b.folder ? -1 : 1));
    // A tenth more than it must, so that it seldom has to look at them all.
    const excess = Math.max(0, ended.length - limit + Math.floor(limit / 10));
    for (const { folder } of ended.slice(0, excess)) await rm(folder, { recursive: true, force: true });
  }

  #folder(containerId: string): string {
    if (CONTAINER_ID.test(containerId)) return join(this.path, containerId);
    throw new HeddleError("INVALID_CONTAINER", `"${containerId}" is not a container id.`);
  }
}

const isCollected = (folder: string) => existsSync(join(folder, COLLECTED));

/** Whether its container still runs, under any of the workers that share the store. */
function isKept(folder: string): boolean {
  try {
    const pid = Number(readFileSync(join(folder, KEEPER), "utf8"));
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
