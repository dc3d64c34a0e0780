import { rewrite } from "../graph.js";
import { type Node, withInputs } from "../node.js";

/** Drops the moving of records, and so a stage, where each is already in the partition that it would be sent to. */
export const keepInPlace = (root: Node): Node =>
  rewrite(root, (node, inputs: Node[]) => {
    const { operator, partitions } = node;
    const isPlaced = operator.kind === "exchange" && operator.routing.by === "hash" && inputs[0]?.hashed;
    if (!isPlaced || node.isReadWhole || operator.routing.partitions !== partitions) return withInputs(node, inputs);
    return { ...node, inputs, operator: { ...operator, inPlace: true } };
  });
