import { type Captured, capture } from "@heddle/closures";
import type { InputFormat } from "@heddle/storage";
import type { FileSplit } from "@heddle/storage/internal";
import { FileFormat, FileRangeFormat } from "@heddle/storage/internal";
import { idleExecutorsWarning } from "./idle-executors.js";
import { PlanNode } from "./node.js";
import { requirePartitions, sliceStart } from "./slices.js";

/** `inherited` is what is still true of records that were written by another dataset. */
export function source<Split>(
  format: InputFormat<unknown, Split>,
  inherited: { readonly hashed?: boolean; readonly classes?: readonly Captured[] } = {},
): PlanNode {
  return new PlanNode({
    name: format.name ?? "read",
    code: [capture(format, { label: "the input format" })],
    classes: inherited.classes,
    async layout(_, parallelism) {
      const splits = await format.splits({ parallelism });
      const splitAt = (index: number) => splits[index] as Split;
      return {
        operator: { kind: "source" },
        partitions: splits.length && requirePartitions(splits.length),
        hashed: inherited.hashed,
        warning:
          format instanceof FileRangeFormat
            ? idleExecutorsWarning(splits as readonly FileSplit[], parallelism)
            : undefined,
        split: splitAt,
        preferredHosts: (index) => format.preferredHosts?.(splitAt(index)) ?? [],
        describe: (index) => format.describe?.(splitAt(index)),
        files: () => (format instanceof FileFormat ? format.filesOf(splits) : []),
      };
    },
  });
}

/** The values are copied now, so that changing them later changes nothing. */
export function parallelize(values: readonly unknown[], partitions: number): PlanNode {
  const startOf = (index: number) => sliceStart(index, values.length, partitions);
  const slices = Array.from({ length: requirePartitions(partitions) }, (_, index) =>
    capture(values.slice(startOf(index), startOf(index + 1)), { label: "the values given to parallelize()" }),
  );
  return fromSlices(slices);
}

// Apart from parallelize, so that the node's closures do not keep the caller's values alive.
function fromSlices(slices: readonly Captured[]): PlanNode {
  return new PlanNode({
    name: "parallelize",
    carried: slices,
    layout: () => ({ operator: { kind: "values" }, partitions: slices.length, split: (index) => slices[index]?.bytes }),
  });
}
