import { quote } from "@heddle/base";
import { addResources, formatResource, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import type { DiagnosticCode } from "../diagnostics/codes.js";
import { listSome } from "../diagnostics/report.js";
import { entryFor } from "../vectors/vector.js";
import type { SchedulerSettings } from "./config.js";
import { labelKey } from "./lookup.js";
import type { ParentQueue, Queue } from "./queue.js";

// The rules that tie the capacities of a parent and its children together.

/** Reports something about one of a queue's settings. */
export type Flag = (code: DiagnosticCode, queue: Queue, key: string, message: string, remedy: string) => void;

const f32 = Math.fround;
const TOLERANCE = f32(0.0005);

export const inLabel = (label: string): string => (label ? ` for the label ${quote(label)}` : "");

/** Whether Hadoop counts a queue's capacity as amounts, which each mode decides by its own reader. */
export function isAbsolute(queue: Queue, legacyMode: boolean): boolean {
  const { min, legacy } = queue.capacities.get("") ?? {};
  if (legacyMode) return legacy?.absolute === true;
  return min !== undefined && [min.others, ...min.named.values()].every(({ type }) => type === "absolute");
}

/** The first queue of each kind. An absolute queue hides the percentages before it, as it does in Hadoop. */
function kindsOf(queues: readonly Queue[], labels: readonly string[]) {
  const found: { percentage?: Queue | undefined; weight?: Queue; absolute?: Queue } = {};
  for (const queue of queues) {
    for (const label of labels) {
      const legacy = queue.capacities.get(label)?.legacy;
      if (legacy && legacy.percent > 0) found.percentage ??= queue;
      if (legacy?.weight !== undefined) found.weight ??= queue;
      if (legacy?.min) Object.assign(found, { absolute: found.absolute ?? queue, percentage: undefined });
    }
  }
  const kind = found.weight ? "weight" : found.absolute ? "absolute" : "percentage";
  return { kind, examples: Object.entries(found).filter(([, queue]) => queue) } as const;
}

export function checkLegacySiblings(parent: ParentQueue, flag: Flag): void {
  const labels = [...parent.capacities.keys()];
  const [own, children] = [kindsOf([parent], labels), kindsOf(parent.children, labels)];
  const remedy = "Use one kind throughout, or set legacy-queue-mode.enabled to false.";
  if (children.examples.length > 1) {
    const examples = children.examples.map(([kind, queue]) => `${queue?.name} (${kind})`).join(", ");
    flag(
      "MIXED_CAPACITY_TYPES",
      parent,
      "queues",
      `The children of ${parent.path} mix kinds of capacity: ${examples}.`,
      remedy,
    );
  } else if (parent.parent !== undefined && (own.kind === "absolute") !== (children.kind === "absolute")) {
    const message = `${parent.path} has a capacity of the ${own.kind} kind, and its children of the ${children.kind} kind.`;
    flag("MIXED_CAPACITY_TYPES", parent, "capacity", message, remedy);
  } else if (children.kind === "percentage") {
    for (const label of labels)
      checkSum(parent, label, own.kind === "percentage" && !parent.allowZeroCapacitySum, flag);
  }
}

function checkSum(parent: ParentQueue, label: string, followsParent: boolean, flag: Flag): void {
  const percentOf = (queue: Queue) => queue.capacities.get(label)?.legacy.percent ?? 0;
  const sum = parent.children.reduce((total, child) => f32(total + f32(f32(percentOf(child)) / 100)), 0);
  const own = f32(f32(percentOf(parent)) / 100);
  const refuse = (expected: string, remedy: string) => {
    const parts = listSome(parent.children.map((child) => `${child.name} ${percentOf(child)}`));
    const written = Number(parent.children.reduce((total, child) => total + percentOf(child), 0).toFixed(4));
    const message = `The children of ${parent.path} add up to ${written}%${inLabel(label)} (${parts}), ${expected}.`;
    const first = parent.children.find((child) => percentOf(child) > 0);
    if (first) flag("CAPACITY_SUM", first, labelKey(label, "capacity"), message, remedy);
    else flag("CAPACITY_SUM", parent, label ? labelKey(label, "capacity") : "queues", message, remedy);
  };
  if (Math.abs(f32(1 - sum)) <= TOLERANCE) {
    if (followsParent && own <= 0)
      refuse("but it has none itself", `Give ${parent.path} a capacity, or its children 0.`);
  } else if (sum > TOLERANCE) {
    refuse("not 100%", "Make them add up to 100, or use weights such as 3w, which need not.");
  } else if (followsParent && own > TOLERANCE) {
    const stray = label && parent.parent === undefined;
    refuse(
      stray ? "but root has all of any label that a property mentions" : "but it has capacity to share out",
      stray
        ? `Share the label among them, or remove every accessible-node-labels.${label}.* property.`
        : `Make them add up to 100, or set allow-zero-capacity-sum on ${parent.path}.`,
    );
  }
}

/** Outside legacy mode nothing has to add up, and those listed last go short. */
export function checkPercentages(parent: ParentQueue, flag: Flag): void {
  for (const label of parent.capacities.keys()) {
    for (const kind of ["memory-mb", "vcores"]) {
      let sum = 0;
      let short: Queue | undefined;
      for (const child of parent.children) {
        const demand = child.capacities.get(label)?.min;
        const entry = demand && entryFor(demand, kind);
        if (entry?.type === "percentage") sum += entry.value;
        if (sum > 100.05) short ??= child;
      }
      if (!short) continue;
      const total = `${Number(sum.toFixed(4))}%${inLabel(label)}`;
      const message = `The children of ${parent.path} add up to ${total}, so ${short.name} and any after it go short.`;
      flag(
        "PERCENTAGES_OVER_100",
        short,
        labelKey(label, "capacity"),
        message,
        "Make them add up to 100, or use weights.",
      );
      break;
    }
  }
}

/**
 * Compares absolute amounts as the calculator does. `total` is nothing when a manager starts, and the live cluster on
 * a refresh, so the dominant calculator may refuse to refresh what it would load.
 */
export function checkAmounts(
  queue: Queue,
  parent: Queue | undefined,
  { calculator, legacyMode, resourceTypes }: SchedulerSettings,
  total: Resource,
  flag: Flag,
): void {
  // Hadoop drops the kinds that it does not know before it compares.
  const known = (resource: Resource) =>
    mapResource(resource, (amount, kind) => (Object.hasOwn(total, kind) || resourceTypes.includes(kind) ? amount : 0));
  const above = (a: Resource, b: Resource) => calculator.compare(total, known(a), known(b)) > 0;
  for (const [label, { legacy }] of queue.capacities) {
    const { min, max } = legacy;
    const ceiling = parent?.capacities.get(label)?.legacy.max;
    if (max && ceiling && above(max, ceiling)) {
      const message = `The maximum of ${queue.path}, ${formatResource(max)}, is above its parent's, ${formatResource(ceiling)}.`;
      flag(
        "MAXIMUM_ABOVE_PARENT",
        queue,
        labelKey(label, "maximum-capacity"),
        message,
        "Lower it, or raise the parent's.",
      );
    }
    if (min && max && above(min, max)) {
      const message = `The capacity of ${queue.path}, ${formatResource(min)}, is above its maximum, ${formatResource(max)}.`;
      flag("MINIMUM_ABOVE_MAXIMUM", queue, labelKey(label, "capacity"), message, "Lower it, or raise the maximum.");
    }
    if (min && legacyMode && queue.kind === "parent") {
      const sum = absoluteSum(
        queue.children.filter((child) => !child.dynamic),
        label,
      );
      if (!above(sum, min)) continue;
      const message = `The children of ${queue.path} add up to ${formatResource(sum)}, above its ${formatResource(min)}.`;
      flag("CHILDREN_EXCEED_PARENT", queue, labelKey(label, "capacity"), message, "Raise it, or lower the children's.");
    }
  }
}

const absoluteSum = (queues: readonly Queue[], label: string): Resource =>
  queues.reduce((sum, queue) => addResources(sum, queue.capacities.get(label)?.legacy.min ?? NO_RESOURCE), NO_RESOURCE);
