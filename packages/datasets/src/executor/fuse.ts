import { excerpt, HeddleError } from "@heddle/base";
import type { Columns } from "@heddle/storage/internal";
import { generate } from "../compiler/generated.js";
import { changesCount } from "../compiler/program.js";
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

type Kinds = readonly { readonly kind: Step["kind"] }[];

/** Hears that the step `at`, or after the last the sink, threw when given `record`. Returns what to throw. */
type StepFailed = (thrown: unknown, at: number, record: unknown, row: number, isValue: boolean) => unknown;

/** One run of a loop over a batch, and what it counts. */
export class Pass {
  /** How many records the sink had been given at the last pause. */
  given = 0;
  /** For each record that has been begun, one more than the sink had been given by then, if a trace needs to know. */
  readonly starts: Uint32Array | undefined;

  /** `counts` is added to for each step that changes the number of records. */
  constructor(
    steps: Kinds,
    tracedLength = 0,
    readonly counts: Float64Array = new Float64Array(steps.length),
    readonly failed: StepFailed = (thrown) => thrown,
  ) {
    this.starts = tracedLength > 0 && steps.some(changesCount) ? new Uint32Array(tracedLength) : undefined;
  }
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
  pass: Pass,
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
  return `if (!Array.isArray(${whole}) || ${whole}.length !== 2) ${guarded(at, whole, false, `notPair(${whole});`)}const key${at} = ${whole}[0], value${at} = ${whole}[1];\n${body(`key${at}`, `value${at}`)}`;
}

/** V8 compiles nothing for a handler that has never run, so these cost nothing until one does. */
const guarded = (at: number, record: string, isValue: boolean, code: string) =>
  `try { ${code} } catch (thrown) { throw pass.failed(thrown, ${at}, ${record}, i, ${isValue}); }\n`;

/** What the step `at` is given: a record, or the value of a pair. */
type Argument = readonly [at: number, code: string, isValue: boolean];

// `isThenable`, written out so that each step's lookup of `then` sees the shapes of that step alone.
function call(...[at, argument, isValue]: Argument): string {
  const result = `result${at}`;
  const code = `${result} = f${at}(${argument});
if ((typeof ${result} === "object" || typeof ${result} === "function") && typeof ${result}?.then === "function")
  ${result} = yield ${result};`;
  return `let ${result};\n${guarded(at, argument, isValue, code)}`;
}

function expand(step: Step["kind"], given: Argument, body: string): string {
  const [at] = given;
  const [items, rest] = [`items${at}`, `rest${at}`];
  const more = `${items} = ${rest}.next(); if (${items} instanceof Promise) ${items} = yield ${items};`;
  return `${call(...given)}let ${items} = result${at}, ${rest} = undefined;
if (!Array.isArray(${items})) ${guarded(...given, `${rest} = open[${at}] = new Expansion(${items}, "${step}");`)}do {
  if (${rest} !== undefined) ${guarded(...given, more)}
  for (let i${at} = 0; i${at} < ${items}.length; i${at}++) {
    count${at}++;
    const item${at} = ${items}[i${at}];\n${body}
  }
} while (${rest} !== undefined && ${items}.length > 0);`;
}

const countersOf = (steps: readonly Step["kind"][]) => steps.flatMap((kind, at) => (changesCount({ kind }) ? at : []));

/** A loop counts in variables of its own, which it hands over before anybody could look. */
const tell = (steps: readonly Step["kind"][]) =>
  `pass.given = given;${countersOf(steps)
    .map((at) => `counts[${at}] += count${at}; count${at} = 0;`)
    .join("")}`;

function emit(steps: readonly Step["kind"][], at: number, current: Current, takesPairs: boolean): string {
  const next = (record: Current) => emit(steps, at + 1, record, takesPairs);
  const [result, item] = [`result${at}`, `item${at}`];
  const onWhole = (rest: (whole: string) => string) =>
    withWhole(current, at, (whole) => call(at, whole, false) + rest(whole));
  const onValue = (rest: (key: string, value: string) => string) =>
    withParts(current, at, (key, value) => call(at, value, true) + rest(key, value));
  const step = steps[at];
  switch (step) {
    case "map":
      return onWhole(() => next({ whole: result }));
    case "filter":
      return onWhole((whole) => `if (${result}) {\ncount${at}++;\n${next({ whole })}\n}`);
    case "flatMap":
      return withWhole(current, at, (whole) => expand(step, [at, whole, false], next({ whole: item })));
    case "keyBy":
      return onWhole((whole) => next({ key: result, value: whole }));
    case "thenBy":
      return onValue((key, value) => `const both${at} = [${key}, ${result}];\n${next({ key: `both${at}`, value })}`);
    case "mapValues":
      return onValue((key) => next({ key, value: result }));
    case "flatMapValues":
      return withParts(current, at, (key, value) => expand(step, [at, value, true], next({ key, value: item })));
    case "keys":
      return withParts(current, at, (key) => next({ whole: key }));
    case "values":
      return withParts(current, at, (_, value) => next({ whole: value }));
    case "foreach":
      // Nothing reaches the sink, so nothing else would make the loop pause.
      return `task.hasEffects = true;\n${onWhole(() => "if (++calls % 256 === 0) yield;")}`;
    default:
      return takesPairs
        ? withParts(
            current,
            at,
            (key, value) =>
              `given++;\n${guarded(at, `[${key}, ${value}]`, false, `if (sink.add(${value}, ${key})) { ${tell(steps)} yield; }`)}`,
          )
        : withWhole(current, at, (whole) => `given++;\nif (sink.add(${whole})) { ${tell(steps)} yield; }`);
  }
}

let compiled = 0;

/**
 * Compiles steps into one loop with call sites of its own, so that V8 can inline each of the user's functions.
 * A profile charges the call of each to its place in `positions`.
 */
export function fuse(
  steps: readonly { kind: Step["kind"]; fn?: unknown }[],
  takesPairs: boolean,
  positions: readonly (string | undefined)[] = [],
): FusedLoop {
  const kinds = steps.map(({ kind }) => kind);
  // V8 shares what it has learnt between functions of the same text, so the name is made to differ.
  const source = `"use strict";
${steps.map((_, at) => `const f${at} = steps[${at}].fn;`).join("\n")}
return function* fusedLoop${++compiled}(batch, sink, open, task, pass) {
  const { counts, starts } = pass;
  let calls = 0, given = 0${countersOf(kinds)
    .map((at) => `, count${at} = 0`)
    .join("")};
  try {
    for (let i = 0; i < batch.length; i++) {
      const record = batch[i];
      ${steps.some(changesCount) ? "if (starts !== undefined) starts[i] = given + 1;" : ""}
      ${emit(kinds, 0, { whole: "record" }, takesPairs)}
    }
  } finally { ${tell(kinds)} }
};`;
  const positionOf = (line: string) => positions[Number(/ = f(\d+)\(/.exec(line)?.[1])];
  return generate(
    source,
    { steps, Expansion, notPair },
    positions.length > 0 ? source.split("\n").map(positionOf) : [],
  );
}
