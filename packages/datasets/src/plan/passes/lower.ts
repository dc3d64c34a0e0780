import type { Facts, Known } from "../facts.js";
import { lineageOf, rebuild } from "../graph.js";
import { chain, type Node } from "../node.js";
import {
  type Combiner,
  DISPENSABLE,
  type Gather,
  isShuffle,
  type Physical,
  type Routing,
  type Shuffle,
} from "../operators.js";
import { builtin, classesOf, KEEP_FIRST, PAIRS, type Plan } from "../plan.js";
import { requirePartitions, startsOf } from "../slices.js";
import { lowerBroadcast, lowerJoin } from "./lower-join.js";

/** Partitions are streamed and spill, so more of them would only make the pieces fetched smaller. */
const MAX_DEFAULT_PARTITIONS = 256;
const IN_PLACE = { kind: "exchange", side: 0, routing: { by: "hash", partitions: 1 }, inPlace: true } as const;

/** Counts every dataset's partitions, and spells it in what executors can do: each shuffle is exchanges and a gather. */
export const lower = (root: Plan, facts: Facts): Node => lowerEach(lineageOf(root), facts).at(-1) as Node;

export const lowerEach = (lineage: readonly Plan[], { parallelism, known }: Facts): Node[] =>
  rebuild<Plan, Node>(lineage, (plan, inputs) => {
    const facts = known.get(plan.id) ?? {};
    const { operator } = plan;
    const node = isShuffle(operator)
      ? lowerShuffle(plan, operator, inputs, facts.parallelism ?? parallelism, facts)
      : lowerNarrow(plan, inputs, facts);
    return facts.cached || facts.shape ? { ...node, ...facts.shape, cached: facts.cached } : node;
  });

function lowerNarrow(plan: Plan, inputs: Node[], known: Known): Node {
  const { splits = [], starts } = known;
  const { id, name } = plan;
  const operator = plan.operator as Exclude<Plan["operator"], Shuffle>;
  const [input, other] = inputs as [Node, Node];
  const node = (operator: Physical, count: number): Node => ({ id, name, operator, inputs, partitions: count });
  switch (operator.kind) {
    case "read": {
      const { reader, request, inherited } = operator;
      const read = node(
        { kind: "read", reader, isBuiltIn: request !== undefined },
        splits.length && requirePartitions(splits.length),
      );
      return {
        ...read,
        splits,
        isSteady: inherited !== undefined || (request !== undefined && !request.options.parse),
        ...operator.inherited,
      };
    }
    case "parallelize": {
      const splits = operator.slices.map(({ bytes }) => ({ data: bytes }));
      return { ...node({ kind: "parallelize" }, splits.length), splits, carried: operator.slices };
    }
    case "range":
      return node(operator, operator.partitions);
    case "union": {
      const starts = startsOf(inputs.map(({ partitions }) => partitions));
      return node({ ...operator, starts: starts.slice(0, -1) }, starts.at(-1) ?? 0);
    }
    case "cartesian": {
      const count = input.partitions * other.partitions;
      return node(operator, count && requirePartitions(count));
    }
    case "coalesce":
      return node(operator, Math.min(operator.partitions, input.partitions));
    case "shareOut":
    case "inlet":
      return node(operator, operator.shares?.length ?? input.partitions);
    case "memoize":
      return { ...node({ kind: "inlet" }, input.partitions), setsPartitions: input.hashed || input.setsPartitions };
    case "memo":
      return {
        ...node(operator, splits.length),
        splits,
        ...(known.isWhole && { inputs: [], classes: classesOf(plan) }),
      };
    case "mapPartitions":
      return chain(plan, input, operator, { kind: "flatMap", fn: builtin("itself") });
    case "eachGroup":
      return chain(plan, input, operator, { kind: "flatMap", fn: builtin("call") });
    case "zipWithIndex":
      return { ...chain(plan, input, { ...operator, starts }), isProvisional: known.isProvisional };
    case "broadcastJoin":
      return lowerBroadcast(plan, operator, [input, other], known);
    default:
      return chain(plan, input, operator);
  }
}

