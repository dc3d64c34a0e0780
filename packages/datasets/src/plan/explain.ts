import { counted, oneLine } from "@heddle/base";
import type { Forecast, Need } from "@heddle/storage/internal";
import { forObjects } from "../compiler/needs.js";
import type { Obstacle } from "../compiler/program.js";
import type { Node } from "./node.js";
import { type Code, codeOf, isStep } from "./operators.js";
import { obstaclesIn } from "./programs.js";
import { labelsOf, type Stage } from "./stages.js";

const ROUTES = {
  hash: "by hash of key",
  ascending: "by ranges of key",
  descending: "by ranges of key, descending",
  spread: "evenly",
} as const;

/** The operators whose functions can be compiled. */
const COMPILED = /^(map|filter|flatMap|keyBy|thenBy|mapValues|flatMapValues|exchange|gather)$/;

const pathsIn = (need: Need, above = ""): string[] =>
  typeof need === "string" || need.size === 0
    ? [above]
    : [...need].flatMap(([name, each]) => pathsIn(each, above ? `${above}.${name}` : name));

function readingOf(whole: Need, forecast: Forecast | undefined): string[] {
  const need = forObjects(whole);
  const columns = typeof need === "string" ? undefined : (forecast?.columns ?? (need.size > 0 ? pathsIn(need) : []));
  const counts = forecast
    ? ([
        [forecast.files, "file"],
        [forecast.rowGroups, "row group"],
      ] as const)
    : [];
  const skipped = counts.flatMap(([[read, all], unit]) => (read < all ? `${all - read} of ${counted(all, unit)}` : []));
  return [
    columns
      ? columns.length > 0
        ? `read only ${oneLine(columns.join(", "))}`
        : "read no column"
      : "read whole records",
    ...(skipped.length > 0 ? [`skip ${skipped.join(" and ")}`] : []),
  ];
}

/** The stages in order, each with a line for every dataset in it. */
export function explain(all: readonly Stage[], forecasts: ReadonlyMap<Node, Forecast> = new Map()): string {
  const stages = all.toSorted((a, b) => a.last.id - b.last.id);
  const broadcast = new Set(
    all.flatMap(({ nodes, parents }) =>
      nodes.flatMap(({ operator, inputs: [, small] }) =>
        operator.kind === "probe" && small?.operator.kind === "shuffled" ? parents[small.operator.parent]?.last : [],
      ),
    ),
  );

  function notesOn(node: Node, { parents }: Stage): string[] {
    const { operator, inputs, cached, needs } = node;
    const notes: string[] = [];
    const origin = ({ operator }: Node) =>
      operator.kind === "shuffled" ? `from stage ${stages.indexOf(parents[operator.parent] as Stage) + 1}` : "in place";
    if (operator.kind === "read" && operator.isBuiltIn && needs)
      notes.push(...readingOf(needs[0] ?? "all", forecasts.get(node)));
    else if (broadcast.has(node)) notes.push("send to every executor");
    else if (operator.kind === "probe") notes.push(`look up the keys ${origin(inputs[1] as Node)}`);
    else if (operator.kind === "exchange" && !operator.inPlace) {
      const { by, partitions } = operator.routing;
      if (inputs[1]) notes.push(`keep only the keys ${origin(inputs[1])}, if they turn out few`);
      notes.push(
        `${operator.add ? "combine, then " : ""}shuffle ${ROUTES[by]} into ${counted(partitions, "partition")}`,
      );
    } else if (operator.kind === "gather") {
      notes.push(`merge ${inputs.map(origin).join(" and ")}`);
      const small = inputs[node.awaitsSide ?? -1];
      if (small) notes.push(`if the records ${origin(small)} turn out few, broadcast them instead`);
    }
    return cached ? [...notes, "cached"] : notes;
  }

  function linesOf(stage: Stage): string[] {
    const obstacles = stage.last.needs ? obstaclesIn(stage.nodes) : new Map<Code, Obstacle>();
    const parts = stage.nodes.flatMap(({ id, operator }) =>
      operator.kind === "loop" ? operator.steps : { ...operator, id },
    );
    let shown: string | undefined;
    return labelsOf(stage).flatMap(({ id, name }, at, labels) => {
      const reasons = parts
        .flatMap((part) => (part.id === id && COMPILED.test(part.kind) ? codeOf(part) : []))
        .flatMap((code) => obstacles.get(code) ?? []);
      const notes = [
        ...stage.nodes.flatMap((node) => (node.id === id ? notesOn(node, stage) : [])),
        ...new Set(
          reasons.map(
            ({ reason, position }) => `not compiled, since it ${reason}${position ? `, at ${position}` : ""}`,
          ),
        ),
      ];
      // A method that is spelt in several steps has one line, unless they have something to say.
      const isPart = parts.some((part) => part.id === id && isStep(part) && part.kind !== name);
      if (notes.length === 0 && isPart && (shown === name || labels[at + 1]?.name === name)) return [];
      shown = name;
      return `  ${name}${notes.length > 0 ? `: ${notes.join("; ")}` : ""}`;
    });
  }

  return stages
    .flatMap((stage, at) => [`Stage ${at + 1}: ${counted(stage.last.partitions, "task")}`, ...linesOf(stage)])
    .join("\n");
}
