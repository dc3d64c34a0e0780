import { type IdealShare, type PreemptionRound, planPreemption, type Victim } from "@heddle/scheduler/preemption";
import { parseScenario } from "./notation/parse.js";
import type { ScenarioInput } from "./scenario/model.js";
import { Settings } from "./scenario/settings.js";
import { snapshotOf } from "./scenario/snapshot.js";

export interface PreemptionResult {
  /** For every application, by its number from 1: how many of its containers are marked. */
  readonly preempted: Readonly<Record<string, number>>;
  /** In the order chosen. Container 5 of application 2 is `2#5`. */
  readonly victims: readonly Victim[];
  /** What each queue would hold if capacity were shared out afresh, after the last pass. */
  readonly ideals: readonly IdealShare[];
  /** Reserved containers that are cancelled. */
  readonly unreserve: readonly string[];
  /** Reserved containers that are moved to another node. */
  readonly moves: PreemptionRound["moves"];
  /** What was accepted but looks like a slip. */
  readonly notes: readonly string[];
}

/** Runs one round of the scheduler's own preemption policy over a scenario. */
export function simulatePreemption(input: ScenarioInput): PreemptionResult {
  const scenario = parseScenario(input);
  const settings = new Settings(scenario.settings);
  const { victims, ideals, unreserve, moves } = planPreemption(snapshotOf(scenario, settings));
  const preempted = Object.fromEntries(scenario.apps.map((_, index) => [index + 1, 0]));
  for (const { applicationId, action } of victims) {
    if (action !== "observe") preempted[applicationId] = (preempted[applicationId] ?? 0) + 1;
  }
  return { preempted, victims, ideals, unreserve, moves, notes: [...scenario.notes, ...settings.notes] };
}
