import { columns, oneLine } from "@heddle/base";
import type { QueueReport, ResourceReport } from "@heddle/client";
import { formatMemory } from "@heddle/resources";

const BAR_CELLS = 20;

/** Across the partition: what is used of the guarantee, the rest of it, what is borrowed, and what else may be. */
function bar(used: number, guaranteed: number, most: number): string {
  const cells = (percent: number) =>
    Math.min(BAR_CELLS, Math.max(percent > 0 ? 1 : 0, Math.round((percent * BAR_CELLS) / 100)));
  return "█"
    .repeat(cells(Math.min(used, guaranteed)))
    .padEnd(cells(guaranteed), "░")
    .padEnd(cells(used), "▒")
    .padEnd(cells(most), "·");
}

const amount = ({ memory, vCores }: ResourceReport): string =>
  memory === 0 && vCores === 0 ? "-" : `${formatMemory(memory)}/${vCores}`;

function partitionLines(root: QueueReport, label: string): string[] {
  const rows = [["QUEUE", "", "USED", "GUARANTEE", "OF IT", "MAXIMUM", "WAITING", "APPS", ""]];
  const partOf = ({ capacities }: QueueReport) =>
    capacities.queueCapacitiesByPartition.find(({ partitionName }) => partitionName === label);
  const visit = (queue: QueueReport, branch: string, indent: string) => {
    const part = partOf(queue);
    const usage = queue.resources.resourceUsagesByPartition.find(({ partitionName }) => partitionName === label);
    if (!part || !usage) return;
    rows.push([
      branch + queue.queueName,
      bar(part.absoluteUsedCapacity, part.absoluteCapacity, part.absoluteMaxCapacity),
      amount(usage.used),
      amount(part.effectiveMinResource),
      part.effectiveMinResource.memory > 0 ? `${Math.round(part.usedCapacity)}%` : "-",
      amount(part.effectiveMaxResource),
      amount(usage.pending),
      String(queue.numApplications),
      queue.state === "RUNNING" ? "" : queue.state.toLowerCase(),
    ]);
    const children = queue.queues?.queue.filter(partOf) ?? [];
    for (const [index, child] of children.entries()) {
      const last = index === children.length - 1;
      visit(child, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    }
  };
  visit(root, "", "");
  return [...(label ? [oneLine(`Label ${label}`)] : []), ...columns(rows, { right: new Set([2, 3, 4, 5, 6, 7]) }), ""];
}

/** Each partition's queues, with their use against their guarantee. */
export const queueTree = (root: QueueReport): string =>
  [
    ...root.capacities.queueCapacitiesByPartition.flatMap(({ partitionName }) => partitionLines(root, partitionName)),
    "█ used  ░ guaranteed and idle  ▒ borrowed  · may borrow; amounts are memory/vcores",
  ].join("\n");
