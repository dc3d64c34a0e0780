import type { Batch } from "@heddle/storage/internal";
import type { Flow } from "./messages.js";

/** How many records have gone from each dataset to the next, in one task. */
export class Flows {
  readonly #flows = new Map<string, [...Flow]>();

  get all(): Flow[] {
    return [...this.#flows.values()];
  }

  /** Without `to`, they have left the stage. */
  add(from: number, to: number | undefined, records: number): void {
    if (from === to) return;
    const key = `${from} ${to}`;
    const flow = this.#flows.get(key);
    if (flow) flow[2] += records;
    else this.#flows.set(key, [from, to, records]);
  }

  /** Counts batches on their way. It is no generator, which would add to the depth of a long lineage's calls. */
  counting(batches: AsyncIterable<Batch> | Iterable<Batch>, from: number, to: number | undefined): typeof batches {
    if (from === to) return batches;
    const count = (step: IteratorResult<Batch>) => {
      if (!step.done) this.add(from, to, step.value.length);
      return step;
    };
    const iterator = Symbol.asyncIterator in batches ? batches[Symbol.asyncIterator]() : batches[Symbol.iterator]();
    return {
      [Symbol.asyncIterator]: () => ({
        next: () => Promise.resolve(iterator.next()).then(count),
        return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
      }),
    };
  }
}
