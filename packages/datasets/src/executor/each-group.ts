import { invalid } from "@heddle/base";
import { compareKeys } from "../records/keys/order.js";
import type { Batches, OperatorOf } from "./partition.js";
import type { ScratchFile } from "./shuffle/scratch-file.js";
import { SpilledValues } from "./shuffle/spilled-values.js";
import type { Task } from "./task.js";

type Pile = unknown[] | SpilledValues;

/** Whatever copies or saves a group as a value meets this, and would otherwise find it empty. */
const UNCOPYABLE = {
  enumerable: true,
  get(): never {
    throw invalid(
      "A group of groupSorted() can only be looped over. To put its records in another, write [...records].",
    );
  },
};

/** A small group is no array either, or code that took it for one would fail only on the day of a large one. */
class SortedGroup {
  readonly #records: Pile;

  constructor(records: Pile) {
    this.#records = records;
    Object.defineProperty(this, "records", UNCOPYABLE);
  }

  get length(): number {
    return this.#records.length;
  }

  [Symbol.iterator](): Iterator<unknown> {
    return this.#records[Symbol.iterator]();
  }
}

/** A function reads its group without waiting, so a large one is first moved to this executor's disk. */
export async function* eachGroup(batches: Batches, { fn }: OperatorOf<"eachGroup">, task: Task): Batches {
  let file: ScratchFile | undefined;
  let open: { readonly key: unknown; records: Pile } | undefined;
  const callOf =
    ({ key, records }: NonNullable<typeof open>) =>
    () =>
      fn(key === 0 ? 0 : key, new SortedGroup(records));
  for await (const batch of batches as Batches<readonly [readonly [unknown], unknown]>) {
    const calls: unknown[] = [];
    for (const [[key], record] of batch) {
      if (open && open.key !== key && compareKeys(open.key, key) !== 0) {
        calls.push(callOf(open));
        open = undefined;
      }
      open ??= { key, records: [] };
      open.records.push(record);
    }
    if (open && calls.length === 0) {
      const before = file?.size ?? 0;
      open.records = SpilledValues.relieve(open.records, () => (file ??= task.temporaryFile()));
      task.spilledBytes += (file?.size ?? 0) - before;
    }
    yield calls;
  }
  if (open) yield [callOf(open)];
}
