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
  #nextLook = 0.6 * this.#limit;

  /** Whether live data was just found to fill more than `share` of the heap. */
  exceeds(share: number): boolean {
    if (getHeapStatistics().used_heap_size < this.#nextLook) return false;
    collectGarbage();
    const live = getHeapStatistics().used_heap_size;
    this.#nextLook = Math.max(0.6 * this.#limit, live + 0.12 * this.#limit);
    return live > share * this.#limit;
  }
}
