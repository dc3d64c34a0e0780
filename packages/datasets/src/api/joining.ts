// Joins by key functions. As in SQL, a key that is null, or has a null part, matches nothing.
import { constant, make } from "../compiler/program.js";
import { array, choice, formula, part, tagged } from "../plan/formulas.js";
import type { JoinType, Logical } from "../plan/operators.js";
import { captureKey } from "./arguments.js";

/** The steps that make pairs of one side's records. */
export function keying(name: string, type: JoinType, side: number, key: unknown): Logical[] {
  const keyBy: Logical = { kind: "keyBy", fn: captureKey(name, key) };
  if (type !== "full") return [keyBy];
  // Other joins drop such keys from one side. Here both keep them, so they are made to differ.
  const tag = choice(make({ op: "hasNull" }, part(0)), constant(side), constant(null));
  return [keyBy, { kind: "map", fn: formula(array(tagged(part(0), tag), part(1))) }];
}
