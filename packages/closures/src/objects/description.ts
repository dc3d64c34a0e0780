import { types } from "node:util";
import { Refusal } from "../errors.js";
import { isHeddle, packageOf } from "../paths.js";
import { type Internals, inspectStrictly, type Script, scopeOf, textOf } from "../reflection/inspector.js";
import { type AnyFunction, sourceOf } from "../reflection/source.js";
import { type Analysis, analyse } from "../syntax/analysis.js";

/** A function that travels by value, as it is at this moment. */
export interface Description {
  readonly fn: AnyFunction;
  readonly analysis: Analysis;
  readonly internals: Internals;
  readonly script: Script;
  readonly fromPackage: boolean;
  /** A class, or a function that may serve as one. */
  readonly isClass: boolean;
}

export function describe(fn: AnyFunction, internals: Internals, script: Script): Description {
  const source = sourceOf(fn);
  const partial = { fn, internals, script, analysis: analyse(source) };
  const analysis = hasOuterName(partial) ? analyse(source, true) : partial.analysis;
  const constructs = analysis.form === "function" && !types.isGeneratorFunction(fn) && "prototype" in fn;
  const hasMethods = constructs && Reflect.ownKeys(Object(fn.prototype)).some((key) => key !== "constructor");
  const isClass =
    analysis.form === "class" || hasMethods || (constructs && analysis.usesOwnThis && /^\p{Lu}/u.test(fn.name));
  const owner = packageOf(script.url);
  return { ...partial, analysis, isClass, fromPackage: owner !== undefined && !isHeddle(owner.name) };
}

export function readVariable({ fn, internals }: Pick<Description, "fn" | "internals">, name: string): unknown {
  try {
    const value = scopeOf(internals, name)?.object[name];
    return value === undefined ? scopeOf(inspectStrictly(fn), name)?.object[name] : value;
  } catch {
    throw new Refusal(
      "it is not initialised yet, and a function takes the values of its variables when it is handed over",
      "Move its declaration above this call.",
      "UNINITIALISED_VARIABLE",
    );
  }
}

/**
 * In `function fib` the name is an outer variable, which `fib = memoize(fib)` changes; in a function expression it is
 * not. Only the text before the function tells the two apart, and it is read only when they would differ.
 */
function hasOuterName({
  fn,
  analysis: { self },
  internals,
  script,
}: Omit<Description, "isClass" | "fromPackage">): boolean {
  if (!self || !internals.location || !scopeOf(internals, self.name)) return false;
  if (self.assigned) return true;
  if (Object.getOwnPropertyDescriptor(scopeOf(internals, self.name)?.object, self.name)?.value === fn) return false;
  const text = textOf(script);
  const start = text.indexOf(sourceOf(fn));
  return !/([(,=:?&|![]|=>|\breturn)(\s|\/\*[^*]*\*\/)*$/.test(text.slice(Math.max(0, start - 200), start));
}

// Only comments may come first, or the wrapper that tsx puts around CommonJS.
const PROLOGUE = /^(\s|#!.*\n|\/\/.*\n|\/\*([^*]|\*(?!\/))*\*\/|__filename="[^"]*";|\(\(\)=>\{)*?["']use strict["']/;

export function isStrict({ fn, script }: Description): boolean {
  return script.isModule || (!Object.hasOwn(fn, "caller") && PROLOGUE.test(textOf(script).slice(0, 20_000)));
}

/** One function's hold on one outer variable. */
export interface Binding {
  readonly owner: Description;
  readonly name: string;
  readonly value: unknown;
  readonly assigned: boolean;
  cell?: number;
}
