import { Script } from "node:vm";
import { classHooks } from "../reflection/class-hooks.js";
import type { AnyFunction } from "../reflection/source.js";
import { CLASS_HOOKS } from "../syntax/names.js";
import type { FunctionCode } from "./payload.js";

export interface Compiled {
  readonly fn: AnyFunction;
  /** Gives the function's variables their values. Only a class takes them more than once. */
  bind(values: readonly unknown[]): void;
}

let compilations = 0;

/**
 * A generator hands out the function first and initialises its variables afterwards. So functions can refer to each
 * other and still have const bindings, which V8 folds into optimised code.
 */
export function compile(code: FunctionCode, parts: readonly unknown[]): Compiled {
  const names = `[${code.variables.map(({ name }) => name).join()}]`;
  const head = `(function*(${[CLASS_HOOKS, ...code.parts].join()}){${code.strict ? '"use strict";' : ""}`;
  const indented = `\n${" ".repeat(Math.max(0, code.column))}${code.text}`;
  const body = code.isClass
    ? `let ${names}=yield(${indented});for(;;)${names}=yield`
    : `const ${names}=yield(${indented})`;
  // V8 would share code, and what it learnt about values, between scripts of the same text.
  const script = new Script(`${head}${body}})//${compilations++}`, {
    filename: code.filename,
    lineOffset: code.line - 1,
  });
  const scope: Generator<object, void, readonly unknown[]> = script.runInThisContext()(classHooks, ...parts);
  const made = Object(scope.next().value);
  const member = code.isMethod ? Object.values(Object.getOwnPropertyDescriptors(made))[0] : { value: made };
  return { fn: member?.value ?? member?.get ?? member?.set, bind: (values) => void scope.next(values) };
}
