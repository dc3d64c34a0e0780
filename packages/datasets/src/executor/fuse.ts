import { excerpt, HeddleError } from "@heddle/base";
import type { Columns } from "@heddle/storage/internal";
import type { Step } from "../plan/operators.js";
import { Expansion } from "./expansion.js";

/** Where a fused loop's records end up. */
export interface Sink {
  /** Whether records must be pairs, and are given as value and key. */
  readonly takesPairs: boolean;
  /** Returns true to make the loop pause. */
  add(value: unknown, key?: unknown): boolean;
  /** Returns false, having taken none, if it needs the records themselves. */
  addColumns?(columns: Columns): boolean;
  /** Takes a mark that is on its way to a `memo`. */
  pass?(mark: readonly never[]): void;
  /** It only makes copies of its records, and so cannot tell whether they share objects. */
  readonly copies?: boolean;
}

/**
 * Runs a batch through the steps. It yields undefined to pause, and yields a thenable that a function returned to be
 * resumed with its value. `open` holds, by step, the iterables being read, for the caller to close if it stops early.
 */
export type FusedLoop = (
  batch: readonly unknown[],
  sink: Sink,
  open: Expansion[],
  task: { hasEffects: boolean },
) => Generator<PromiseLike<unknown> | undefined, void, unknown>;

/** The variables that hold the record at some point of the loop. A pair that is never needed whole is never made. */
type Current = { readonly whole: string } | { readonly key: string; readonly value: string };

export function notPair(record: unknown): never {
  const message = `Expected a [key, value] pair, but found ${excerpt(record)}. Make pairs first, with map() or keyBy().`;
  throw new HeddleError("NOT_A_PAIR", message);
}

function withWhole(current: Current, at: number, body: (whole: string) => string): string {
  return "whole" in current
    ? body(current.whole)
    : `const pair${at} = [${current.key}, ${current.value}];\n${body(`pair${at}`)}`;
}

function withParts(current: Current, at: number, body: (key: string, value: string) => string): string {
  if ("key" in current) return body(current.key, current.value);
  const { whole } = current;
  return `if (!Array.isArray(${whole}) || ${whole}.length !== 2) notPair(${whole});
const key${at} = ${whole}[0], value${at} = ${whole}[1];\n${body(`key${at}`, `value${at}`)}`;
}

// `isThenable`, written out so that each step's lookup of `then` sees the shapes of that step alone.
const call = (at: number, argument: string) => `let result${at} = f${at}(${argument});
if ((typeof result${at} === "object" || typeof result${at} === "function") && typeof result${at}?.then === "function")
  result${at} = yield result${at};\n`;

const expand = (at: number, step: Step["kind"], body: string) => `let items${at} = result${at}, rest${at} = undefined;
if (!Array.isArray(items${at})) rest${at} = open[${at}] = new Expansion(items${at}, "${step}");
do {
  if (rest${at} !== undefined) {
    items${at} = rest${at}.next();
    if (items${at} instanceof Promise) items${at} = yield items${at};
  }
  for (let i${at} = 0; i${at} < items${at}.length; i${at}++) {
    const item${at} = items${at}[i${at}];\n${body}
  }
} while (rest${at} !== undefined && items${at}.length > 0);`;

function emit(steps: readonly Step["kind"][], at: number, current: Current, takesPairs: boolean): string {
  const next = (record: Current) => emit(steps, at + 1, record, takesPairs);
  const [result, item] = [`result${at}`, `item${at}`];
  const step = steps[at];
  switch (step) {
    case "map":
      return withWhole(current, at, (whole) => call(at, whole) + next({ whole: result }));
    case "filter":
      return withWhole(current, at, (whole) => `${call(at, whole)}if (${result}) {\n${next({ whole })}\n}`);
    case "flatMap":
      return withWhole(current, at, (whole) => call(at, whole) + expand(at, step, next({ whole: item })));
    case "keyBy":
      return withWhole(current, at, (whole) => call(at, whole) + next({ key: result, value: whole }));
    case "thenBy":
      return withParts(
        current,
        at,
        (key, value) =>
          `${call(at, value)}const both${at} = [${key}, ${result}];\n${next({ key: `both${at}`, value })}`,
      );
    case "mapValues":
      return withParts(current, at, (key, value) => call(at, value) + next({ key, value: result }));
    case "flatMapValues":
      return withParts(current, at, (key, value) => call(at, value) + expand(at, step, next({ key, value: item })));
    case "keys":
      return withParts(current, at, (key) => next({ whole: key }));
    case "values":
      return withParts(current, at, (_, value) => next({ whole: value }));
    case "foreach": {
      // Nothing reaches the sink, so nothing else would make the loop pause.
      const pause = "if (++calls % 256 === 0) yield;";
      return withWhole(current, at, (whole) => `task.hasEffects = true;\n${call(at, whole)}${pause}`);
    }
    default:
      return takesPairs
        ? withParts(current, at, (key, value) => `if (sink.add(${value}, ${key})) yield;`)
        : withWhole(current, at, (whole) => `if (sink.add(${whole})) yield;`);
  }
}

let compiled = 0;

/** Compiles steps into one loop with call sites of its own, so that V8 can inline each of the user's functions. */
export function fuse(steps: readonly { kind: Step["kind"]; fn?: unknown }[], takesPairs: boolean): FusedLoop {
  const kinds = steps.map(({ kind }) => kind);
  // V8 shares what it has learnt between functions of the same text, so the name is made to differ.
  const source = `"use strict";
${steps.map((_, at) => `const f${at} = steps[${at}].fn;`).join("\n")}
return function* fusedLoop${++compiled}(batch, sink, open, task) {
  let calls = 0;
  for (let i = 0; i < batch.length; i++) {
    const record = batch[i];
    ${emit(kinds, 0, { whole: "record" }, takesPairs)}
  }
};`;
  return new Function("steps", "Expansion", "notPair", source)(steps, Expansion, notPair);
}
