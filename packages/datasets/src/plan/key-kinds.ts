import { joinKinds, type KeyKind, requireCommonKind } from "../records/keys/key-kinds.js";
import { lineageOf, type PlanNode } from "./node.js";
import type { StagePlan } from "./stages.js";

/** The kinds of key in a dataset that is partitioned by key: those of the shuffles that made it so, which have run. */
export function keyKindsOf(root: PlanNode): readonly KeyKind[] {
  const isKnown = (node: PlanNode) => node.keyKinds !== undefined || node.layout.boundary === true;
  return lineageOf(root, isKnown).reduce<KeyKind[]>((kinds, node) => joinKinds(kinds, node.keyKinds ?? []), []);
}

/** Refuses a stage, whose inputs are complete, if it brings together two sides whose keys can never be equal. */
export function requireMatchableKeys(stage: StagePlan): void {
  for (const { name, layout, parents } of stage.nodes) {
    const [left, right] = parents;
    if (layout.operator.kind === "gather" && left && right)
      requireCommonKind(name, keyKindsOf(left), keyKindsOf(right));
  }
}
