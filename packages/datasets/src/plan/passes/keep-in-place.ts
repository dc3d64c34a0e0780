import { rewrite } from "../graph.js";
import { type Node, withInputs } from "../node.js";

/** Whether it is an exchange whose records are each already in the partition that they would be sent to. */
export const isPlaced = ({ operator, inputs, partitions }: Node): boolean =>
  operator.kind === "exchange" &&
  operator.routing.by === "hash" &&
  operator.routing.partitions === partitions &&
  Boolean(inputs[0]?.hashed) &&
  // Of memoized records, only moving them tells the kinds of their keys.
  inputs[0]?.size === undefined;

/** Drops the moving of such records, and so a stage. */
export const keepInPlace = (root: Node): Node =>
  rewrite(root, (node, inputs: Node[]) => {
    const { operator } = node;
    if (operator.kind !== "exchange" || !isPlaced(node) || node.isReadWhole) return withInputs(node, inputs);
    return { ...node, inputs, operator: { ...operator, inPlace: true } };
  });
