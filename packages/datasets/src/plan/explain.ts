import { counted } from "@heddle/base";
import type { Node } from "./node.js";
import { labelsOf, type Stage } from "./stages.js";

const ROUTES = {
  hash: "by hash of key",
  ascending: "by ranges of key",
  descending: "by ranges of key, descending",
  spread: "evenly",
} as const;

/** The stages in order, each with a line for every dataset in it. */
export function explain(all: readonly Stage[]): string {
  const stages = all.toSorted((a, b) => a.last.id - b.last.id);

  function notesOn({ operator, inputs, cached }: Node, { parents }: Stage): string[] {
    const notes: string[] = [];
    if (operator.kind === "exchange" && !operator.inPlace) {
      const { by, partitions } = operator.routing;
      notes.push(
        `${operator.add ? "combine, then " : ""}shuffle ${ROUTES[by]} into ${counted(partitions, "partition")}`,
      );
    } else if (operator.kind === "gather") {
      const origin = ({ operator }: Node) =>
        operator.kind === "shuffled"
          ? `from stage ${stages.indexOf(parents[operator.parent] as Stage) + 1}`
          : "in place";
      notes.push(`merge ${inputs.map(origin).join(" and ")}`);
    }
    return cached ? [...notes, "cached"] : notes;
  }

  return stages
    .flatMap((stage, at) => [
      `Stage ${at + 1}: ${counted(stage.last.partitions, "task")}`,
      ...labelsOf(stage).map(({ id, name }) => {
        const notes = stage.nodes.flatMap((node) => (node.id === id ? notesOn(node, stage) : []));
        return `  ${name}${notes.length > 0 ? `: ${notes.join("; ")}` : ""}`;
      }),
    ])
    .join("\n");
}
