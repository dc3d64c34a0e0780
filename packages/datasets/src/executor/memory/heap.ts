import { getHeapStatistics } from "node:v8";
import { collectGarbage } from "@heddle/runtime";

/** The heap's limit counts three semi-spaces, which long-lived data cannot use. */
function oldGenerationLimit(): number {
  const semiSpace = /--max-semi-space-size=(\d+)/.exec(process.execArgv.join(" "))?.[1] ?? 16;
  return getHeapStatistics().heap_size_limit - 3 * Number(semiSpace) * 2 ** 20;
}

/**
 * Measures the heap, for what estimates miss: a combiner that grows, or a short slice that keeps a long string alive.
 * Only a collection tells live data from garbage, so there is one when the heap looks full, and they are spaced out.
 */
export class HeapWatch {
  readonly #limit = oldGenerationLimit();
  /** The share of the heap that was live at the last look, or that has been in use since, if less. */
  #live = 0;

  /** Whether live data was just found to fill more than `share` of the heap. */
  exceeds(share: number): boolean {
    const used = this.#used();
    this.#live = Math.min(this.#live, used);
    // A whole step past `share` can be too late: V8 gives up on a fragmented heap that is four fifths full.
    const latest = this.#live <= share ? share + 0.03 : 1;
    if (used < Math.max(0.6, Math.min(this.#live + 0.12, latest))) return false;
    collectGarbage();
    this.#live = this.#used();
    return this.#live > share;
  }

  #used(): number {
    return getHeapStatistics().used_heap_size / this.#limit;
  }
}
