import { quote } from "@heddle/base";
import { CapacityConfigError, configFromProperties, type PreemptionSettings } from "@heddle/capacity-config";
import { MockSchedulerError } from "../error.js";
import type { Scenario } from "./model.js";

const POLICY = "yarn.resourcemanager.monitor.capacity.preemption.";
const CAPACITY = "yarn.scheduler.capacity.";

/** Where Hadoop's test framework departs from YARN's defaults: one round takes the whole excess. */
const FRAMEWORK_DEFAULTS = {
  [`${POLICY}total_preemption_per_round`]: "1",
  [`${POLICY}natural_termination_factor`]: "1",
  [`${POLICY}max_wait_before_kill`]: "10000",
};

/** A configuration loads only with a queue in it. The scenario's own queues are not configured this way. */
const SOME_QUEUE = { [`${CAPACITY}root.queues`]: "default", [`${CAPACITY}root.default.capacity`]: "100" };

const POLICY_KEYS = new Set([
  ...`monitoring_interval max_wait_before_kill total_preemption_per_round max_ignored_over_capacity observe_only
    natural_termination_factor select_based_on_reserved_containers conservative-drf
    additional_res_balance_based_on_reserved_containers`
    .split(/\s+/)
    .map((key) => POLICY + key),
  ...["enabled", "max-wait-before-kill"].map((key) => `${POLICY}preemption-to-balance-queue-after-satisfied.${key}`),
  ...["enabled", "minimum-threshold", "max-allowable-limit", "preemption-order-policy", "conservative-drf"].map(
    (key) => `${POLICY}intra-queue-preemption.${key}`,
  ),
  ...["enabled", "reserved-container-delay-ms", "allow-move-reservation"].map(
    (key) => `${CAPACITY}ordering-policy.priority-utilization.underutilized-preemption.${key}`,
  ),
  `${CAPACITY}lazy-preemption-enabled`,
  "yarn.resourcemanager.scheduler.monitor.enable",
]);

/** A scenario's properties. It remembers which were asked for, so that a misspelt one does not pass in silence. */
export class Settings {
  readonly policy: PreemptionSettings;
  readonly #notes: string[];
  readonly #values: ReadonlyMap<string, string>;
  readonly #unread: Set<string>;

  constructor(settings: Scenario["settings"]) {
    this.#values = new Map(Object.entries(settings).map(([name, value]) => [name.trim(), String(value).trim()]));
    this.#unread = new Set([...this.#values.keys()].filter((name) => !POLICY_KEYS.has(name)));
    const ofPolicy = Object.fromEntries([...this.#values].filter(([name]) => POLICY_KEYS.has(name)));
    try {
      const { preemption, warnings } = configFromProperties({ ...SOME_QUEUE, ...FRAMEWORK_DEFAULTS, ...ofPolicy });
      this.policy = preemption;
      this.#notes = warnings
        .filter(({ property }) => property !== undefined && this.#values.has(property))
        .map(({ property, message }) => `settings, ${property}: ${message}`);
    } catch (error) {
      if (!(error instanceof CapacityConfigError)) throw error;
      const property = error.diagnostics.find(({ severity }) => severity === "error")?.property;
      throw new MockSchedulerError("INVALID_SETTING", `settings, ${property}: ${error.message}`);
    }
  }

  get notes(): string[] {
    const unread = [...this.#unread].map((name) => {
      const shown = JSON.stringify(name.slice(0, 200));
      return `settings: ${shown} has no effect. Check its spelling, and the queue's path if it has one.`;
    });
    return [...this.#notes, ...unread];
  }

  /** One of `options`, in any letter case. `key` follows `yarn.scheduler.capacity.`. */
  choice<Option extends string>(key: string, options: readonly Option[]): Option | undefined {
    return this.#read(key, options.join(" or "), (text) => options.find((option) => option === text.toLowerCase()));
  }

  flag(key: string): boolean | undefined {
    const value = this.choice(key, ["true", "false"]);
    return value && value === "true";
  }

  fraction(key: string): number | undefined {
    const parse = (text: string) => (text !== "" && Number(text) >= 0 && Number(text) <= 1 ? Number(text) : undefined);
    return this.#read(key, "a number from 0 to 1", parse);
  }

  #read<Value>(key: string, wanted: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = this.#values.get(CAPACITY + key);
    if (text === undefined) return undefined;
    this.#unread.delete(CAPACITY + key);
    const value = parse(text);
    if (value !== undefined) return value;
    throw new MockSchedulerError("INVALID_SETTING", `${quote(CAPACITY + key)} is ${quote(text)}. Write ${wanted}.`);
  }
}
