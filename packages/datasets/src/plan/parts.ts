// Which partitions a partition is made from. The driver and executors both go by this.
import { sliceStart } from "./slices.js";

interface Cut<Self> {
  readonly operator: { readonly kind: string; readonly shares?: readonly (readonly number[])[] };
  readonly inputs: readonly Self[];
  readonly partitions: number;
}

/** One partition of a node. */
export interface Part<Node> {
  readonly node: Node;
  readonly index: number;
}

export function originsOf<Node extends Cut<Node>>({ node, index }: Part<Node>): Part<Node>[] {
  const { operator, inputs, partitions } = node;
  const [first, second] = inputs as [Node, Node];
  switch (operator.kind) {
    case "union": {
      let rest = index;
      for (const input of inputs) {
        if (rest < input.partitions) return [{ node: input, index: rest }];
        rest -= input.partitions;
      }
      return [];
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
      return (operator.shares?.[index] ?? []).map((index) => ({ node: first, index }));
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
