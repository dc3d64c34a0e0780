import { Script } from "node:vm";
import { classHooks } from "../reflection/class-hooks.js";
import { withoutBreaks } from "../reflection/inspector.js";
import type { AnyFunction } from "../reflection/source.js";
import { disguiseOf } from "../stacks.js";
import { CLASS_HOOKS } from "../syntax/names.js";
import type { FunctionCode } from "./payload.js";

export interface Compiled {
  readonly fn: AnyFunction;
  /** Gives the function's variables their values. Only a class takes them more than once. */
  bind(values: readonly unknown[]): void;
}

let compilations = 0;

function shipped({ text, filename, line, column }: FunctionCode, before: string, after: string): Script {
  return new Script(`${before}\n${" ".repeat(Math.max(0, column))}${text}${after}`, { filename, lineOffset: line - 1 });
}

/** It has the URL of the user's script and covers no other lines of it, so just the function's breakpoints apply to it. */
function inPlace({ text, filename, line, column }: FunctionCode, before: string, after: string): Script {
  const start = { line, column: column - before.length };
  const { url = filename, comment = "" } = disguiseOf(filename, start, text.split("\n").length) ?? {};
  return new Script(`${before}${text}${after}${comment}`, {
    filename: url,
    lineOffset: line,
    columnOffset: start.column,
  });
}

/**
 * A generator hands out the function first and initialises its variables afterwards. So functions can refer to each
 * other and still have const bindings, which V8 folds into optimised code.
 */
export function compile(code: FunctionCode, parts: readonly unknown[], isDebugged: boolean): Compiled {
  const names = `[${code.variables.map(({ name }) => name).join()}]`;
  const head = `(function*(${[CLASS_HOOKS, ...code.parts].join()}){${code.strict ? '"use strict";' : ""}`;
  const before = `${head}${code.isClass ? "let" : "const"} ${names}=yield(`;
  // V8 would share code, and what it learnt about values, between scripts of the same text.
  const after = `)${code.isClass ? `;for(;;)${names}=yield` : ""}})//${compilations++}`;
  const script = (isDebugged ? inPlace : shipped)(code, before, after);
  const unseen = <T>(work: () => T) => (isDebugged ? withoutBreaks(work) : work());
  const scope: Generator<object, void, readonly unknown[]> = unseen(() =>
    script.runInThisContext()(classHooks, ...parts),
  );
  const made = Object(unseen(() => scope.next()).value);
  const member = code.isMethod ? Object.values(Object.getOwnPropertyDescriptors(made))[0] : { value: made };
  return { fn: member?.value ?? member?.get ?? member?.set, bind: (values) => void unseen(() => scope.next(values)) };
}
