import { lineageOf, rebuild } from "./graph.js";
import { type Node, withInputs } from "./node.js";
import type { Label } from "./operators.js";

const MAX_NAMES_SHOWN = 6;

/** What one task computes together. It ends in an exchange, or in what an action asks for. */
export interface Stage {
  /** Each after its inputs, from the sources and the shuffles that it reads to `last`. */
  readonly nodes: readonly Node[];
  readonly last: Node;
  /** The stages that write those shuffles. */
  readonly parents: readonly Stage[];
}

const endsStage = ({ operator }: Node) => operator.kind === "exchange" && !operator.inPlace;

/** Cuts at every exchange that moves records. Each stage comes after its parents, so that the root's is last. */
export function cutStages(root: Node): Stage[] {
  const stages = new Map<Node, Stage>();
  for (const end of lineageOf(root)) {
    if (end !== root && !endsStage(end)) continue;
    const parents: Stage[] = [];
    const members = lineageOf(end, (node) => stages.has(node));
    const nodes = rebuild(members, (node, inputs: Node[]): Node => {
      const parent = stages.get(node);
      if (!parent) return withInputs(node, inputs);
      return { ...node, inputs: [], operator: { kind: "shuffled", parent: parents.push(parent) - 1 } };
    });
    stages.set(end, { nodes, last: nodes.at(-1) as Node, parents });
  }
  return [...stages.values()];
}

/** The datasets that a stage has a part in, oldest first. */
export function labelsOf({ nodes }: Stage): Label[] {
  const labels = nodes.flatMap<Label>((node) => (node.operator.kind === "loop" ? node.operator.steps : node));
  return [...new Map(labels.map((label) => [label.id, label])).values()].sort((a, b) => a.id - b.id);
}

export function nameOf(stage: Stage): string {
  const names = labelsOf(stage)
    .map(({ name }) => name)
    .filter((name, at, all) => name !== all[at - 1]);
  return (names.length > MAX_NAMES_SHOWN ? [names[0], "…", ...names.slice(2 - MAX_NAMES_SHOWN)] : names).join(" → ");
}

export const effectsOf = ({ nodes }: Stage): ("once" | "repeatedly")[] =>
  nodes
    .flatMap(({ operator }) => (operator.kind === "loop" ? [...operator.steps] : [operator]))
    .flatMap((operator) => ("effects" in operator ? operator.effects : []));
