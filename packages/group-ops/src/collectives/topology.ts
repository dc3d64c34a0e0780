import { invalid, requireInteger, show } from "../error.js";
import { at, ranksOf } from "../settings.js";
import { cut, evenCounts } from "../values/arrays.js";

/** The routes between an operator's root and the other members. */
export type Topology = { readonly kind: "flat" } | { readonly kind: "tree"; readonly fanOut: number };

/** Every member is a child of the root: one hop, but the root carries every message. */
export const flatTopology = (): Topology => Object.freeze({ kind: "flat" });

/** No member has more than `fanOut` children. */
export const treeTopology = (fanOut = 2): Topology =>
  Object.freeze({ kind: "tree", fanOut: requireInteger("fanOut", fanOut, 1) });

export function requireTopology(topology: Topology): Topology {
  if (topology?.kind === "flat") return flatTopology();
  if (topology?.kind === "tree") return treeTopology(topology.fanOut);
  throw invalid(`topology must be flatTopology() or treeTopology(fanOut), not ${show(topology)}.`);
}

export const describeTopology = (topology: Topology): string =>
  topology.kind === "flat" ? "flat" : `tree of fan-out ${topology.fanOut}`;

/** One member's place in a tree. All numbers are positions in a lane. */
export interface Place {
  readonly root: number;
  readonly parent: number | undefined;
  /** Each child's subtree in ascending order, the child being the first. */
  readonly branches: readonly (readonly number[])[];
}

/** Subtrees are runs of consecutive members, the root aside, so that a reduction can keep its operands in order. */
export function placeIn(
  topology: Topology,
  { position, size }: { position: number; size: number },
  root: number,
): Place {
  const fanOut = topology.kind === "flat" ? size : topology.fanOut;
  let parent: number | undefined;
  let [node, below] = [root, ranksOf(size).filter((member) => member !== root)];
  for (;;) {
    const branches = cut(below, evenCounts(below.length, Math.min(fanOut, below.length)));
    const branch = branches.find((members) => members.includes(position));
    if (!branch) return { root, parent, branches };
    [parent, node, below] = [node, at(branch, 0), branch.slice(1)];
  }
}
