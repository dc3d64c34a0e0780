import type { Operator } from "../executor/operator.js";
import type { PlanNode } from "./node.js";
import type { StagePlan } from "./stages.js";

const ROUTES = {
  hash: "by hash of key",
  ascending: "by ranges of key",
  descending: "by ranges of key, descending",
  spread: "evenly",
} as const;

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const isWholeOperator = ({ name, parents, layout: { operator } }: PlanNode): boolean =>
  parents.length === 0 || (operator.kind === "step" && operator.step === name);

function describeExchange(node: PlanNode, { routing }: Operator & { kind: "exchange" }): string {
  const combining = node.code.length > 0 ? "combine, then " : "";
  return `${combining}shuffle ${ROUTES[routing.by]} into ${plural(routing.partitions, "partition")}`;
}

/** The stages that an action on `final`'s dataset would run, in order. */
export function explain(final: StagePlan): string {
  const stages = final.withAncestors();
  const numbers = new Map(stages.map((stage, index) => [stage.last, index + 1]));

  function note(node: PlanNode): string | undefined {
    const { operator } = node.layout;
    if (operator.kind === "exchange") return describeExchange(node, operator);
    if (operator.kind !== "gather") return undefined;
    const origin = (exchange: PlanNode) =>
      exchange.layout.boundary ? `from stage ${numbers.get(exchange)}` : "in place";
    return `merge ${node.parents.map(origin).join(" and ")}`;
  }

  function linesOf(stage: StagePlan): string[] {
    const shown = stage.nodes
      .filter((node) => node === stage.last || node.layout.operator.kind !== "exchange")
      .reverse();
    // Some operators are several nodes of one name, and get one line.
    const lines: { name: string; notes: string[] }[] = [];
    for (const node of shown) {
      const notes = [note(node), node.cache && "cached"].filter((text) => text !== undefined);
      const last = lines.at(-1);
      if (last?.name === node.name && !isWholeOperator(node)) last.notes.push(...notes);
      else lines.push({ name: node.name, notes });
    }
    return lines.map(({ name, notes }) => `  ${name}${notes.length > 0 ? `: ${notes.join("; ")}` : ""}`);
  }

  return stages
    .flatMap((stage) => [`Stage ${numbers.get(stage.last)}: ${plural(stage.partitions, "task")}`, ...linesOf(stage)])
    .join("\n");
}
