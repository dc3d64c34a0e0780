import { amountOf, mapResource, type Resource } from "@heddle/resources";
import { withDynamicQueues } from "../build.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import type { Report } from "../diagnostics/report.js";
import { PREFIX, type Property, placeOf } from "../property.js";
import type { CapacityConfig } from "../queues/config.js";
import { canAccess } from "../queues/inherited.js";
import { labelKey } from "../queues/lookup.js";
import type { LeafQueue, Queue } from "../queues/queue.js";
import { capacityScope } from "../queues/scheduler-settings.js";
import { inLabel } from "../queues/siblings.js";
import { templatesOf } from "../queues/templates.js";
import { Scope } from "../settings/scope.js";
import { type Capacities, calculate } from "./capacities.js";
import type { Cluster } from "./partition.js";

// Maximums that the limit on each user keeps out of reach. Only those that the file writes down count: Hadoop's defaults
// hold every user to the guarantee, and a file that says nothing has promised nothing more.

/** Three times 33.3% is as good as all. */
const NEARLY = 0.998;
/** Stands in for a cluster of unknown size. Beside any share of it, a fixed amount needs a factor above `ANY_FACTOR`. */
const IMMENSE = 2 ** 52;
const ANY_FACTOR = 100_000;

/** A way to weigh a resource, such as by its dominant share. */
type Measure = (resource: Resource) => number;

/** The queue's maximum for a label, if it is to be checked. */
type Written = (queue: Queue, key: string) => Property | undefined;

export function warnOfUnreachableMaximums(config: CapacityConfig, cluster: Cluster | undefined, report: Report): void {
  const ignored = new Set(
    config.warnings.filter(({ code }) => code === "IGNORED_MAXIMUM").map(({ property }) => property),
  );
  const meant = (property: Property | undefined) =>
    property && Number(property.value) !== -1 && !ignored.has(property.name) ? property : undefined;
  const own: Written = ({ path, dynamic, parent }, key) =>
    dynamic || !parent ? undefined : meant(config.properties.get(`${PREFIX}${path}.${key}`));
  check(config, cluster, own, report);

  // A template is tried on a leaf of its own making, which would change the weights of the queues above.
  const creators = [...config.queues.values()].filter((queue) => queue.kind === "parent" && queue.autoCreation);
  if (creators.length === 0) return;
  const global = capacityScope(Scope.of(config.properties.values(), report));
  const fromTemplate: Written = ({ dynamic, parent = "" }, key) => {
    const above = config.queues.get(parent);
    if (!dynamic || above?.kind !== "parent") return undefined;
    return meant(
      templatesOf(global, above, "leaf")
        .map((template) => template.property(key))
        .find(Boolean),
    );
  };
  try {
    check(
      withDynamicQueues(
        config,
        creators.map(({ path }) => `${path}.*`),
      ),
      cluster,
      fromTemplate,
      report,
    );
  } catch (error) {
    // DYNAMIC_QUEUES_WILL_FAIL says so.
    if (!(error instanceof CapacityConfigError)) throw error;
  }
}

function check(config: CapacityConfig, cluster: Cluster | undefined, written: Written, report: Report): void {
  let capacities: Capacities | undefined;
  /** A warning about a queue stands for the queues above it too. */
  const warned = new Set<string>();
  for (const queue of [...config.queues.values()].reverse()) {
    for (const label of queue.capacities.keys()) {
      const above = `${queue.parent}\n${label}`;
      if (warned.has(`${queue.path}\n${label}`)) {
        warned.add(above);
        continue;
      }
      const maximum = written(queue, labelKey(label, "maximum-capacity"));
      if (!maximum || queue.state === "STOPPED" || !canAccess(queue.accessibleLabels, label)) continue;
      capacities ??= calculate(config, cluster ?? immense(config));
      const found = shortfall(capacities, queue, label, cluster !== undefined);
      if (!found) continue;
      warned.add(above);
      const { leaf, part, factor } = found;
      const cause =
        leaf === queue ? `its user-limit-factor of ${leaf.userLimitFactor}` : "the user-limit-factor of its leaves";
      const subject = `the maximum of ${queue.path}${inLabel(label)}`;
      const setting = leaf.dynamic ? "in the template" : `on ${leaf.path}`;
      const [message, remedy] =
        factor > ANY_FACTOR && !cluster
          ? [
              `On a large cluster no single user can reach ${subject}, which grows with the cluster: ${cause} gives one user a fixed amount.`,
              `Set user-limit-factor to -1 ${setting}, or give the cluster's size to learn the factor that is enough.`,
            ]
          : [
              `No single user can reach ${subject}: ${cause} gives one user at most ${Number((100 * Math.max(0, part)).toPrecision(3))}% of it.`,
              `Set user-limit-factor to ${factor} ${setting}, or to -1 for no cap, unless the rest is meant for other users.`,
            ];
      report.add("UNREACHABLE_MAXIMUM", placeOf(maximum), message, remedy);
    }
  }
}

