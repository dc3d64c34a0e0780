// Checks of what users pass, where a mistake would otherwise give a wrong result in silence.
import { isAsyncFunction } from "node:util/types";
import { bytesOf, gate, HeddleError, unitAdvice } from "@heddle/base";
import { excerpt } from "../records/keys/key-writer.js";

const invalid = (message: string) => new HeddleError("INVALID_ARGUMENT", message);

export const checks = gate(invalid);

export const requireKnownOptions = (name: string, options: unknown, known: readonly string[]): void =>
  checks.call(name, [options], [Object.fromEntries(known.map((option) => [option, "any"]))]);

/** A number of bytes, or a string with a unit, such as `"64Mi"`. */
export type Size = number | string;

export function requireSize(name: string, size: Size, least: Size = 1): number {
  const bytes = typeof size === "string" ? Math.floor(bytesOf(size)) : size;
  if (Number.isSafeInteger(bytes) && bytes >= bytesOf(least)) return bytes;
  throw invalid(`${name} must be a size of at least ${least}, not ${excerpt(size)}. ${unitAdvice(size, "bytes")}`);
}

/** A count of partitions, which some operators take bare or as a shuffle's options. */
export function partitionsIn<Count extends number | undefined>(
  name: string,
  given: Count | { readonly partitions?: Count },
) {
  if (typeof given !== "object") return given;
  requireKnownOptions(name, given, ["partitions"]);
  return given.partitions as Count;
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
