import { rewrite } from "../graph.js";
import { type Node, withInputs } from "../node.js";
import { isStep } from "../operators.js";
import { MAX_FUSED_STEPS } from "../plan.js";

/** Puts every step in a loop, together with the steps before it, back to the nearest cache. */
export const fuseSteps = (root: Node): Node =>
  rewrite(root, (node, inputs: Node[]): Node => {
    const { id, name, operator } = node;
    if (!isStep(operator)) return withInputs(node, inputs);
    const [input] = inputs;
    const step = { id, name, ...operator };
    if (input?.operator.kind !== "loop" || input.cached || input.operator.steps.length >= MAX_FUSED_STEPS)
      return { ...node, inputs, operator: { kind: "loop", steps: [step] } };
    return { ...node, inputs: input.inputs, operator: { kind: "loop", steps: [...input.operator.steps, step] } };
  });
