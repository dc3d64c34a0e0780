// What a function has been read into: a small tree of plain data, with its helpers inlined.

type Operation =
  | { readonly op: "constant"; readonly value: unknown }
  | { readonly op: "regexp"; readonly source: string; readonly flags: string }
  /** One of the program's `captured` objects. */
  | { readonly op: "captured"; readonly index: number }
  /** `let` takes a value and then a body. */
  | { readonly op: "variable" | "let" | "assign"; readonly id: number }
  | { readonly op: "unary" | "binary" | "logical"; readonly operator: string }
  /** A value without a name is spread. */
  | { readonly op: "object"; readonly names: readonly (string | undefined)[] }
  /** The rest of a destructured object. */
  | { readonly op: "without"; readonly names: readonly string[] }
  /** Of an entry in the table of built-ins. A method's name starts with a dot, and its receiver comes first. */
  | { readonly op: "call"; readonly name: string }
  | { readonly op: "lambda"; readonly parameters: readonly number[] }
  /** `iterate` gives a value that is to be destructured as an array. `apply` calls a lambda. */
  | { readonly op: "get" | "set" | "if" | "sequence" | "array" | "spread" | "template" | "iterate" | "apply" }
  /** Whether a key is null, or has a null among its elements or fields. */
  | { readonly op: "hasNull" }
  /** Code that was not read, with all that it is given. A `throw` is left to the function as written. */
  | { readonly op: "opaque" | "throw" };

export type Expression = Operation & { readonly args: readonly Expression[] };

/** Why a function is run as written. */
export interface Obstacle {
  readonly reason: string;
  /** FILE:LINE:COLUMN in the user's source. */
  readonly position?: string;
}

export interface Program {
  /** Its parameters are the variables 0 and 1. */
  readonly body: Expression;
  /** For each object that it uses, the names that lead there from the function: of variables, and of properties. */
  readonly captured: readonly (readonly string[])[];
  /** Whether it assigns to a property. */
  readonly mutates: boolean;
  /** Without one, it has no effects and depends on nothing but its arguments and what it captured. */
  readonly obstacle?: Obstacle;
}

/** A program with the objects that it captured. */
export interface Bound {
  readonly program: Program;
  readonly captured: readonly unknown[];
  /** For a profile: where its function is in the user's source. */
  readonly position?: string;
}

/** `thenBy` takes a pair, and gives `[[key, fn(value)], value]`. */
export type StepWithFunction = "map" | "filter" | "flatMap" | "keyBy" | "thenBy" | "mapValues" | "flatMapValues";

/** An operator that works record by record. `pairs` only checks that records are; it, `keys` and `values` have no function. */
export interface BoundStep {
  readonly kind: StepWithFunction | "keys" | "values" | "pairs";
  readonly fn?: Bound;
}

/** Whether a step may give more or fewer records than it takes. */
export const changesCount = ({ kind }: { readonly kind: string }): boolean =>
  kind === "filter" || kind === "foreach" || kind.startsWith("flatMap");

export const make = (operation: Operation, ...args: Expression[]): Expression => ({ ...operation, args });
export const constant = (value: unknown): Expression => make({ op: "constant", value });
export const variable = (id: number): Expression => make({ op: "variable", id });
export const get = (object: Expression, key: string): Expression => make({ op: "get" }, object, constant(key));
export const binary = (operator: string, a: Expression, b: Expression) => make({ op: "binary", operator }, a, b);

const operators = new Map<string, (...operands: unknown[]) => unknown>();

/** What JavaScript makes of an operator and its one or two operands. */
export function operate(operator: string, operands: readonly unknown[]): unknown {
  const text = operands.length === 1 ? `${operator} a` : `a ${operator} b`;
  if (!operators.has(text)) operators.set(text, new Function("a", "b", `return ${text}`) as () => unknown);
  return operators.get(text)?.(...operands);
}
