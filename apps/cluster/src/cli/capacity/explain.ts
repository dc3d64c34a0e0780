import { columns, HeddleError, oneLine } from "@heddle/base";
import {
  type CapacityConfig,
  type Cluster,
  capacityWarnings,
  type Explanation,
  effectiveCapacities,
  explainQueue,
  findQueue,
  withDynamicQueues,
} from "@heddle/capacity-config";
import type { Resource } from "@heddle/resources";
import { loadOrRefuse, printAside } from "./diagnostics.js";
import type { ExplainFlags } from "./flags.js";
import { inWords, printJson, printLines } from "./layout.js";
import { treeLines } from "./tree.js";

export async function explain(file: string, flags: ExplainFlags): Promise<void> {
  const config = await loadOrRefuse(file, flags);
  if (!config) return;
  const cluster = { resources: flags.resources, labels: flags.partition };
  const labels = Object.keys(flags.partition ?? {});
  const stranger = labels.find((label) => !config.labels.includes(label));
  if (stranger !== undefined) {
    const known = config.labels.length > 0 ? `Its labels are ${config.labels.join(", ")}.` : "Remove --partition.";
    throw new HeddleError(
      "UNKNOWN_LABEL",
      oneLine(`The file gives no queue a capacity for the label ${stranger}. ${known}`),
    );
  }
  if (flags.queue === undefined) explainAll(config, cluster, labels, flags.json);
  else explainOne(including(config, flags.queue), cluster, labels, flags.queue, flags.json);

  printAside([...config.warnings, ...capacityWarnings(config, cluster)]);
  const unsized = config.labels.find((label) => !labels.includes(label));
  if (unsized)
    console.error(oneLine(`To see the label ${unsized} too, add --partition ${unsized}:memory=...,vcores=...`));
}

/** The default partition's answer, with each label's beside it. */
const byPartition = (labels: readonly string[], answer: (label: string) => object) => ({
  ...answer(""),
  ...(labels.length > 0 && { labels: Object.fromEntries(labels.map((label) => [label, answer(label)])) }),
});

function explainAll(config: CapacityConfig, cluster: Cluster, labels: readonly string[], json = false): void {
  const capacities = effectiveCapacities(config, cluster);
  const range = (path: string, label: string) => {
    const { min, max } = capacities.of(path, label);
    return [path, { min, max }] as const;
  };
  if (json) {
    printJson(
      byPartition(labels, (label) => ({
        queues: Object.fromEntries([...config.queues.keys()].map((path) => range(path, label))),
      })),
    );
    return;
  }
  const basis = config.calculator.name === "default" ? "memory" : "each queue's largest share";
  printLines([
    ...["", ...labels].flatMap((label) => treeLines(capacities, label)),
    `█ guaranteed  ░ may borrow, by ${basis} (${config.calculator.name} calculator, ${config.legacyMode ? "" : "non-"}legacy mode)`,
  ]);
}

/** A full path that does not exist yet is explained as it would be created. */
function including(config: CapacityConfig, queue: string): CapacityConfig {
  const isNew = queue.startsWith("root.") && !config.queues.has(queue);
  const creates = [...config.queues.values()].some(
    (each) => each.kind === "parent" && each.autoCreation && queue.startsWith(`${each.path}.`),
  );
  return isNew && creates ? withDynamicQueues(config, [queue]) : config;
}

function explainOne(
  config: CapacityConfig,
  cluster: Cluster,
  labels: readonly string[],
  name: string,
  json = false,
): void {
  const { path, dynamic } = findQueue(config, name);
  const enforced = (resource: Resource) =>
    Object.fromEntries(Object.entries(resource).filter(([kind]) => config.calculator.counts(kind)));
  const detail = ({ min, max, steps, limits }: Explanation) => ({
    queues: { [path]: { min, max } },
    steps,
    limits: limits && {
      ...limits,
      user: enforced(limits.user),
      masters: enforced(limits.masters),
      userMasters: enforced(limits.userMasters),
    },
  });
  if (json) {
    printJson(byPartition(labels, (label) => detail(explainQueue(config, cluster, path, label))));
    return;
  }
  const section = (label: string): string[] => {
    const { min, max, steps, limits } = explainQueue(config, cluster, path, label);
    const facts = [
      ["Guarantee", inWords(min)],
      ["Maximum", inWords(max)],
    ];
    if (limits) {
      facts.push(
        ["Most for one user", inWords(enforced(limits.user))],
        [
          "Application masters",
          `${inWords(enforced(limits.masters))}; for one user ${inWords(enforced(limits.userMasters))}`,
        ],
        ["Applications", `${limits.applications}; for one user ${limits.userApplications}`],
      );
    }
    return [
      `${path}${dynamic ? ", as it would be created" : ""}${label && `, label ${label}`}`,
      ...columns(facts).map((line) => `  ${line}`),
      "",
      "Steps",
      ...steps.flatMap(({ queue, text }, index) => [
        ...(queue === steps[index - 1]?.queue ? [] : [`  ${queue}`]),
        `    ${text}`,
      ]),
    ];
  };
  printLines(["", ...labels].flatMap((label) => [...(label ? [""] : []), ...section(label)]));
}
