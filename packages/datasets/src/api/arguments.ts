// Takes what users pass, with checks where a mistake would otherwise give a wrong result in silence.

import { isAsyncFunction } from "node:util/types";
import { excerpt, HeddleError, invalid, requireKnownOptions } from "@heddle/base";
import { capture } from "@heddle/closures";
import { read } from "../compiler/read.js";
import type { Callable, Code } from "../plan/operators.js";

/** A count of partitions, which some operators take bare or as a shuffle's options. */
export function partitionsIn<Count extends number | undefined>(
  name: string,
  given: Count | { readonly partitions?: Count },
) {
  if (typeof given !== "object") return given;
  requireKnownOptions(name, given, ["partitions"]);
  return given.partitions as Count;
}

/** Captures a function as it is now: the dataset means what the function meant at the line that made it. */
export function captureFunction(name: string, fn: unknown): Code<Callable> {
  if (typeof fn !== "function") throw invalid(`${name}() needs a function, not ${excerpt(fn)}.`);
  const captured = capture(fn, { label: `the function given to ${name}()` });
  return Object.assign(captured, { bound: read(captured, fn) });
}

export const captureValue = <T>(name: string, value: T): Code<T> =>
  capture(value, { label: `the value given to ${name}()` });

export const captureCombining = (name: string, fn: unknown) => captureFunction(name, requireSynchronous(name, fn));

export function captureKey(name: string, key: unknown): Code<Callable> {
  // A native function such as parseInt has further parameters that are optional.
  if (typeof key !== "function" || key.length < 2 || String(key).includes("[native code]"))
    return captureFunction(name, key);
  throw invalid(`${name}() takes a function from one record to its key, not one that compares two records.`);
}

export function requireSynchronous<Fn>(name: string, fn: Fn): Fn {
  if (!isAsyncFunction(fn)) return fn;
  throw invalid(`The function given to ${name}() cannot be async. Do the waiting in a map() before it.`);
}

/** Refuses a Standard Schema that cannot travel, with the way round. */
export function requireSendable(schema: unknown): void {
  const vendor: unknown = Object(schema)["~standard"]?.vendor;
  if (vendor === undefined) return;
  const refusal = (cause?: unknown) =>
    new HeddleError(
      "CANNOT_SEND",
      `This ${vendor} schema cannot be sent to executors. Pass a function that builds it there, as in ` +
        `parse: () => ${vendor === "arktype" ? 'type({ id: "number" })' : "buildSchema()"}.`,
      { cause },
    );
  // Its compiled checks refer to a registry that belongs to this process.
  if (vendor === "arktype") throw refusal();
  try {
    capture(schema, { label: "the schema given as parse" });
  } catch (cause) {
    throw refusal(cause);
  }
}