function defaultPartitions(inputs: readonly Node[], by: Routing["by"], parallelism: number): number {
  const largest = (nodes: readonly Node[]) => Math.max(0, ...nodes.map(({ partitions }) => partitions));
  const alreadyHashed =
    by === "hash" ? largest(inputs.filter(({ hashed, setsPartitions }) => hashed || setsPartitions)) : 0;
  return alreadyHashed || Math.max(parallelism, Math.min(largest(inputs), MAX_DEFAULT_PARTITIONS));
}

function lowerShuffle(plan: Plan, operator: Shuffle, inputs: Node[], parallelism: number, known: Known): Node {
  const { id, name } = plan;
  const after = (...steps: Physical[]) => inputs.map((input) => chain(plan, input, ...steps));
  const skipsNulls = (side: number) =>
    operator.kind === "join" && operator.skipsNulls && DISPENSABLE[operator.type].includes(side);
  const shuffle = (
    sides: Node[],
    by: Routing["by"],
    as: Gather["as"],
    combiner?: Combiner,
    count = operator.partitions,
  ): Node => {
    const { create, zero, add, merge } = combiner ?? {};
    const { byFirst, results }: { kind: string } & Pick<Routing & Gather, "byFirst" | "results"> = operator;
    const routing = { by, byFirst, partitions: count ?? defaultPartitions(sides, by, parallelism) };
    const exchanges = sides.map((input, side) =>
      chain(plan, input, {
        kind: "exchange",
        side,
        routing,
        inPlace: false,
        create,
        zero,
        add,
        bounds: known.bounds,
        skipsNulls: skipsNulls(side),
      }),
    );
    const { partitions } = routing;
    const hashed = by === "hash" && !byFirst;
    return {
      id,
      name,
      operator: { kind: "gather", as, merge, results },
      inputs: exchanges,
      partitions,
      hashed,
      setsPartitions: hashed,
    };
  };
  const asKeys = () => after({ kind: "map", fn: builtin("toKey") });
  switch (operator.kind) {
    case "combine":
      return shuffle(inputs, "hash", "combined", operator);
    case "distinct":
      return chain(plan, shuffle(asKeys(), "hash", "combined", KEEP_FIRST), { kind: "keys" });
    case "group":
      return shuffle(operator.key ? after({ kind: "keyBy", fn: operator.key }) : inputs, "hash", "grouped");
    case "cogroup":
      return shuffle(inputs, "hash", "cogrouped");
    case "partitionBy":
      return shuffle(inputs, "hash", "pairs");
    case "repartition":
      return shuffle(inputs, "spread", "dealt");
    case "join":
      return lowerJoin(
        plan,
        operator.type,
        (count) => shuffle(inputs, "hash", "joined", undefined, count),
        operator.partitions === undefined,
        known,
      );
    case "intersection":
    case "subtract": {
      const fn = builtin(operator.kind === "subtract" ? "anti" : "both");
      return chain(plan, shuffle(asKeys(), "hash", "joined"), { kind: "flatMapValues", fn }, { kind: "keys" });
    }
    case "sort": {
      const keyed = operator.key
        ? after({ kind: "keyBy", fn: operator.key })
        : operator.isKeyed
          ? inputs
          : after(PAIRS, { kind: "keyBy", fn: builtin("keyOf") });
      return shuffle(keyed, operator.ascending ? "ascending" : "descending", "sorted");
    }
    case "groupInPlace":
      return after(IN_PLACE, { kind: "gather", as: "pairs" })[0] as Node;
    case "combineInPlace": {
      const { create, zero, add, merge } = operator;
      return after({ ...IN_PLACE, create, zero, add }, { kind: "gather", as: "combined", merge })[0] as Node;
    }
  }
}
