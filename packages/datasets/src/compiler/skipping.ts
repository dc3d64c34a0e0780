// Runs steps on the bounds of some rows, to find whether every one of them would be filtered out, and none would throw.
import type { Bounds, Need, Scan } from "@heddle/storage/internal";
import { BUILT_INS } from "./built-ins.js";
import { isPrimitive } from "./captures.js";
import { invoke } from "./evaluate.js";
import { type Bound, type BoundStep, type Expression, operate } from "./program.js";

const MAX_PATHS = 256;

type Ordered = number | bigint | string;

/** Any value of one kind within bounds, but not NaN. Without a kind, it is a value of which nothing is known. */
class Range {
  constructor(
    readonly kind?: string,
    readonly min?: Ordered,
    readonly max?: Ordered,
  ) {}
}

/** An object or an array that holds values such as these. Every other value stands for itself. */
class Holder {
  constructor(
    readonly fieldOf: (name: string) => unknown,
    readonly has: (name: string) => boolean,
    readonly length?: number,
  ) {}
}

const isReal = (value: unknown) => !(value instanceof Range || value instanceof Holder);
const tuple = (values: readonly unknown[]) =>
  new Holder(
    (name) => (name === "length" ? values.length : values[Number(name)]),
    () => false,
    values.length,
  );

/** Ends the search: the rows might matter, if only by throwing. */
function giveUp(): never {
  throw new Error("Nothing can be said.");
}

function rangeOf(value: unknown): Range {
  if (value instanceof Range) return value.kind ? value : giveUp();
  if (value instanceof Date) return new Range("date", value.getTime(), value.getTime());
  return isPrimitive(value) ? new Range(typeof value, value as Ordered, value as Ordered) : giveUp();
}

/** One way in which a row could go. `decide` picks among the outcomes of whatever the bounds leave open. */
class Path {
  constructor(readonly decide: <T>(...outcomes: T[]) => T) {}

  row(boundsOf: (column: string) => Bounds): Holder {
    const values = new Map<string, unknown>();
    const valueIn = ({ kind, min, max, mayBeNull, mayBeNaN }: Bounds) => {
      if (kind === "null" || kind === "undefined") return kind === "null" ? null : undefined;
      // A zero may be either of the two, and a date may have digits beyond its milliseconds.
      const isOne =
        min !== undefined &&
        min === max &&
        (kind === "string" || kind === "bigint" || (kind === "number" && min !== 0));
      const some =
        kind === "boolean"
          ? [false, true]
          : [
              isOne
                ? kind === "bigint"
                  ? BigInt(min)
                  : min
                : new Range(kind === "other" ? undefined : kind, min, max),
            ];
      return this.decide<unknown>(...some, ...(mayBeNull ? [null] : []), ...(mayBeNaN ? [Number.NaN] : []));
    };
    const fieldOf = (name: string) => (values.has(name) ? values : values.set(name, valueIn(boundsOf(name)))).get(name);
    return new Holder(fieldOf, (name) => boundsOf(name).kind !== "undefined");
  }

  truth(value: unknown): boolean {
    return value instanceof Range ? value.kind === "date" || this.decide(false, true) : Boolean(value);
  }

