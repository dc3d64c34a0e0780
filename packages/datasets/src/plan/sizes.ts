// Guesses at the sizes of datasets. A wrong one costs only time: the side that seems smaller runs first, and shows its own.
import type { Expression } from "../compiler/program.js";
import type { Size } from "./facts.js";
import { lineageOf } from "./graph.js";
import type { Node } from "./node.js";
import { codeOf } from "./operators.js";
import { boundOf, isPure } from "./programs.js";

/** The share of records that one condition of a filter, or combining by key, is guessed to leave. */
const SELECTIVITY = 0.4;
const NUMBER_BYTES = 8;

const conditionsIn = (test: Expression): number =>
  test.op === "let"
    ? conditionsIn(test.args[1] as Expression)
    : test.op === "logical" && test.operator === "&&"
      ? test.args.reduce((count, each) => count + conditionsIn(each), 0)
      : 1;

function guess(node: Node, inputs: readonly Size[]): Size {
  if (node.size) return node.size;
  const { operator, splits = [], carried = [] } = node;
  const own = [...splits.map(({ bytes = 0 }) => bytes), ...carried.map(({ bytes }) => bytes.length)];
  const all = [...own, ...inputs.map(({ bytes }) => bytes)];
  const size = {
    bytes: all.reduce((total, bytes) => total + bytes, operator.kind === "range" ? NUMBER_BYTES * operator.length : 0),
    share: inputs[0]?.share ?? 1,
    isPure: isPure(node) && inputs.every((input) => input.isPure),
    hasClasses:
      [...codeOf(operator), ...carried].some((code) => code.carriesClasses) || inputs.some((input) => input.hasClasses),
  };
  const scaled = (factor: number) => ({ ...size, bytes: factor * size.bytes, share: factor * size.share });
  if (operator.kind === "filter") {
    const body = boundOf(operator.fn)?.program.body;
    return scaled(SELECTIVITY ** (body ? conditionsIn(body) : 1));
  }
  if (operator.kind === "sample") return scaled(operator.fraction);
  if (operator.kind === "exchange" && operator.add) return { ...size, bytes: SELECTIVITY * size.bytes };
  const [smaller, larger] = inputs.toSorted((a, b) => a.bytes / a.share - b.bytes / b.share);
  if ((operator.kind !== "gather" && operator.kind !== "probe") || !smaller || !larger) return size;
  return { ...size, bytes: larger.bytes * smaller.share, share: larger.share * smaller.share };
}

const sizes = new WeakMap<Node, Size>();

export function sizeOf(root: Node): Size {
  for (const node of lineageOf(root, (each) => sizes.has(each)))
    if (!sizes.has(node))
      sizes.set(
        node,
        guess(
          node,
          node.inputs.map((input) => sizes.get(input) as Size),
        ),
      );
  return sizes.get(root) as Size;
}

/** The side of a gather that seems the smaller. */
export function smallerSideOf({ inputs }: Node): 0 | 1 {
  const [left, right] = inputs.map(sizeOf) as [Size, Size];
  return right.bytes > left.bytes ? 0 : 1;
}
