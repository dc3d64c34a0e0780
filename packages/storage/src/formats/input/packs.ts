import { codecFor } from "../codecs/compression.js";
import { type FileSplit, LOCAL_BLOCK_SIZE, SLOP } from "./file-splits.js";

/** What one task reads: a range of a file, or several whole files in their order. */
export type Pack = readonly FileSplit[];

/** Opening a file takes about as long as reading this many bytes. */
const OPENING_COST = 16 * 1024;
/** Text is about this many times larger once it is decompressed. */
const EXPANSION = 4;
/** With several each, an executor that is done early can take work from a slow one. */
const PACKS_PER_EXECUTOR = 4;

const isWhole = ({ length, fileSize }: FileSplit) => length === fileSize;
const workOf = ({ path, length }: FileSplit) => OPENING_COST + length * (codecFor(path) ? EXPANSION : 1);

/** Joins neighbouring files, up to `splitSize` bytes of them, or else into even shares of the work. */
export function pack(splits: readonly FileSplit[], parallelism: number, splitSize: number | undefined): Pack[] {
  const costs = splits.map((split) => (splitSize === undefined ? workOf(split) : split.length));
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  const share = total / Math.max(parallelism, 1);
  const size = splitSize ?? share / Math.max(Math.ceil(share / LOCAL_BLOCK_SIZE), PACKS_PER_EXECUTOR);
  const most = splitSize ?? SLOP * size;
  const packs: FileSplit[][] = [];
  let filled = 0;
  for (const [at, split] of splits.entries()) {
    const last = packs.at(-1);
    const fits = last && filled < size && filled + costs[at]! <= most && isWhole(split) && isWhole(last[0]!);
    if (fits) last.push(split);
    else packs.push([split]);
    filled = (fits ? filled : 0) + costs[at]!;
  }
  return packs;
}
