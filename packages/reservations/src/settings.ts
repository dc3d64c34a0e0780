import type { Options } from "@heddle/base";
import { defaultCalculator, type Resource, type ResourceCalculator } from "@heddle/resources";
import { Field } from "./field.js";
import { DAY, LAST_TIME, LIMITS } from "./limits.js";

export interface AgentOptions {
  /** `greedy` packs gangs towards one end. `aligned`, the default, spreads them and falls back on `greedy`. */
  readonly name?: "greedy" | "aligned";
  /** Towards the arrival (the default) or the deadline. */
  readonly favorEarlyAllocation?: boolean;
  /** The aligned agent fills a slot in about this many batches. Default 10. */
  readonly smoothnessFactor?: number;
}

export interface CapacityOverTime {
  readonly name: "capacity-over-time";
  /** The span that the average is taken over. Default one day. */
  readonly windowMs?: number;
  /** The most that one user may hold at any time. Default 100. */
  readonly instantaneousMaxPercent?: number;
  /** The most that one user may hold on average. Default 100. */
  readonly averagePercent?: number;
}

export type SharingPolicy = { readonly name: "no-overcommit" } | CapacityOverTime;

/** The defaults are YARN's. */
export interface PlanOptions {
  readonly capacity: Resource;
  /** Durations are rounded up to this. Default 1000. */
  readonly stepMs?: number;
  /** The largest container. */
  readonly maxAllocation?: Resource;
  readonly calculator?: ResourceCalculator;
  readonly agent?: AgentOptions;
  readonly policy?: SharingPolicy;
  /** Every period must divide this. Default one day. */
  readonly maxPeriodMs?: number;
  /** How far ahead `replan` looks. Default one hour. */
  readonly enforcementWindowMs?: number;
}

export const AGENT_OPTIONS: Options<AgentOptions> = {
  name: "any",
  favorEarlyAllocation: "any",
  smoothnessFactor: "any",
};
export const PLAN_OPTIONS: Options<PlanOptions> = {
  capacity: "any",
  stepMs: "any",
  maxAllocation: "any",
  calculator: "any",
  agent: AGENT_OPTIONS,
  policy: "any",
  maxPeriodMs: "any",
  enforcementWindowMs: "any",
};

export type Agent = Required<AgentOptions>;
export type Quotas = Required<Omit<CapacityOverTime, "name">>;

export interface Settings extends Required<Omit<PlanOptions, "maxAllocation" | "agent" | "policy">> {
  readonly maxAllocation: Resource | undefined;
  readonly agent: Agent;
  readonly quotas: Quotas | undefined;
}

export const DEFAULT_AGENT: Agent = { name: "aligned", favorEarlyAllocation: true, smoothnessFactor: 10 };

export const readAgent = (field: Field, defaults: Agent): Agent => ({
  name: field.get("name").or(defaults.name).oneOf(["greedy", "aligned"]),
  favorEarlyAllocation: field.get("favorEarlyAllocation").or(defaults.favorEarlyAllocation).flag(),
  smoothnessFactor: field.get("smoothnessFactor").or(defaults.smoothnessFactor).integer(1),
});

export function readPolicy(field: Field): { name: "no-overcommit" } | Required<CapacityOverTime> {
  field.only("name", "windowMs", "instantaneousMaxPercent", "averagePercent");
  const name = field.get("name").oneOf(["capacity-over-time", "no-overcommit"]);
  if (name === "no-overcommit") return { name };
  return {
    name,
    windowMs: field.get("windowMs").or(DAY).integer(1, LIMITS.windowMs),
    instantaneousMaxPercent: field.get("instantaneousMaxPercent").or(100).percent(),
    averagePercent: field.get("averagePercent").or(100).percent(),
  };
}

export function readSettings(options: PlanOptions): Settings {
  const field = new Field(options, "options", "INVALID_PLAN");
  const policy = readPolicy(field.get("policy").or({ name: "capacity-over-time" }));
  return {
    capacity: field.get("capacity").resource(),
    stepMs: field.get("stepMs").or(1000).integer(1, LIMITS.windowMs),
    maxAllocation: options.maxAllocation && field.get("maxAllocation").resource(),
    calculator: options.calculator ?? defaultCalculator,
    agent: readAgent(field.get("agent").or({}), DEFAULT_AGENT),
    quotas: policy.name === "no-overcommit" ? undefined : policy,
    maxPeriodMs: field.get("maxPeriodMs").or(DAY).integer(1, LIMITS.windowMs),
    enforcementWindowMs: field.get("enforcementWindowMs").or(3_600_000).integer(1, LAST_TIME),
  };
}
