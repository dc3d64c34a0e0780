import { restore } from "@heddle/closures";
import { rebuild } from "../../plan/graph.js";
import type { Logical } from "../../plan/operators.js";
import type { Plan } from "../../plan/plan.js";
import { defaultSlices, slicesOf } from "../../plan/slices.js";
import type { Planner } from "../planner.js";
import { standIn } from "./stand-in.js";

async function withParallelism(operator: Logical, parallelism: number): Promise<Logical> {
  if (operator.kind === "range" && operator.isDefault)
    return { ...operator, partitions: defaultSlices(operator.length, parallelism) };
  if (operator.kind !== "parallelize" || !operator.isDefault) return operator;
  if (operator.slices.some(({ carriesClasses, handles }) => carriesClasses || handles.length > 0)) return operator;
  const slices = await Promise.all(operator.slices.map(({ bytes }) => restore<unknown[]>(bytes)));
  const values = slices.flatMap(({ value }) => value);
  return { ...operator, slices: slicesOf(values, defaultSlices(values.length, parallelism)) };
}

/** A lineage as it would have been under another `parallelism`. Those that are memoized already stay as they are. */
export async function relay(planner: Planner, lineage: readonly Plan[], parallelism: number): Promise<Plan> {
  const operators = new Map<Plan, Logical>();
  for (const plan of lineage) operators.set(plan, await withParallelism(plan.operator, parallelism));
  return rebuild<Plan, Plan>(lineage, (plan, inputs) => {
    if (plan.operator.kind === "memoize") return plan;
    const { format } = planner.stateOf(plan);
    return standIn(planner, { ...plan, operator: operators.get(plan) as Logical }, inputs, { format, parallelism });
  }).at(-1) as Plan;
}
