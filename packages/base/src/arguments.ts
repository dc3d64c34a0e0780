// Checks of what users pass, where a mistake would otherwise give a wrong result in silence.
import { inspect } from "node:util";
import { gate } from "./calls.js";
import { HeddleError } from "./error.js";
import { bytesOf, unitAdvice } from "./sizes.js";

/** A short form of any value, for a message. */
export const excerpt = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 4, maxStringLength: 60, breakLength: Infinity }).slice(0, 200);

export const invalid = (message: string, options?: ErrorOptions) =>
  new HeddleError("INVALID_ARGUMENT", message, options);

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

export function requireOneOf(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw invalid(`${name} must be one of ${choices.join(", ")}, not ${excerpt(value)}.`);
}

/** Whether `await` would wait for it, as for a promise or a query builder. */
export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  (typeof value === "object" || typeof value === "function") &&
  typeof (value as Partial<PromiseLike<unknown>> | null)?.then === "function";
