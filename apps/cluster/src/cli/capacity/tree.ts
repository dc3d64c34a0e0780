import { columns } from "@heddle/base";
import { type Capacities, type Queue, queueLimits } from "@heddle/capacity-config";
import { amountOf, type Resource } from "@heddle/resources";
import { partitionTitle, percent, unitOf } from "./layout.js";

const BAR_CELLS = 20;

function bar(guaranteed: number, reachable: number): string {
  const cells = (share: number) => Math.min(BAR_CELLS, Math.max(share > 0 ? 1 : 0, Math.round(share * BAR_CELLS)));
  return "█".repeat(cells(guaranteed)).padEnd(cells(reachable), "░").padEnd(BAR_CELLS, "·");
}

function notes(queue: Queue): string {
  const creates = queue.kind === "parent" && queue.autoCreation;
  const reservable = queue.kind === "leaf" && queue.plan;
  return [queue.state === "STOPPED" && "stopped", creates && "creates queues", reservable && "reservable"]
    .filter(Boolean)
    .join(", ");
}

/** One partition's queues as a tree. Under a label, only those with a capacity for it. */
export function treeLines(capacities: Capacities, label: string): string[] {
  const { config } = capacities;
  const total = capacities.total(label);
  const kinds = Object.keys(total);
  const shareOf = (resource: Resource) => config.calculator.ratio(total, resource, total);
  const rows = [
    [
      "QUEUE",
      "",
      "SHARE",
      ...kinds.flatMap((kind) => [`MIN ${unitOf(kind)}`, `MAX ${unitOf(kind)}`]),
      "ONE USER MiB",
      "",
    ],
  ];

  const visit = (queue: Queue, branch: string, indent: string) => {
    const { min, max } = capacities.of(queue.path, label);
    rows.push([
      branch + queue.name,
      bar(shareOf(min), shareOf(max)),
      percent(shareOf(min)),
      ...kinds.flatMap((kind) => [String(amountOf(min, kind)), String(amountOf(max, kind))]),
      queue.kind === "leaf" ? String(queueLimits(capacities, queue.path, label).user["memory-mb"]) : "",
      notes(queue),
    ]);
    const children = queue.kind === "parent" ? queue.children.filter((child) => child.capacities.has(label)) : [];
    for (const [index, child] of children.entries()) {
      const last = index === children.length - 1;
      visit(child, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    }
  };
  visit(config.root, "", "");
  const numbers = new Set(Array.from({ length: 2 * kinds.length + 2 }, (_, index) => index + 2));
  return [partitionTitle(label, total), "", ...columns(rows, { right: numbers }), ""];
}
