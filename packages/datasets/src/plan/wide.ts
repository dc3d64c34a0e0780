import { type Captured, capture } from "@heddle/closures";
import { requireKeyFunction, requireSynchronous } from "../api/arguments.js";
import type { Gathering, Operator } from "../executor/operator.js";
import { keepFirst, toKey } from "../executor/operators/pairings.js";
import type { Routing } from "../executor/shuffle/map-output.js";
import { captureFunction, step } from "./narrow.js";
import { type Layout, PlanNode } from "./node.js";
import { requirePartitions } from "./slices.js";

/** Partitions are streamed and spill, so more of them would only make the pieces fetched smaller. */
const MAX_DEFAULT_PARTITIONS = 256;

export interface ShuffleOptions {
  /** By default as many as the largest input has, but at least one for each executor, and at most 256. */
  readonly partitions?: number;
}

interface Shuffle extends ShuffleOptions {
  readonly name: string;
  readonly by: Routing["by"];
  readonly gathering: Gathering;
  readonly mapCode?: readonly Captured[];
  readonly reduceCode?: readonly Captured[];
}

function defaultPartitions(inputs: readonly Layout[], by: Routing["by"], parallelism: number): number {
  const largest = (layouts: readonly Layout[]) => Math.max(0, ...layouts.map((layout) => layout.partitions));
  const alreadyHashed = by === "hash" ? largest(inputs.filter((input) => input.hashed)) : 0;
  return alreadyHashed || Math.max(parallelism, Math.min(largest(inputs), MAX_DEFAULT_PARTITIONS));
}

/** An exchange for each input, and the node that gathers them. */
function shuffle(
  inputs: readonly PlanNode[],
  { name, by, gathering, mapCode, reduceCode, partitions: asked }: Shuffle,
): PlanNode {
  if (asked !== undefined) requirePartitions(asked);
  const countFor = async (parallelism: number) =>
    asked ?? defaultPartitions(await Promise.all(inputs.map((input) => input.resolve(parallelism))), by, parallelism);
  const exchange = (input: PlanNode) =>
    new PlanNode({
      copies: true,
      name,
      parents: [input],
      code: mapCode,
      async layout(_, parallelism) {
        const routing = { by, partitions: await countFor(parallelism) };
        const { hashed, partitions } = input.layout;
        const inPlace = by === "hash" && hashed && partitions === routing.partitions;
        return { operator: { kind: "exchange", routing }, partitions, boundary: !inPlace };
      },
    });
  return new PlanNode({
    name,
    parents: inputs.map(exchange),
    code: reduceCode,
    layout: async (_, parallelism) => ({
      operator: { kind: "gather", gathering },
      partitions: await countFor(parallelism),
      hashed: by === "hash",
    }),
  });
}

export interface Combination {
  readonly start: { readonly create?: unknown } | { readonly zero: unknown };
  readonly add: unknown;
  readonly merge: unknown;
}

export function combine(
  input: PlanNode,
  name: string,
  { start, add, merge }: Combination,
  options?: ShuffleOptions,
): PlanNode {
  const addCode = captureFunction(name, requireSynchronous(name, add));
  return shuffle([input], {
    name,
    by: "hash",
    gathering: "combined",
    mapCode: [addCode, capture(start, { label: `what was given to ${name}()` })],
    reduceCode: [merge === add ? addCode : captureFunction(name, requireSynchronous(name, merge))],
    partitions: options?.partitions,
  });
}

export const byKey = (
  inputs: readonly PlanNode[],
  name: string,
  gathering: Gathering,
  options?: ShuffleOptions,
): PlanNode => shuffle(inputs, { name, by: "hash", gathering, partitions: options?.partitions });

/** Puts each partition's pairs in order of key, through the disk, and moves none to another partition. */
export function groupInPlace(input: PlanNode, name: string): PlanNode {
  const over = (parent: PlanNode, operator: Operator) =>
    new PlanNode({ name, parents: [parent], layout: () => ({ operator, partitions: input.layout.partitions }) });
  const exchange = over(input, { kind: "exchange", routing: { by: "hash", partitions: 1 } });
  return over(exchange, { kind: "gather", gathering: "pairs" });
}

/** Each distinct record, as the key of a pair. */
export const distinctKeys = (input: PlanNode, name: string, options?: ShuffleOptions): PlanNode =>
  combine(step(input, "map", toKey, name), name, { start: {}, add: keepFirst, merge: keepFirst }, options);

export const repartition = (input: PlanNode, partitions: number): PlanNode =>
  shuffle([input], {
    name: "repartition",
    by: "spread",
    gathering: "dealt",
    partitions: requirePartitions(partitions),
  });

export interface SortOptions extends ShuffleOptions {
  /** Default: true. */
  readonly ascending?: boolean;
}

export function sort(input: PlanNode, name: string, key: unknown, options?: SortOptions): PlanNode {
  const { ascending = true, partitions } = options ?? {};
  const by = ascending ? "ascending" : "descending";
  return shuffle([step(input, "keyBy", requireKeyFunction(name, key), name)], {
    name,
    by,
    gathering: "sorted",
    partitions,
  });
}
