// The manager's copies of what containers wrote. Each is a folder in the store, laid out as it was on its worker.
import { existsSync } from "node:fs";
import { mkdir, opendir, rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { LOG_PAGE_BYTES, toWorker } from "@heddle/client/protocol";
import { findContainer, PAST } from "@heddle/manager";
import type { Channel } from "@heddle/transport";
import { readStream, STREAMS, type Stream, segmentFile } from "../worker/log-stream.js";
import type { Host } from "./host.js";
import { log } from "./log.js";
import { flushFolder } from "./store.js";

/** Of a longer stream, the start and the end are collected. */
const MAX_STREAM_BYTES = 32 * LOG_PAGE_BYTES;
/** A file or a folder takes whole blocks of the disk. */
const BLOCK_BYTES = 4096;
/** Logs must not fill the disk, since the store would then refuse all work. */
const LEFT_FREE_BYTES = 256 * 2 ** 20;
/** An offset from which a stream has nothing. */
export const BEYOND = Number.MAX_SAFE_INTEGER;

export type Offsets = Partial<Record<Stream, number>> & { readonly follower?: string };
export type Part = { readonly start: number; readonly bytes: Buffer; readonly end: number };

/** A page of each stream, if that worker has them. */
export async function askWorker(worker: Channel, containerId: string, from: Offsets) {
  const request = { containerId, stdoutFrom: from.stdout, stderrFrom: from.stderr, follower: from.follower };
  const logs = await worker.call(toWorker.readLogs, request);
  const part = (stream: Stream): Part => {
    const { start, bytes, end } = logs[stream] ?? {};
    return { start: start ?? 0, bytes: Buffer.from(bytes ?? []), end: end ?? 0 };
  };
  return logs.found ? { stdout: part("stdout"), stderr: part("stderr") } : undefined;
}

export class CollectedLogs {
  readonly #path: string;
  readonly #underWay = new Map<string, Promise<boolean>>();
  #tidying: Promise<void> | undefined;
  #removal = Promise.resolve();
  #isClosed = false;
  #isFailing = false;

  constructor(private readonly host: Host) {
    this.#path = join(host.store.path, PAST.output);
  }

  read(containerId: string, from: Offsets): Record<Stream, Part> | undefined {
    const folder = join(this.#path, containerId);
    if (!this.host.state.past.hasLog(containerId) || !existsSync(folder)) return undefined;
    const part = (stream: Stream) => readStream(folder, stream, from[stream] ?? 0);
    return { stdout: part("stdout"), stderr: part("stderr") };
  }

  /** Takes up a worker's offer, and says whether the output is now stored. If it throws, the worker offers it again. */
  async collect(session: number, containerId: string): Promise<boolean> {
    const { state, sessions } = this.host;
    const [worker, entry] = [sessions.get(session), findContainer(state, containerId)?.entry];
    // The workers of one host may share a folder, and one may have taken over from another.
    if (!worker || !entry || !state.sessions.get(session)?.nodeId?.startsWith(`${entry.container.host}:`)) return false;
    if (!entry.exit || this.#isClosed) throw new HeddleError("UNAVAILABLE", `${containerId} cannot be collected yet.`);
    const begun = this.#underWay.get(containerId);
    if (begun || state.past.hasLog(containerId)) return begun ?? true;
    const copying = this.#copy(worker, containerId).finally(() => this.#underWay.delete(containerId));
    this.#underWay.set(containerId, copying);
    return copying;
  }

  /** Removes, in the background, the folders that a manager left uncounted as it was killed. */
  tidy(): void {
    const tidy = async () => {
      for await (const { name } of await opendir(this.#path)) {
        if (this.#isClosed) return;
        if (this.host.state.past.hasLog(name) || this.#underWay.has(name)) continue;
        this.#removal = this.#remove(name);
        await this.#removal;
      }
    };
    this.#tidying = tidy().catch(() => {});
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([this.#tidying, ...this.#underWay.values()]);
  }

  async #copy(worker: Channel, containerId: string): Promise<boolean> {
    const folder = join(this.#path, containerId);
    try {
      await this.#checkRoom();
      await this.#removal.catch(() => {});
      const first = await askWorker(worker, containerId, {});
      if (!first) return false;
      await this.#remove(containerId);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      let bytes = BLOCK_BYTES;
      for (const stream of STREAMS) {
        for await (const part of partsOf(worker, containerId, stream, first[stream])) {
          await writeFile(segmentFile(join(folder, stream), part.start), part.bytes, { mode: 0o600, flush: true });
          bytes += Math.ceil(part.bytes.length / BLOCK_BYTES) * BLOCK_BYTES;
        }
      }
      if (bytes > BLOCK_BYTES) await Promise.all([folder, this.#path].map(flushFolder));
      await this.host.ask("log-collected", { containerId, bytes });
      this.#isFailing = false;
      return true;
    } catch (error) {
      // The record that the store has refused is written later, and counts on the folder.
      if (!hasCode(error, "STORE_FAILED")) await this.#remove(containerId).catch(() => {});
      if (("syscall" in Object(error) || hasCode(error, "DISK_FULL")) && !this.#isFailing) {
        this.#isFailing = true;
        log.warn({ event: "collection-failing" }, `Logs stay on their workers for now: ${messageOf(error)}`);
      }
      throw error;
    }
  }

  async #checkRoom(): Promise<void> {
    const { bavail, bsize } = await statfs(this.host.store.path);
    if (bavail * bsize >= LEFT_FREE_BYTES) return;
    throw new HeddleError("DISK_FULL", `less than ${LEFT_FREE_BYTES / 2 ** 20}Mi is free for ${this.#path}.`);
  }

  #remove(containerId: string): Promise<void> {
    return rm(join(this.#path, containerId), { recursive: true, force: true });
  }
}

async function* partsOf(worker: Channel, containerId: string, stream: Stream, first: Part): AsyncGenerator<Part> {
  let taken = 0;
  for (let part: Part | undefined = first; part && part.bytes.length > 0 && taken <= MAX_STREAM_BYTES; ) {
    yield part;
    taken += part.bytes.length;
    const tail = taken >= MAX_STREAM_BYTES / 2 ? first.end - MAX_STREAM_BYTES / 2 : 0;
    const next: number = Math.max(part.start + part.bytes.length, tail);
    if (next >= first.end) return;
    part = (await askWorker(worker, containerId, { stdout: BEYOND, stderr: BEYOND, [stream]: next }))?.[stream];
  }
}
