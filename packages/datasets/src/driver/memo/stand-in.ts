import { type Plan, planOf } from "../../plan/plan.js";
import type { DatasetState, Planner } from "../planner.js";

/** Names are shown in order of id, so a stand-in's lies just after that of the dataset which it is made for. */
const STEP = 2 ** -26;
let made = 0;

/** A plan like `plan`, on other inputs and with facts of its own. */
export function standIn(
  planner: Planner,
  { id, name, operator, place }: Pick<Plan, "id" | "name" | "operator" | "place">,
  inputs: readonly Plan[],
  facts: DatasetState = {},
): Plan {
  const plan = { ...planOf(name, operator, inputs), place, id: Math.floor(id) + ++made * STEP };
  Object.assign(planner.stateOf(plan), facts);
  return plan;
}
