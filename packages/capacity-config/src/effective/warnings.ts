import { quote } from "@heddle/base";
import { amountOf, formatMemory, type Resource } from "@heddle/resources";
import type { DiagnosticCode } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Report } from "../diagnostics/report.js";
import type { CapacityConfig } from "../queues/config.js";
import { labelKey, locate } from "../queues/lookup.js";
import type { ConfiguredCapacity, LeafQueue, Queue } from "../queues/queue.js";
import { CALCULATOR_CLASSES } from "../queues/scheduler-settings.js";
import { type Flag, inLabel } from "../queues/siblings.js";
import { entryFor } from "../vectors/vector.js";
import { type Capacities, calculate } from "./capacities.js";
import { queueLimits } from "./limits.js";
import { type Cluster, kindName } from "./partition.js";
import { warnOfUnreachableMaximums } from "./reach.js";

// A file of percentages and weights has these faults on every cluster, so a vast one shows them.
const ANY_SIZE = new Set<DiagnosticCode>(["MAXIMUM_BELOW_GUARANTEE", "UNASSIGNED_CAPACITY", "NO_APPLICATIONS"]);
const VAST: Resource = { "memory-mb": 2 ** 40, vcores: 2 ** 30 };

/** What Hadoop's numbers would cost the operator on this cluster or, without one, on any. */
export function capacityWarnings(config: CapacityConfig, cluster?: Cluster): Diagnostic[] {
  const report = new Report();
  warnOfUnreachableMaximums(config, cluster, report);
  const queues = [...config.queues.values()];
  const hasAmounts = ({ min, max }: ConfiguredCapacity) =>
    [min, max].some(
      (demand) => demand && ["memory-mb", "vcores"].some((kind) => entryFor(demand, kind).type === "absolute"),
    );
  if (!cluster && queues.some((queue) => [...queue.capacities.values()].some(hasAmounts))) return report.diagnostics;

  const flag: Flag = (code, queue, key, message, remedy) => {
    if (cluster || ANY_SIZE.has(code)) report.add(code, locate(config, queue, key), message, remedy);
  };
  const sized = cluster ?? { resources: VAST, labels: Object.fromEntries(config.labels.map((label) => [label, VAST])) };
  const present = (label: string) => label === "" || Object.hasOwn(sized.labels ?? {}, label);
  const capacities = calculate(config, sized, (label) => (present(label) ? { flag } : {}));
  const { whole } = capacities;
  for (const queue of queues) {
    for (const [label, configured] of queue.capacities) {
      if (queue.parent === undefined || !present(label)) continue;
      checkGuarantee(capacities, queue, label, configured, flag);
      const absent = [...(configured.min?.named.keys() ?? [])].find((kind) => !Object.hasOwn(whole, kind));
      if (absent !== undefined) {
        const remedy = "Correct the name, or add it to the cluster's resources.";
        flag("UNKNOWN_RESOURCE", queue, labelKey(label, "capacity"), `The cluster has no ${quote(absent)}.`, remedy);
      }
    }
    if (queue.kind === "leaf" && [...queue.capacities.keys()].every(present))
      checkApplications(capacities, queue, flag);
  }
  const extra = Object.keys(whole).filter((kind) => kind !== "vcores" && !config.calculator.counts(kind));
  if (extra.length > 0) {
    const message = `The cluster has ${extra.join(" and ")}, and Hadoop does not start with those and the default calculator.`;
    flag(
      "RESOURCE_IGNORED_BY_CALCULATOR",
      config.root,
      "queues",
      message,
      `Set resource-calculator to ${CALCULATOR_CLASSES.dominant}.`,
    );
  }
  return report.diagnostics;
}

function checkGuarantee(
  capacities: Capacities,
  queue: Queue,
  label: string,
  { min: demand, legacy }: ConfiguredCapacity,
  flag: Flag,
) {
  const { calculator, legacyMode } = capacities.config;
  const { min, share, maxShare } = capacities.of(queue.path, label);
  const parent = capacities.of(queue.parent ?? "root", label);
  const lost = Object.keys(min).filter((kind) => {
    const asked =
      legacyMode && !legacy.absolute ? (legacy.weight ?? legacy.percent) : demand && entryFor(demand, kind).value;
    // Under a parent that has none, the parent's warning is the one to act on.
    return asked && calculator.counts(kind) && amountOf(min, kind) === 0 && amountOf(parent.min, kind) > 0;
  });
  if (lost.length > 0) {
    const message = `The guarantee of ${queue.path}${inLabel(label)} comes to 0 ${lost.map(kindName).join(" and 0 ")} on this cluster.`;
    flag(
      "ZERO_GUARANTEE",
      queue,
      labelKey(label, "capacity"),
      message,
      "Give it a larger part, or merge it with a sibling.",
    );
  }
  if (legacyMode && !legacy.absolute && maxShare < share * (1 - 1e-6) && legacy.maxPercent < 100) {
    const percent = (fraction: number) => `${Number((100 * fraction).toPrecision(4))}%`;
    const message = `${queue.path} is guaranteed ${percent(share)} of the cluster${inLabel(label)}, but may hold only ${percent(maxShare)}.`;
    flag(
      "MAXIMUM_BELOW_GUARANTEE",
      queue,
      labelKey(label, "maximum-capacity"),
      message,
      "Raise the maximum, or lower the capacity.",
    );
  }
}

function checkApplications(capacities: Capacities, leaf: LeafQueue, flag: Flag): void {
  const { minimumAllocation } = capacities.config;
  const label = leaf.capacities.has(leaf.defaultLabel) ? leaf.defaultLabel : "";
  const { masters, userMasters, applications, userApplications } = queueLimits(capacities, leaf.path, label);
  if (leaf.state === "STOPPED" || leaf.maximumApplications === 0) return;
  if (userApplications <= 0) {
    const cause = applications <= 0 ? "its share of maximum-applications" : "one user's share of its applications";
    const message = `${leaf.path} rejects every application, because ${cause} comes to 0.`;
    flag(
      "NO_APPLICATIONS",
      leaf,
      "maximum-applications",
      message,
      "Set a higher maximum-applications on it, or give it more capacity.",
    );
  } else if (userMasters["memory-mb"] < 2 * minimumAllocation["memory-mb"] && leaf.maxParallelApps > 1) {
    const whole = masters["memory-mb"] < 2 * minimumAllocation["memory-mb"];
    const room = formatMemory((whole ? masters : userMasters)["memory-mb"]);
    const message = whole
      ? `${leaf.path} runs one application at a time: application masters may hold ${room} in all.`
      : `${leaf.path} runs one application for each user at a time: a user's application masters may hold ${room}.`;
    const remedy = `Raise its maximum-am-resource-percent, now ${leaf.capacities.get(label)?.masterFraction}.`;
    flag("SINGLE_APPLICATION", leaf, labelKey(label, "maximum-am-resource-percent"), message, remedy);
  }
}
