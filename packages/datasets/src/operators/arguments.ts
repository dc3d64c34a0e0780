// Habits from Spark and from arrays that would otherwise give a wrong result in silence, as `heddle run` checks no types.
import { isAsyncFunction } from "node:util/types";
import { DatasetError } from "../error.js";
import { excerpt } from "../keys/key-writer.js";

const invalid = (message: string) => new DatasetError("INVALID_ARGUMENT", message);

export function optionsOf<Options extends object>(name: string, options: Options | undefined): Partial<Options> {
  if (options === undefined || typeof options === "object") return options ?? {};
  const example = typeof options === "boolean" ? `{ ascending: ${options} }` : "{ partitions: 8 }";
  throw invalid(`The last argument of ${name}() is an object such as ${example}, not ${excerpt(options)}.`);
}

export function requireKnownOptions(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null)
    throw invalid(`The last argument of ${name}() is an object such as { ${known[0]}: … }, not ${excerpt(options)}.`);
  const [unknown] = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key)) ?? [];
  if (unknown !== undefined)
    throw invalid(`${name}() has no option ${excerpt(unknown)}. It takes ${known.join(", ")}.`);
}

export function requireOneOf(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw invalid(`${name} must be one of ${choices.join(", ")}, not ${excerpt(value)}.`);
}

export function requireFunction(name: string, fn: unknown): (...values: unknown[]) => unknown {
  if (typeof fn === "function") return fn as (...values: unknown[]) => unknown;
  throw invalid(`${name}() needs a function, not ${excerpt(fn)}.`);
}

export function requireKeyFunction(name: string, key: unknown): unknown {
  // A native function such as parseInt has further parameters that are optional.
  if (typeof key !== "function" || key.length < 2 || String(key).includes("[native code]")) return key;
  throw invalid(`${name}() takes a function from one record to its key, not one that compares two records.`);
}

export function requireSynchronous<Fn>(name: string, fn: Fn): Fn {
  if (!isAsyncFunction(fn)) return fn;
  throw invalid(`The function given to ${name}() cannot be async. Do the waiting in a map() before it.`);
}
