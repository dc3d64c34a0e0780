// A join runs as a shuffle of both sides, or as a probe of one side in a table of the other.
import type { Known } from "../facts.js";
import { chain, type Node } from "../node.js";
import type { JoinType, Logical, Probe } from "../operators.js";
import { builtin, PAIRS, type Plan } from "../plan.js";
import { sizeOf, smallerSideOf } from "../sizes.js";

/** With less input than this on its large side, a join is done before the other could be measured. */
const LEAST_SOURCE_BYTES = 2 ** 18;
const LEAST_RATIO = 2;
/** Not shuffling the large side is worth running in this many times fewer partitions. */
const MOST_NARROWING = 4;
/** The sides whose records matter only where they are matched. */
const BROADCASTABLE: Partial<Record<JoinType, readonly number[]>> = {
  inner: [0, 1],
  left: [1],
  semi: [1],
  anti: [1],
  right: [0],
};

function probe(plan: Plan, type: JoinType, large: Node, small: Node, { broadcast }: Known): Node {
  const side = small.operator.kind === "exchange" ? small.operator.side : 1;
  const operator: Probe = { kind: "probe", type, side, isAsked: plan.operator.kind !== "join", ...broadcast };
  const probing = chain(plan, large, PAIRS, operator);
  return { ...probing, name: `broadcast ${plan.name}`, inputs: [...probing.inputs, small] };
}

/** A join that was asked to broadcast its second side. */
export function lowerBroadcast(
  plan: Plan,
  { type, skipsNulls }: Extract<Logical, { kind: "broadcastJoin" }>,
  [large, small]: readonly [Node, Node],
  known: Known,
): Node {
  const routing = { by: "hash", partitions: 1 } as const;
  const sent = chain(plan, small, {
    kind: "exchange",
    side: 1,
    routing,
    inPlace: false,
    limit: known.limit,
    skipsNulls,
  });
  const node = probe(plan, type, large, { ...sent, isReadWhole: true }, known);
  return known.broadcast ? node : { ...node, awaitsSide: 1 };
}

/**
 * `gatherInto` gives the gather that would shuffle both sides. It makes as many partitions either way. The order of its records
 * differs, so the choice is no optional pass, and rests only on what is the same whether or not functions are compiled.
 */
export function lowerJoin(
  plan: Plan,
  type: JoinType,
  gatherInto: (partitions?: number) => Node,
  isFree: boolean,
  known: Known,
): Node {
  const wide = gatherInto();
  const joined = (from: Node) => chain(plan, from, { kind: "flatMapValues", fn: builtin(type) });
  const side = smallerSideOf(wide);
  const [little, large] = [side, 1 - side].map((at) => wide.inputs[at]?.inputs[0]) as [Node, Node];
  const [few, many] = [sizeOf(wide.inputs[side] as Node), sizeOf(large)];
  const isLopsided =
    few.bytes > 0 && many.bytes >= LEAST_RATIO * few.bytes && many.bytes / many.share >= LEAST_SOURCE_BYTES;
  const narrows =
    !little.hashed && large.partitions < wide.partitions && MOST_NARROWING * large.partitions >= wide.partitions;
  const gather = narrows ? gatherInto(large.partitions) : wide;
  const mustMove = large.partitions > gather.partitions || (large.partitions === gather.partitions && !large.hashed);
  // Instances of classes are slow to copy, and each pairing must have its own.
  if (!isFree || !BROADCASTABLE[type]?.includes(side) || !isLopsided || !mustMove || few.hasClasses)
    return joined(wide);
  const small = { ...(gather.inputs[side] as Node), isReadWhole: true };
  const shuffled = { ...gather, inputs: gather.inputs.with(side, small) };
  if (known.isTooLarge) return joined(shuffled);
  if (!known.broadcast) return joined({ ...shuffled, hashed: false, awaitsSide: side });
  const { partitions } = gather;
  const probing = { ...probe(plan, type, large, small, known), hashed: false, setsPartitions: true };
  if (large.partitions === partitions) return probing;
  return { ...probing, operator: { kind: "coalesce", partitions }, inputs: [probing], partitions };
}
