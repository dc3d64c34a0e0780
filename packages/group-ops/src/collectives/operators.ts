import { invalid, show } from "../error.js";
import type { Lane } from "../mesh/lane.js";
import { ranksOf } from "../settings.js";
import { cut, evenCounts, isTypedArray } from "../values/arrays.js";
import { call } from "./call.js";
import { broadcastPlan, gatherPlan, positionOf, type Rooted, scatterPlan } from "./movements.js";
import type { Plan } from "./plan.js";
import { reducePlan } from "./reductions.js";
import type { BroadcastSpec, GatherSpec, OperatorSpec, ReduceSpec, ScatterSpec } from "./specs.js";
import { describeTopology, type Topology } from "./topology.js";

/** A member's end of a declared operator. Every member calls it; one that has nothing to send passes nothing. */
export type Operator<Spec> =
  Spec extends BroadcastSpec<infer T>
    ? (value?: T) => Promise<T>
    : Spec extends ReduceSpec<infer T>
      ? (value?: T) => Promise<T | undefined>
      : Spec extends ScatterSpec<infer List>
        ? (list?: List) => Promise<List>
        : Spec extends GatherSpec<infer T>
          ? (value?: T) => Promise<T[] | undefined>
          : never;

type AnySpec = BroadcastSpec<unknown> | ReduceSpec<unknown> | ScatterSpec<unknown> | GatherSpec<unknown>;

/** The positions of those who give or get a part of the list, in its order. */
function orderOf(lane: Lane, { order, root, includeRoot }: AnySpec): number[] {
  const ranks = lane.members.filter((rank) => includeRoot || rank !== root);
  // In an elastic round, some of those named may be gone.
  const present = order?.filter((rank) => lane.id >= 0 || ranks.includes(rank)) ?? ranks;
  if (present.length !== ranks.length) throw invalid(`order must name each of the ranks ${ranks.join(", ")}.`);
  return present.map((rank) => positionOf(lane, "Each of order", rank));
}

function stretchesOf(lane: Lane, spec: ScatterSpec<unknown>, list: unknown): unknown[] {
  if (!Array.isArray(list) && !isTypedArray(list)) throw invalid(`The root must give a list, not ${show(list)}.`);
  const order = orderOf(lane, spec);
  const counts = spec.counts ?? evenCounts(list.length, order.length);
  if (counts.length !== order.length || counts.reduce((a, b) => a + b, 0) !== list.length) {
    throw invalid(`The counts ${show(counts)} do not share ${list.length} elements among ${order.length} members.`);
  }
  const stretches = cut(list, counts);
  return ranksOf(lane.size).map((position) => stretches[order.indexOf(position)] ?? list.slice(0, 0));
}

function planOf(lane: Lane, spec: AnySpec, value: unknown, rooted: Rooted<unknown>): Plan<unknown> {
  switch (spec.kind) {
    case "broadcast":
      return broadcastPlan(lane, value, rooted);
    case "reduce":
      return reducePlan(lane, value, spec.reduce, rooted);
    case "scatter":
      return scatterPlan(lane, () => stretchesOf(lane, spec, value), rooted);
    case "gather":
      return gatherPlan(lane, value, rooted, orderOf(lane, spec));
  }
}

export function bindOperator(
  lane: Lane,
  operator: OperatorSpec,
  topology: Topology,
  name?: string,
): Operator<BroadcastSpec<unknown>> {
  const spec = operator as AnySpec;
  const { codec, includeRoot } = spec;
  const declared = `${name ? `${name}: ` : ""}${spec} (${describeTopology(topology)})`;
  return (value) =>
    call(lane, () => {
      const root = positionOf(lane, "root", spec.root);
      return planOf(lane, spec, value, { root, codec, includeRoot, topology, declared });
    });
}
