import type { Need } from "@heddle/storage/internal";
import type { KeyKind } from "../records/keys/key-kinds.js";
import type { Shape, Split } from "./facts.js";
import type { Code, Label, Physical } from "./operators.js";

/** A piece of a plan that has been lowered to what executors can do. A dataset may be several, which share its label. */
export interface Node extends Label, Shape {
  readonly operator: Physical;
  readonly inputs: readonly Node[];
  readonly partitions: number;
  /** Its partitions are kept under its id. */
  readonly cached?: boolean;
  /** What can be observed of its records. A loop has one for the records before each step too. */
  readonly needs?: readonly Need[];
  /** False for a source that runs code of the user's, which may give other records another time. */
  readonly isSteady?: boolean;
  /** Of an exchange that each executor may read whole, for the other side of its join. */
  readonly isReadWhole?: boolean;
  /** Of a join that cannot run until this one of its inputs has been written and measured. */
  readonly awaitsSide?: number;
  /** What is made of it holds for this run alone, and is not memoized. */
  readonly isProvisional?: boolean;
  /** Of a checkpoint: the kinds of key that were written to it. */
  readonly keyKinds?: readonly KeyKind[];
  readonly splits?: readonly Split[];
  /** Values that travel in its splits. Their packages and handles go with the stage. */
  readonly carried?: readonly Code[];
  /** Code that is never run, but whose classes its records may be instances of. */
  readonly classes?: readonly Code[];
}

const KEEPS_KEYS = new Set<Physical["kind"]>(["filter", "mapValues", "flatMapValues", "sample", "probe"]);

/** Nodes that follow `input`, partition by partition. */
export const chain = ({ id, name }: Label, input: Node, ...operators: Physical[]): Node =>
  operators.reduce((last: Node, operator) => {
    const { hashed, setsPartitions } = KEEPS_KEYS.has(operator.kind) ? last : ({} as Partial<Node>);
    return { id, name, operator, inputs: [last], partitions: last.partitions, hashed, setsPartitions };
  }, input);

/** The node itself where nothing has changed, since every action puts its whole lineage through every pass. */
export const withInputs = (node: Node, inputs: readonly Node[]): Node =>
  inputs.every((input, at) => input === node.inputs[at]) ? node : { ...node, inputs };
