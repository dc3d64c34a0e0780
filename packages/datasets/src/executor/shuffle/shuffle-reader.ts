import type { ExecutorContext } from "@heddle/runtime";
import type { Columns, Numbers } from "@heddle/storage/internal";
import { ByteReader } from "../../records/columns/bytes.js";
import { readFrames } from "../../records/columns/frames.js";
import { countBelow } from "../../records/keys/key-list.js";
import { type Block, readBlock } from "./block.js";
import { BlockWriter } from "./block-writer.js";
import type { MapOutput, Run } from "./map-output.js";
import { merge, type Source, type Window, type WindowBuilder } from "./merge.js";
import { readSegment, type ScratchFile, type Segment } from "./scratch-file.js";

/** What a merge holds for each run at the least: a decoded block, and chunks being read. */
const BYTES_PER_RUN = 2 ** 19;
const MAX_FAN_IN = 512;
const MIN_CHUNK_BYTES = 2 ** 16;
const MAX_CHUNK_BYTES = 2 ** 19;
const INDEXES_AT_ONCE = 256;

/** One parent's share of a shuffle. */
export interface ShuffleInput {
  readonly outputs: readonly MapOutput[];
  /** For ranges: the least key of each partition but the first. */
  readonly bounds?: readonly Int32Array[];
}

export interface ShuffleReaderOptions {
  readonly executor: ExecutorContext;
  readonly partition: number;
  readonly budgetBytes: number;
  /** A file that is removed when the task ends. */
  temporaryFile(): ScratchFile;
  spilled?(bytes: number): void;
  /** Awaited regularly; it throws if the task is cancelled. */
  pause(): Promise<void> | undefined;
}

/** The blocks of a run that a partition needs, and the keys that it wants of them. */
interface Slice extends Segment {
  readonly from?: Int32Array;
  readonly to?: Int32Array;
}

/**
 * Reads one partition of a shuffle from the executors that wrote it. The order of its records depends on the data
 * alone, never on which fetch came back first, so a partition that is computed again is the same as before.
 */
export class ShuffleReader {
  readonly #options: ShuffleReaderOptions;

  constructor(options: ShuffleReaderOptions) {
    this.#options = options;
  }

  /** The values of a shuffle without keys. */
  async *concatenate(input: ShuffleInput): AsyncGenerator<Columns> {
    for (const slice of await this.#locate(input)) {
      for await (const { keys, values } of this.#blocks(slice, 1)) yield { length: keys.count, vector: values };
    }
  }

  /** Merges the inputs, one for each side, by key. */
  async *merge(inputs: readonly ShuffleInput[], findsKeys: boolean, builder?: WindowBuilder): AsyncGenerator<Window> {
    const fanIn = Math.min(MAX_FAN_IN, Math.max(2, Math.floor(this.#options.budgetBytes / BYTES_PER_RUN)));
    const share = Math.max(1, Math.floor(fanIn / inputs.length));
    const sides = await Promise.all(inputs.map((input) => this.#locate(input)));
    for (const side of sides.keys())
      while (sides[side]!.length > share) sides[side] = await this.#mergeOnDisk(sides[side]!, share, fanIn);
    yield* merge(this.#open(sides), findsKeys, builder);
  }

  /** One pass towards `target` runs. It merges neighbours, which keeps equal keys in order, and no more than it must. */
  async #mergeOnDisk(slices: readonly Slice[], target: number, fanIn: number): Promise<Slice[]> {
    const { executor, temporaryFile, pause } = this.#options;
    const address = await executor.address();
    const file = temporaryFile();
    const writer = new BlockWriter(file);
    const merged: Slice[] = [];
    let next = 0;
    while (next < slices.length && merged.length + slices.length - next > target) {
      const excess = merged.length + slices.length - next - target;
      const group = slices.slice(next, next + Math.min(fanIn, excess + 1));
      const start = file.size;
      for await (const window of merge(this.#open([group]), false)) {
        writer.write(window, window.order);
        await pause();
      }
      merged.push({ address, file: file.name, start, end: file.size });
      next += group.length;
    }
    file.close();
    this.#options.spilled?.(file.size);
    return [...merged, ...slices.slice(next)];
  }

  #open(sides: readonly (readonly Slice[])[]): Source[] {
    const count = sides.flat().length;
    return sides.flatMap((slices, side) => slices.map((slice) => ({ side, blocks: this.#blocks(slice, count) })));
  }

  async *#blocks(slice: Slice, openAtOnce: number): AsyncGenerator<Block> {
    const { executor, budgetBytes } = this.#options;
    const chunkBytes = Math.min(MAX_CHUNK_BYTES, Math.max(MIN_CHUNK_BYTES, Math.floor(budgetBytes / openAtOnce / 8)));
    for await (const frame of readFrames(readSegment(executor, slice, chunkBytes))) {
      const block = readBlock(frame);
      if (slice.from) block.start = countBelow(block.keys, slice.from);
      if (slice.to) block.end = countBelow(block.keys, slice.to);
      if (block.start < block.end) yield block;
    }
  }

  async #locate({ outputs, bounds }: ShuffleInput): Promise<Slice[]> {
    const runs = outputs.flatMap((output) => output.runs.map((run) => ({ output, run })));
    const slices: Slice[] = [];
    for (let first = 0; first < runs.length; first += INDEXES_AT_ONCE) {
      const found = runs
        .slice(first, first + INDEXES_AT_ONCE)
        .map(({ output, run }) => (bounds ? this.#findRange(output, run, bounds) : this.#findPartition(output, run)));
      slices.push(...(await Promise.all(found)).filter(({ start, end }) => start < end));
    }
    return slices;
  }

  async #findPartition({ address, file }: MapOutput, { indexStart }: Run): Promise<Slice> {
    const { executor, partition } = this.#options;
    const entries = await executor.read(address, { file, start: indexStart + 8 * partition, length: 16 });
    const [start = 0, end = 0] = new ByteReader(entries).float64s(2);
    return { address, file, start, end };
  }

  async #findRange(
    { address, file }: MapOutput,
    { indexStart, indexEnd }: Run,
    bounds: readonly Int32Array[],
  ): Promise<Slice> {
    const { executor, partition } = this.#options;
    const index = await executor.read(address, { file, start: indexStart, length: indexEnd - indexStart });
    const { keys, values } = readBlock(new ByteReader(index));
    const positionOf = (block: number) => (values as Numbers).values[block] ?? indexStart;
    const [from, to] = [bounds[partition - 1], bounds[partition]];
    const start = positionOf(from ? Math.max(0, countBelow(keys, from) - 1) : 0);
    return { address, file, start, end: to ? positionOf(countBelow(keys, to)) : indexStart, from, to };
  }
}
