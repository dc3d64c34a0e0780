import type { BlockLocation } from "../../stores/file-system.js";

/** A range of one file's bytes. */
export interface FileSplit {
  readonly path: string;
  readonly start: number;
  readonly length: number;
  /** The file's size when it was listed. Bytes added since are not read, and bytes missing are an error. */
  readonly fileSize: number;
  readonly version?: string;
  readonly modifiedAt?: number;
  /** The size that the file's splits were cut to, if it has several. */
  readonly cut?: number;
  readonly hosts: readonly string[];
  /** The whole file's stored bytes, if the process that reads it has fetched them already. */
  readonly content?: Uint8Array;
}

/** The last split may be this much larger than the others, so that no task is started for a sliver. */
export const SLOP = 1.1;
export const LOCAL_BLOCK_SIZE = 32 * 2 ** 20;
const SMALLEST_DEFAULT = 256 * 2 ** 10;

/** The size that gives every executor the same number of splits, of at most a block each. */
export function defaultSplitSize(totalSize: number, parallelism: number, blockSize = LOCAL_BLOCK_SIZE): number {
  const block = blockSize > 0 ? blockSize : LOCAL_BLOCK_SIZE;
  const share = totalSize / Math.max(parallelism, 1);
  const rounds = Math.max(Math.ceil(share / block - (SLOP - 1) / Math.max(parallelism, 1)), 1);
  return Math.min(Math.max(Math.ceil(share / rounds), SMALLEST_DEFAULT), block);
}

/** The largest size up to `size` at which no split lies in two blocks, since those may be on different hosts. */
export function withinBlocks(size: number, [first, second]: readonly BlockLocation[]): number {
  if (!first || !second || size >= first.length) return size;
  return Math.ceil(first.length / 2 ** Math.ceil(Math.log2(first.length / size)));
}

/** What a format is told when it lists its input. */
export interface Cutting {
  readonly parallelism: number;
  /** By path, the split sizes that replace the default. */
  readonly cuts?: ReadonlyMap<string, number>;
}

export function cutFile(path: string, fileSize: number, size: number, blocks: readonly BlockLocation[]): FileSplit[] {
  const splits: FileSplit[] = [];
  const add = (start: number, length: number) =>
    splits.push({ path, start, length, fileSize, hosts: hostsOf(blocks, start, start + length) });
  let start = 0;
  for (; (fileSize - start) / size > SLOP; start += size) add(start, size);
  add(start, fileSize - start);
  return splits;
}

function hostsOf(blocks: readonly BlockLocation[], start: number, end: number): string[] {
  const overlap = (block: BlockLocation) => Math.min(end, block.start + block.length) - Math.max(start, block.start);
  return hostsWithMost(blocks.map((block) => ({ length: overlap(block), hosts: block.hosts })));
}

/** The hosts with most of these bytes, as many as a piece has copies. */
export function hostsWithMost(pieces: readonly Omit<BlockLocation, "start">[]): string[] {
  const held = new Map<string, number>();
  let copies = 0;
  for (const { length, hosts } of pieces) {
    if (length <= 0) continue;
    copies = Math.max(copies, hosts.length);
    for (const host of hosts) held.set(host, (held.get(host) ?? 0) + length);
  }
  return [...held]
    .sort((a, b) => b[1] - a[1])
    .slice(0, copies)
    .map(([host]) => host);
}
