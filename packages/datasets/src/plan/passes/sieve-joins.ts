import type { Expression } from "../../compiler/program.js";
import { lineageOf, rebuild, rewrite } from "../graph.js";
import { type Node, withInputs } from "../node.js";
import { isCode, type JoinType } from "../operators.js";
import { boundOf, isPure } from "../programs.js";

/** The share of records that one condition of a filter, or combining by key, is guessed to leave. */
const SELECTIVITY = 0.4;
/** The sides whose records are lost anyway without a match. */
const DISPENSABLE: Record<JoinType, readonly number[]> = {
  inner: [0, 1],
  both: [0, 1],
  left: [1],
  anti: [1],
  right: [0],
  full: [],
};

/** A guess. A wrong one costs only time: it decides which side runs first, and that one then shows its true size. */
interface Size {
  readonly bytes: number;
  /** The share of its source's keys that it still has. */
  readonly share: number;
  readonly isPure: boolean;
}

const conditionsIn = (test: Expression): number =>
  test.op === "let"
    ? conditionsIn(test.args[1] as Expression)
    : test.op === "logical" && test.operator === "&&"
      ? test.args.reduce((count, each) => count + conditionsIn(each), 0)
      : 1;

function sizeOf(node: Node, inputs: readonly Size[]): Size {
  const { operator, splits = [], carried = [] } = node;
  const own = [...splits.map(({ bytes = 0 }) => bytes), ...carried.map(({ bytes }) => bytes.length)];
  const all = [...own, ...inputs.map(({ bytes }) => bytes)];
  const size = {
    bytes: all.reduce((total, bytes) => total + bytes, 0),
    share: inputs[0]?.share ?? 1,
    isPure: isPure(node) && inputs.every((input) => input.isPure),
  };
  const scaled = (factor: number) => ({ ...size, bytes: factor * size.bytes, share: factor * size.share });
  if (operator.kind === "filter") {
    const body = boundOf(operator.fn)?.program.body;
    return scaled(SELECTIVITY ** (body ? conditionsIn(body) : 1));
  }
  if (operator.kind === "sample") return scaled(operator.fraction);
  if (operator.kind === "exchange" && operator.add) return { ...size, bytes: SELECTIVITY * size.bytes };
  const [smaller, larger] = inputs.toSorted((a, b) => a.bytes / a.share - b.bytes / b.share);
  if (operator.kind !== "gather" || !smaller || !larger) return size;
  return { ...size, bytes: larger.bytes * smaller.share, share: larger.share * smaller.share };
}

/**
 * Has the smaller side of a join run first, and gives its exchange to the other's as a second input. That one then
 * drops the records that cannot match, before they are held, sorted or sent. Only a pure side will do, since one that
 * is lost and computed again must have the same keys.
 */
export function sieveJoins(root: Node): Node {
  const lineage = lineageOf(root);
  const guesses = rebuild(lineage, sizeOf);
  const sizes = new Map(lineage.map((node, at) => [node, guesses[at] as Size]));
  return rewrite(root, (node, inputs: Node[]): Node => {
    const [{ operator }, [gather]] = [node, inputs];
    const type = operator.kind === "flatMapValues" && !isCode(operator.fn) ? operator.fn.builtin : "";
    if (!gather || !Object.hasOwn(DISPENSABLE, type)) return withInputs(node, inputs);
    const sides = (node.inputs[0] as Node).inputs.map((side) => sizes.get(side) as Size) as [Size, Size];
    const large = Number(sides[1].bytes > sides[0].bytes) as 0 | 1;
    const [sieved, small] = [gather.inputs[large], gather.inputs[1 - large]] as [Node, Node];
    const { bytes, isPure } = sides[1 - large] as Size;
    const isPlaced = sieved.inputs[0]?.hashed && sieved.partitions === gather.partitions;
    const isWorthIt = DISPENSABLE[type as JoinType].includes(large) && bytes > 0 && !isPlaced;
    if (!isWorthIt || !isPure) return withInputs(node, inputs);
    const first: Node = { ...small, isSieve: true };
    const second = { ...sieved, inputs: [...sieved.inputs, first] };
    return { ...node, inputs: [{ ...gather, inputs: large === 0 ? [second, first] : [first, second] }] };
  });
}
