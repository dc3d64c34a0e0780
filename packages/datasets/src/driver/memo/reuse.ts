import type { Plan } from "../../plan/plan.js";
import type { Reuse } from "../progress/events.js";
import type { Found } from "./points.js";

/** What a run has to say of its points. Only those in `takers` count, each under the operator that takes its records. */
export function reuseOf(
  points: ReadonlyMap<Plan, Found>,
  takers: ReadonlyMap<Plan, string | undefined>,
  changes: readonly string[],
): Omit<Reuse, "name"> {
  const sums = new Map<string | undefined, Reuse["parts"][number]>();
  let begun = 0;
  for (const [point, found] of points) {
    if (!takers.has(point)) continue;
    const before = takers.get(point);
    const { reused = 0, total = 0 } = sums.get(before) ?? {};
    sums.set(before, { reused: reused + found.reused, total: total + found.total, before });
    begun += found.begun;
  }
  const parts = [...sums.values()];
  if (parts.every(({ reused, total }) => reused === total)) return { parts, reasons: [] };
  const reasons = changes.length > 0 ? [...changes] : ["the rest had not been finished"];
  if (begun > 0) reasons.push(`${begun} will go on from where ${begun === 1 ? "it" : "they"} stopped`);
  return { parts, reasons };
}
