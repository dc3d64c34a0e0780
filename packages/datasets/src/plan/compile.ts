import type { Facts } from "./facts.js";
import { fuseSteps } from "./passes/fuse-steps.js";
import { keepInPlace } from "./passes/keep-in-place.js";
import { lower } from "./passes/lower.js";
import { prune } from "./passes/prune.js";
import { sieveJoins } from "./passes/sieve-joins.js";
import type { Plan } from "./plan.js";
import { cutStages, type Stage } from "./stages.js";

/**
 * Every pass, in order; all are pure. Fusing is not optional, because taking one record at a time through the steps
 * is what they mean: it decides which error comes first, and how far `take` reads. Nor is keeping in place, since where
 * stages end decides which functions a second action calls again.
 */
export function compile(plan: Plan, facts: Facts, optimize: boolean): Stage[] {
  const lowered = lower(plan, facts);
  const stages = cutStages(fuseSteps(keepInPlace(optimize ? sieveJoins(lowered) : lowered)));
  return optimize ? prune(stages, facts) : stages;
}
