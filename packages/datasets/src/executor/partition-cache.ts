import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { ExecutorContext } from "@heddle/runtime";
import type { Batch, Columns } from "@heddle/storage/internal";
import { ByteReader, ByteWriter } from "../records/columns/bytes.js";
import { readFrames, startFrame, writeFrame } from "../records/columns/frames.js";
import { readColumns } from "../records/columns/read-column.js";
import { writeRecords } from "../records/columns/record-size.js";
import { readSegment, ScratchFile } from "./shuffle/scratch-file.js";

const READ_CHUNK_BYTES = 2 ** 19;

/** Encoded batches, so that every reader gets fresh records and the garbage collector has nothing to trace. */
export interface StoredPartition {
  readonly inMemory: Uint8Array[];
  /** The batches that came after memory was full. */
  readonly overflow: ScratchFile;
  /** All of it in one file, once another executor has asked for a copy. */
  exported?: ScratchFile;
}

export const sizeOf = ({ inMemory, overflow }: StoredPartition): number =>
  inMemory.reduce((bytes, batch) => bytes + batch.length, overflow.size);

/**
 * An executor's cached partitions. They fill the budget in the order stored and the rest go to disk: datasets are
 * read from start to end, and under that pattern evicting the oldest would evict just what is needed next.
 */
export class PartitionCache {
  readonly #executor: ExecutorContext;
  readonly #datasets = new Map<number, Map<number, StoredPartition>>();
  readonly #scratch = new ByteWriter();
  #freeBytes: number;

  constructor(executor: ExecutorContext, budgetBytes: number) {
    this.#executor = executor;
    this.#freeBytes = budgetBytes;
  }

  find(dataset: number, index: number): StoredPartition | undefined {
    return this.#datasets.get(dataset)?.get(index);
  }

  /** Stores batches without entering them in the cache. The caller must `keep` or `discard` the result. */
  async store(batches: AsyncIterable<Batch>, overflow: ScratchFile, maxRecordBytes: number): Promise<StoredPartition> {
    const stored: StoredPartition = { inMemory: [], overflow };
    try {
      for await (const batch of batches) this.#append(stored, batch, maxRecordBytes);
      overflow.close();
      return stored;
    } catch (error) {
      this.discard(stored);
      throw error;
    }
  }

  keep(dataset: number, index: number, stored: StoredPartition): StoredPartition {
    const partitions = this.#datasets.get(dataset) ?? new Map<number, StoredPartition>();
    // Two jobs may have computed it side by side.
    const earlier = partitions.get(index);
    if (earlier) this.discard(stored);
    else this.#datasets.set(dataset, partitions.set(index, stored));
    return earlier ?? stored;
  }

  async *read({ inMemory, overflow }: StoredPartition): AsyncIterable<Columns> {
    for (const bytes of inMemory) yield readColumns(new ByteReader(bytes));
    if (overflow.size > 0) for await (const frame of readFrames(this.#chunksOf(overflow))) yield readColumns(frame);
  }

  /** The partition as one file, which another executor can copy and `keep` as an overflow. */
  async export(stored: StoredPartition, signal: AbortSignal): Promise<ScratchFile> {
    if (stored.inMemory.length === 0) return stored.overflow;
    if (stored.exported) return stored.exported;
    const file = new ScratchFile(this.#executor.scratch, `cache-${randomUUID()}`);
    try {
      for (const bytes of stored.inMemory) {
        startFrame(file.out, bytes.length);
        file.append(bytes);
      }
      for await (const chunk of this.#chunksOf(stored.overflow)) {
        file.append(chunk);
        await setImmediate(undefined, { signal });
      }
      file.close();
    } catch (error) {
      file.remove();
      throw error;
    }
    stored.exported ??= file;
    if (stored.exported !== file) file.remove();
    return stored.exported;
  }

  discard({ inMemory, overflow, exported }: StoredPartition): void {
    exported?.remove();
    for (const bytes of inMemory) this.#freeBytes += bytes.length;
    overflow.remove();
  }

  drop(dataset: number): void {
    for (const stored of this.#datasets.get(dataset)?.values() ?? []) this.discard(stored);
    this.#datasets.delete(dataset);
  }

  async *#chunksOf({ name, size }: ScratchFile): AsyncGenerator<Uint8Array> {
    const segment = { address: await this.#executor.address(), file: name, start: 0, end: size };
    yield* readSegment(this.#executor, segment, READ_CHUNK_BYTES);
  }

  #append({ inMemory, overflow }: StoredPartition, batch: Batch, maxRecordBytes: number): void {
    if (overflow.size === 0) {
      this.#scratch.size = 0;
      writeRecords(this.#scratch, batch, maxRecordBytes);
      if (this.#scratch.size <= this.#freeBytes) {
        this.#freeBytes -= this.#scratch.size;
        inMemory.push(new Uint8Array(this.#scratch.written));
        return;
      }
    }
    writeFrame(overflow.out, () => writeRecords(overflow.out, batch, maxRecordBytes));
    overflow.flush();
  }
}
