import { rewrite } from "../graph.js";
import { type Node, withInputs } from "../node.js";
import { DISPENSABLE, isCode, type JoinType } from "../operators.js";
import { sizeOf, smallerSideOf } from "../sizes.js";
import { isPlaced } from "./keep-in-place.js";

/**
 * Has the smaller side of a shuffled join run first, and gives its exchange to the other's as a second input. That one
 * then drops the records that cannot match, before they are held, sorted or sent. Only a pure side will do, since one
 * that is lost and computed again must have the same keys.
 */
export const sieveJoins = (root: Node): Node =>
  rewrite(root, (node, inputs: Node[]): Node => {
    const [{ operator }, [gather]] = [node, inputs];
    const type = operator.kind === "flatMapValues" && !isCode(operator.fn) ? operator.fn.builtin : "";
    if (!gather || !Object.hasOwn(DISPENSABLE, type)) return withInputs(node, inputs);
    const given = node.inputs[0] as Node;
    const side = smallerSideOf(given);
    const [small, sieved] = [gather.inputs[side], gather.inputs[1 - side]] as [Node, Node];
    const { bytes, isPure } = sizeOf(given.inputs[side] as Node);
    // A side that is already in place is promised to stay there.
    const staysPut = gather.inputs.some(isPlaced);
    const isWorthIt = DISPENSABLE[type as JoinType].includes(1 - side) && bytes > 0 && !staysPut;
    if (!isWorthIt || !isPure) return withInputs(node, inputs);
    const first: Node = { ...small, isReadWhole: true };
    const second = { ...sieved, inputs: [...sieved.inputs, first] };
    return { ...node, inputs: [{ ...gather, inputs: side === 0 ? [first, second] : [second, first] }] };
  });
