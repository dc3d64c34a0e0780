import { fail } from "./guards.js";
import type { Separators } from "./separators.js";

const MAX_INTEGERS = 2 ** 23;

/** Lists of integers, for one record at a time. */
export class Arena {
  integers = new Int32Array(1024);
  size = 0;

  reserve(count: number): number {
    const at = this.size;
    this.size += count;
    if (this.size > MAX_INTEGERS) fail();
    if (this.size > this.integers.length) {
      const larger = new Int32Array(2 * this.size);
      larger.set(this.integers);
      this.integers = larger;
    }
    return at;
  }

  /** Adds where each piece starts and ends. With `runs`, separators that touch are one. */
  split(bytes: Buffer, start: number, end: number, separators: Separators, runs: boolean): number {
    let index = separators.seek(bytes, start);
    const first = this.reserve(2 * (end - start) + 2);
    const { integers } = this;
    const { positions } = separators;
    let next = first;
    integers[next] = start;
    for (let at = positions[index]!; at < end; at = positions[++index]!) {
      if (!runs || next === first || integers[next] !== at) {
        integers[next + 1] = at;
        next += 2;
      }
      integers[next] = at + 1;
    }
    integers[next + 1] = end;
    this.size = next + 2;
    separators.rest(index, end);
    return first;
  }
}
