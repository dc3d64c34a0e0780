// Joins by key functions. As in SQL, a key that is null, or has a null part, matches nothing.
import { binary, constant, make } from "../compiler/program.js";
import { array, choice, formula, part, tagged } from "../plan/formulas.js";
import type { JoinType, Logical } from "../plan/operators.js";
import { captureKey } from "./arguments.js";

const HAS_NULL = make({ op: "hasNull" }, part(0));

/** The side whose records are of no use without a match. */
const DISPENSABLE = { inner: 1, left: 1, semi: 1, anti: 1, right: 0, full: undefined, both: 1 } as const;

/** The steps that make pairs of one side's records. */
export function keying(name: string, type: JoinType, side: number, key: unknown): Logical[] {
  const keyBy: Logical = { kind: "keyBy", fn: captureKey(name, key) };
  if (side === DISPENSABLE[type])
    return [keyBy, { kind: "filter", fn: formula(binary("==", HAS_NULL, constant(false))) }];
  if (type !== "full") return [keyBy];
  // Both sides keep such records, so their keys are made to differ.
  const apart = array(tagged(part(0), choice(HAS_NULL, constant(side), constant(null))), part(1));
  return [keyBy, { kind: "map", fn: formula(apart) }];
}
