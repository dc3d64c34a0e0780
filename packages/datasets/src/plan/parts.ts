// Which partitions a partition is made from. The driver and executors both go by this.
import type { Regrouping } from "./operators.js";
import { sliceStart } from "./slices.js";

interface Cut<Self> {
  readonly operator: { readonly kind: string };
  readonly inputs: readonly Self[];
  readonly partitions: number;
}

/** One partition of a node. */
export interface Part<Node> {
  readonly node: Node;
  readonly index: number;
}

export function originsOf<Node extends Cut<Node>>({ node, index }: Part<Node>): Part<Node>[] {
  const [{ inputs, partitions }, operator] = [node, node.operator as Regrouping];
  const [first, second] = inputs as [Node, Node];
  switch (operator.kind) {
    case "union": {
      const { starts = [] } = operator;
      let at = 0;
      for (let stride = 2 ** (31 - Math.clz32(starts.length)); stride > 0; stride >>= 1)
        if ((starts[at + stride] ?? partitions) <= index) at += stride;
      return [{ node: inputs[at] as Node, index: index - (starts[at] ?? 0) }];
    }
    case "cartesian":
      return [
        { node: first, index: Math.floor(index / second.partitions) },
        { node: second, index: index % second.partitions },
      ];
    case "coalesce": {
      const start = sliceStart(index, first.partitions, partitions);
      const length = sliceStart(index + 1, first.partitions, partitions) - start;
      return Array.from({ length }, (_, offset) => ({ node: first, index: start + offset }));
    }
    case "shareOut":
    case "inlet":
      return (operator.shares?.[index] ?? [index]).map((index) => ({ node: first, index }));
    default:
      return inputs.map((input) => ({ node: input, index }));
  }
}

/** All that a task may compute, each before what it is made from. */
export function partsOf<Node extends Cut<Node>>(last: Node, index: number): Part<Node>[] {
  const parts: Part<Node>[] = [];
  // A fork that is reached along several paths is followed once.
  const forks = new Map<Node, Set<number>>();
  const waiting = [{ node: last, index }];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    if (forks.get(part.node)?.has(part.index)) continue;
    parts.push(part);
    const origins = originsOf(part);
    if (origins.length > 1) forks.set(part.node, (forks.get(part.node) ?? new Set<number>()).add(part.index));
    for (const origin of origins.reverse()) waiting.push(origin);
  }
  return parts;
}