  #any(kind: string | undefined): unknown {
    if (kind === "boolean") return this.decide(false, true);
    return kind === "number" ? this.decide<unknown>(new Range(kind), Number.NaN) : new Range(kind);
  }

  #equal(a: unknown, b: unknown): boolean {
    if (isReal(a)) return isReal(b) ? a === b : this.#equal(b, a);
    if (!(a instanceof Range) || !a.kind || !(isPrimitive(b) || (b instanceof Range && b.kind)))
      return this.decide(false, true);
    const other = rangeOf(b);
    return a.kind === other.kind && !(a.max! < other.min!) && !(a.min! > other.max!) && this.decide(false, true);
  }

  #binary(operator: string, a: unknown, b: unknown): unknown {
    if (isReal(a) && isReal(b)) return operate(operator, [a, b]);
    const isLoose = operator === "==" || operator === "!=";
    if (operator === "===" || operator === "!==" || (isLoose && (b === null || b === undefined)))
      return this.#equal(a, b) === operator.startsWith("=");
    const [x, y] = [rangeOf(a), rangeOf(b)];
    const [strings, bigints] = ["string", "bigint"].map((kind) => Number(x.kind === kind) + Number(y.kind === kind));
    if (isLoose) return this.decide(false, true);
    if (/^[<>]=?$/.test(operator)) {
      if (strings === 1) return this.decide(false, true);
      const [best, worst] = operator.startsWith("<")
        ? [
            [x.min, y.max],
            [x.max, y.min],
          ]
        : [
            [x.max, y.min],
            [x.min, y.max],
          ];
      if (!best.includes(undefined) && !operate(operator, best)) return false;
      return (!worst.includes(undefined) && operate(operator, worst)) || this.decide(false, true);
    }
    if (operator === "+" && (strings! > 0 || x.kind === "date" || y.kind === "date")) return new Range("string");
    return bigints === 0 ? this.#any("number") : giveUp();
  }

  #call(name: string, args: readonly unknown[]): unknown {
    if (args.every(isReal)) return invoke(name, args);
    const { on, gives } = BUILT_INS.get(name)!;
    const [first, second] = args;
    if (
      args.length === 2 &&
      (name === ".has" ? first instanceof Set || first instanceof Map : name === ".includes" && Array.isArray(first))
    ) {
      const members = [...(first instanceof Map ? first.keys() : (first as Iterable<unknown>))];
      const [{ kind, min, max }] = [rangeOf(second)];
      return (
        members.some(
          (member) => typeof member === kind && !((member as Ordered) < min!) && !((member as Ordered) > max!),
        ) && this.decide(false, true)
      );
    }
    const { kind = "", min, max } = rangeOf(first);
    if (!on || !args.every((arg) => on.kinds.includes(rangeOf(arg).kind ?? "")))
      return name === "Number" && kind === "string" ? this.#any(gives) : giveUp();
    if (
      name === ".startsWith" &&
      typeof second === "string" &&
      args.length === 2 &&
      (max! < second || (typeof min === "string" && min.slice(0, second.length) > second))
    )
      return false;
    if (!on.rising || min === undefined || max === undefined) return this.#any(gives ?? "number");
    const [low, high] = [min, max].map(
      (bound) => invoke(name, [kind === "date" ? new Date(Number(bound)) : bound]) as number,
    );
    return new Range("number", low, high);
  }

  run({ program, captured }: Bound, argument: unknown): unknown {
    const variables = new Map<number, unknown>([[0, argument]]);
    const of = (expression: Expression): unknown => {
      const [first, second, third] = expression.args as [Expression, Expression, Expression];
      switch (expression.op) {
        case "constant":
          return expression.value;
        case "captured":
          return captured[expression.index];
        case "variable":
          return variables.get(expression.id);
        case "let":
          variables.set(expression.id, of(first));
          return of(second);
        case "sequence":
          return expression.args.map(of).at(-1);
        case "if":
          return of(this.truth(of(first)) ? second : third);
        case "logical": {
          const left = of(first);
          const goesOn =
            expression.operator === "??"
              ? this.#equal(left ?? null, null)
              : this.truth(left) === (expression.operator === "&&");
          return goesOn ? of(second) : left;
        }
        case "unary": {
          const value = of(first);
          if (expression.operator === "!") return !this.truth(value);
          if (isReal(value)) return operate(expression.operator, [value]);
          return expression.operator === "+" && rangeOf(value).kind !== "bigint"
            ? this.#call("Number", [value])
            : giveUp();
        }
        case "binary":
          return this.#binary(expression.operator, of(first), of(second));
        case "call":
          return this.#call(expression.name, expression.args.map(of));
        case "template": {
          const parts = expression.args.map(of);
          return parts.every(isReal)
            ? parts.map((part) => `${part}`).join("")
            : parts.map(rangeOf) && new Range("string");
        }
        case "get": {
          const [holder, key] = [of(first), of(second)];
          if (!isPrimitive(key) || String(key) in Object.prototype) return giveUp();
          if (holder instanceof Holder) return holder.fieldOf(String(key));
          if (holder instanceof Range)
            return holder.kind === "string" && key === "length" ? new Range("number") : giveUp();
          return (holder as never)[String(key)];
        }
        case "iterate": {
          const value = of(first);
          return (value instanceof Holder && value.length !== undefined) || Array.isArray(value) ? value : giveUp();
        }
        case "array": {
          const values = expression.args.map(of);
          return values.every(isReal) ? values : tuple(values);
        }
        case "object": {
          const parts = expression.args.map(of).map((value, at) => {
            const name = expression.names[at];
            if (name !== undefined)
              return new Holder(
                () => value,
                (each) => each === name,
              );
            return value instanceof Holder && value.length === undefined ? value : giveUp();
          });
          return new Holder(
            (name) => parts.findLast((part) => part.has(name))?.fieldOf(name),
            (name) => parts.some((part) => part.has(name)),
          );
        }
        default:
          return giveUp();
      }
    };
    return of(program.body);
  }

  isDropped(steps: readonly BoundStep[], row: unknown): boolean {
    let record = row;
    for (const { kind, fn } of steps) {
      if (!fn || !["map", "filter", "keyBy"].includes(kind)) break;
      const result = this.run(fn, record);
      if (kind === "filter" && !this.truth(result)) return true;
      if (kind !== "filter") record = kind === "map" ? result : tuple([result, record]);
    }
    return false;
  }
}

/** False if the steps would drop every row within the bounds. With a `file`, each row comes paired with that. */
function mayMatter(steps: readonly BoundStep[], boundsOf: (column: string) => Bounds, file?: string): boolean {
  // Each path is run from the start, with the decisions that lead to it.
  const pending: number[][] = [[]];
  try {
    for (let paths = 0, decisions = pending.pop(); decisions; decisions = pending.pop()) {
      const [taken, given] = [[] as number[], decisions];
      const path = new Path((...outcomes) => {
        if (taken.length >= given.length)
          for (let other = 1; other < outcomes.length; other++) pending.push([...taken, other]);
        taken.push(given[taken.length] ?? 0);
        return outcomes[taken.at(-1)!]!;
      });
      const row = path.row(boundsOf);
      if (++paths > MAX_PATHS || !path.isDropped(steps, file === undefined ? row : tuple([file, row]))) return true;
    }
    return false;
  } catch {
    return true;
  }
}

/** What to ask of a format whose records go through these steps. */
export const scanOf = (steps: readonly BoundStep[], need: Need): Scan =>
  steps.some(({ kind }) => kind === "filter")
    ? { need, mayMatter: (boundsOf, file) => mayMatter(steps, boundsOf, file) }
    : { need };
