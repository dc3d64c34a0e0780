// Functions laid open, for a compiler: on the driver their syntax and variables, and on executors the variables again.
import type { AnyNode } from "acorn";
import type { Binding, Description } from "../objects/description.js";
import { sourcePosition } from "../stacks.js";
import { placeIn } from "./names.js";

export interface FunctionView {
  /** A function expression, an arrow, or the property that holds a method. */
  readonly syntax: AnyNode;
  /** All that it takes from outside, but for the language's globals. */
  readonly variables: ReadonlyMap<string, { readonly value: unknown; readonly isAssigned: boolean }>;
  /** FILE:LINE:COLUMN in the user's source. */
  positionOf(node: AnyNode): string;
}

export function viewOf(description: Description, bindings: readonly Binding[]): FunctionView {
  const { analysis, script } = description;
  return {
    syntax: analysis.root,
    variables: new Map(bindings.map(({ name, value, cell }) => [name, { value, isAssigned: cell !== undefined }])),
    positionOf({ start }) {
      const { line, column } = placeIn(description, start);
      return sourcePosition(script, line, column);
    },
  };
}

/** The variables of each function that this process has restored. */
export const restoredVariables = new WeakMap<object, ReadonlyMap<string, unknown>>();
