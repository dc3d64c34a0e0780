import { type Captured, capture } from "@heddle/closures";
import { requireFunction } from "../api/arguments.js";
import { MAX_FUSED_STEPS, type Operator, type Step, type Transform } from "../executor/operator.js";
import { type Layout, type NodeDefinition, PlanNode } from "./node.js";
import { requirePartitions, sliceStart } from "./slices.js";

const KEY_PRESERVING_STEPS: ReadonlySet<Step> = new Set(["filter", "mapValues", "flatMapValues"]);

/** Captures a function as it is now: the dataset means what the function meant at the line that made it. */
export function captureFunction(name: string, fn: unknown): Captured {
  return capture(requireFunction(name, fn), { label: `the function given to ${name}()` });
}

/** The layout of a node that makes each partition from the same one of its only parent. */
const likeParent =
  (operator: Operator, keepsKeys: boolean) =>
  ([parent]: readonly Layout[]): Layout => ({
    operator,
    partitions: parent?.partitions ?? 0,
    hashed: keepsKeys && parent?.hashed,
  });

/** `name` is the method that the user called. */
export function step(parent: PlanNode, kind: Step, fn?: unknown, name: string = kind): PlanNode {
  return new PlanNode({
    name,
    parents: [parent],
    code: kind === "keys" || kind === "values" ? [] : [captureFunction(name, fn)],
    levels: 1 / MAX_FUSED_STEPS,
    layout: likeParent({ kind: "step", step: kind }, KEY_PRESERVING_STEPS.has(kind)),
  });
}

export interface TransformOptions extends Pick<NodeDefinition, "lateCode" | "classes" | "sides" | "acts" | "verify"> {
  readonly keepsKeys?: boolean;
}

/** Runs `run`, one of this package's own functions, over each partition. */
export function transform<Arguments extends readonly unknown[]>(
  parent: PlanNode,
  name: string,
  run: Transform<Arguments>,
  rest: Arguments,
  { keepsKeys = false, ...definition }: TransformOptions = {},
): PlanNode {
  const captureArgument = (value: unknown) =>
    typeof value === "function"
      ? captureFunction(name, value)
      : capture(value, { label: `the value given to ${name}()` });
  return new PlanNode({
    name,
    parents: [parent],
    code: [run, ...rest].map(captureArgument),
    ...definition,
    layout: likeParent({ kind: "transform" }, keepsKeys),
  });
}

class UnionNode extends PlanNode {}

export function union(nodes: readonly PlanNode[]): PlanNode {
  // A union built up in a loop stays one level deep. A cached one must stay itself, to be read from the cache.
  const parents = nodes.flatMap((node) => (node instanceof UnionNode && !node.cache ? node.parents : [node]));
  return new UnionNode({
    name: "union",
    parents,
    layout(layouts) {
      const origins = layouts.flatMap(({ partitions }, parent) =>
        Array.from({ length: partitions }, (_, index) => ({ parent, index })),
      );
      return {
        operator: { kind: "concatenate" },
        partitions: origins.length,
        origins: (index) => origins.slice(index, index + 1),
      };
    },
  });
}

export function coalesce(parent: PlanNode, wanted: number): PlanNode {
  requirePartitions(wanted);
  return new PlanNode({
    name: "coalesce",
    parents: [parent],
    layout([layout]) {
      const before = layout?.partitions ?? 0;
      const partitions = Math.min(wanted, before);
      const origins = (index: number) => {
        const [first, end] = [sliceStart(index, before, partitions), sliceStart(index + 1, before, partitions)];
        return Array.from({ length: end - first }, (_, offset) => ({ parent: 0, index: first + offset }));
      };
      return { operator: { kind: "concatenate" }, partitions, origins };
    },
  });
}

export function cartesian(left: PlanNode, right: PlanNode): PlanNode {
  return new PlanNode({
    name: "cartesian",
    parents: [left, right],
    layout(layouts) {
      const [rows = 0, columns = 0] = layouts.map((layout) => layout.partitions);
      return {
        operator: { kind: "cartesian" },
        partitions: rows * columns && requirePartitions(rows * columns),
        origins: (index) => [
          { parent: 0, index: Math.floor(index / columns) },
          { parent: 1, index: index % columns },
        ],
      };
    },
  });
}