function immense({ queues, labels }: CapacityConfig): Cluster {
  const kinds = [...queues.values()].flatMap(({ capacities }) =>
    [...capacities.values()].flatMap(({ min }) => [...(min?.named.keys() ?? [])]),
  );
  const resources = {
    ...Object.fromEntries(kinds.map((kind) => [kind, IMMENSE])),
    "memory-mb": IMMENSE,
    vcores: IMMENSE,
  };
  return { resources, labels: Object.fromEntries(labels.map((label) => [label, resources])) };
}

/** The part of a queue's maximum that one user can get, if that is not all, with the leaf and factor that would mend it. */
function shortfall({ config, of, total }: Capacities, queue: Queue, label: string, sized: boolean) {
  const { calculator, minimumAllocation } = config;
  const inSteps = (resource: Resource, round: (steps: number) => number, factor = 1) =>
    mapResource(resource, (amount, kind) => {
      const step = amountOf(minimumAllocation, kind) || 1;
      return round(Math.trunc(amount * factor) / step) * step;
    });
  const { min } = of(queue.path, label);
  // Which kind is dominant depends on the cluster, so without one the user must fall short in every kind.
  const measures: Measure[] = sized
    ? [(resource) => calculator.ratio(total(label), resource, total(label))]
    : Object.keys(min)
        .filter((kind) => calculator.counts(kind) && amountOf(min, kind) > 0)
        .map((kind) => (resource) => amountOf(resource, kind));
  const ceiling = (each: Queue, measure: Measure) => measure(inSteps(of(each.path, label).max, Math.floor));
  const heaviest = ({ userWeights }: LeafQueue) => [...userWeights.values()].reduce((a, b) => Math.max(a, b), 1);

  /** What one user can hold in a queue and all below it, with these factors. */
  function reach(each: Queue, measure: Measure, factorOf: (leaf: LeafQueue) => number): number {
    const most = ceiling(each, measure);
    if (each.state === "STOPPED" || !canAccess(each.accessibleLabels, label)) return 0;
    if (each.kind === "parent") {
      if (each.autoCreation) return most;
      return Math.min(
        most,
        each.children.reduce((sum, child) => sum + reach(child, measure, factorOf), 0),
      );
    }
    const [guarantee, factor] = [of(each.path, label).min, factorOf(each) * heaviest(each)];
    // Hadoop puts no cap on the users of a queue that is guaranteed nothing.
    if (factor === Infinity || Object.values(guarantee).every((amount) => amount === 0)) return most;
    const least = measure(guarantee) < measure(minimumAllocation) ? minimumAllocation : guarantee;
    return Math.min(most, measure(inSteps(least, Math.ceil, factor)));
  }
  const parts = (each: Queue, factorOf: (leaf: LeafQueue) => number) =>
    measures.flatMap((measure) => {
      const uncapped = Math.min(
        reach(each, measure, () => Infinity),
        ceiling(queue, measure),
      );
      return uncapped > 0 ? [reach(each, measure, factorOf) / uncapped] : [];
    });
  const partOf = (each: Queue) => Math.max(...parts(each, (leaf) => leaf.userLimitFactor));
  const isShort = (each: Queue) => Number.isFinite(partOf(each)) && partOf(each) < NEARLY;
  if (!isShort(queue)) return undefined;

  const shortLeaves = (each: Queue): LeafQueue[] =>
    each.kind === "parent" ? each.children.flatMap(shortLeaves) : isShort(each) ? [each] : [];
  const [leaf] = shortLeaves(queue).sort((a, b) => of(b.path, label).share - of(a.path, label).share);
  if (!leaf) return undefined;
  const ratios = measures.map((measure) => measure(of(leaf.path, label).max) / measure(of(leaf.path, label).min));
  let hundredths = Math.ceil(100 * Math.max(...ratios.filter(Number.isFinite), 0) - 0.05);
  // Whole vcores may take a little more.
  const enough = () => Math.min(...parts(leaf, () => hundredths / 100)) >= NEARLY;
  while (hundredths < 100 * ANY_FACTOR && !enough()) hundredths += Math.ceil(hundredths / 1000);
  return { leaf, part: partOf(queue), factor: hundredths / 100 };
}
