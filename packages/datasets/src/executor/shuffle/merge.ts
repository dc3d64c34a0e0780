import { compareWords } from "../../records/keys/order.js";
import type { Block } from "./block.js";

/** Is shown records in order of key; equal keys in the order of their runs. */
export interface MergeVisitor {
  visit(block: Block, position: number, run: number): void;
}

const SIGN = 0x80000000 | 0;
const PAUSE_BYTES = 2 ** 18;
const LAST = 0x7fffffff;

/** A tournament tree over the runs' current blocks: finding the next record takes one comparison a level. */
class LoserTree {
  readonly #blocks: (Block | undefined)[];
  /** The first two words of each run's next key, made signed. They decide nearly every comparison. */
  readonly #heads: Int32Array;
  /** The run that lost at each inner node, and at 0 the overall winner. */
  readonly #losers: Int32Array;

  constructor(blocks: (Block | undefined)[]) {
    this.#blocks = blocks;
    this.#heads = new Int32Array(2 * blocks.length);
    this.#losers = new Int32Array(blocks.length);
    for (let run = 0; run < blocks.length; run++) this.#load(run);
    this.#losers[0] = this.#play(1);
  }

  /** Visits records until some run's block is used up, and returns that run; or -1 when all runs have ended. */
  drain(visitor: MergeVisitor): number {
    for (;;) {
      const run = this.#losers[0]!;
      const block = this.#blocks[run];
      if (block === undefined) return -1;
      visitor.visit(block, block.start, run);
      if (++block.start === block.end) return run;
      this.#replay(run);
    }
  }

  refill(run: number, block: Block | undefined): void {
    this.#blocks[run] = block;
    this.#replay(run);
  }

  #load(run: number): void {
    const block = this.#blocks[run];
    if (block === undefined) {
      this.#heads.fill(LAST, 2 * run, 2 * run + 2);
      return;
    }
    const { words, offsets } = block.keys;
    const at = offsets[block.start]!;
    this.#heads[2 * run] = words[at]! ^ SIGN;
    this.#heads[2 * run + 1] = at + 1 < offsets[block.start + 1]! ? words[at + 1]! ^ SIGN : SIGN;
  }

  #play(node: number): number {
    if (node >= this.#blocks.length) return node - this.#blocks.length;
    const left = this.#play(2 * node);
    const right = this.#play(2 * node + 1);
    const leftWins = this.#precedes(left, right);
    this.#losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  #replay(run: number): void {
    this.#load(run);
    const losers = this.#losers;
    let winner = run;
    for (let node = (run + losers.length) >> 1; node > 0; node >>= 1) {
      const rival = losers[node]!;
      // All ones if the rival wins. The outcome is a coin toss, so a branch here would be mispredicted half the time.
      const swap = (rival ^ winner) & -Number(this.#precedes(rival, winner));
      losers[node] = rival ^ swap;
      winner ^= swap;
    }
    losers[0] = winner;
  }

  #precedes(a: number, b: number): boolean {
    const heads = this.#heads;
    if (heads[2 * a] !== heads[2 * b]) return heads[2 * a]! < heads[2 * b]!;
    if (heads[2 * a + 1] !== heads[2 * b + 1]) return heads[2 * a + 1]! < heads[2 * b + 1]!;
    const x = this.#blocks[a];
    const y = this.#blocks[b];
    if (x === undefined || y === undefined) return x !== undefined;
    const p = x.keys.offsets;
    const q = y.keys.offsets;
    const order = compareWords(
      x.keys.words,
      p[x.start]! + 2,
      p[x.start + 1]!,
      y.keys.words,
      q[y.start]! + 2,
      q[y.start + 1]!,
    );
    return order === 0 ? a < b : order < 0;
  }
}

/** Merges sorted runs of non-empty blocks into `visitor`. Pauses regularly and at the end, for the caller to take results. */
export async function* merge(runs: readonly AsyncIterator<Block>[], visitor: MergeVisitor): AsyncGenerator<void> {
  if (runs.length === 0) return;
  const next = async (run: AsyncIterator<Block>): Promise<Block | undefined> => (await run.next()).value;
  const tree = new LoserTree(await Promise.all(runs.map(next)));
  let bytes = 0;
  for (let run = tree.drain(visitor); run >= 0; run = tree.drain(visitor)) {
    const block: Block | undefined = (await runs[run]!.next()).value;
    tree.refill(run, block);
    bytes += block?.bytes ?? 0;
    if (bytes < PAUSE_BYTES) continue;
    bytes = 0;
    yield;
  }
  yield;
}
