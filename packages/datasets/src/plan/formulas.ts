// Functions of Heddle's own that are made for one plan, such as those that lay out a summary's values. They are
// programs from the start, so they are compiled and pruned like any other.
import { binary, constant, type Expression, get, make, variable } from "../compiler/program.js";
import { hasNull } from "../records/keys/nulls.js";
import type { Builtin, Callable } from "./operators.js";

export const formula = (body: Expression): Builtin => ({ builtin: "itself", body });

/** What these indexes lead to from the function's argument. */
export const part = (...path: number[]): Expression => path.map(String).reduce(get, variable(0));

export const array = (...elements: Expression[]): Expression => make({ op: "array" }, ...elements);

export const choice = (test: Expression, yes: Expression, no: Expression): Expression =>
  make({ op: "if" }, test, yes, no);

/** A key with more elements after it. `undefined` stays as it is, for the shuffle to refuse. */
export const tagged = (key: Expression, ...tags: Expression[]): Expression =>
  choice(binary("===", key, constant(undefined)), key, array(key, ...tags));

function codeOf(expression: Expression): string {
  const args = expression.args.map(codeOf);
  switch (expression.op) {
    case "variable":
      return "record";
    case "constant":
      return String(JSON.stringify(expression.value));
    case "get":
      return `${args[0]}[${args[1]}]`;
    case "array":
      return `[${args}]`;
    case "if":
      return `(${args[0]} ? ${args[1]} : ${args[2]})`;
    case "binary":
      return `(${args[0]} ${expression.operator} ${args[1]})`;
    case "hasNull":
      return `hasNull(${args})`;
    default:
      throw new Error(`A formula cannot use ${expression.op}.`);
  }
}

/** A formula as it runs on real records. */
export const functionOf = (body: Expression): Callable =>
  new Function("hasNull", `return (record) => ${codeOf(body)};`)(hasNull);
