// Works forwards from the types of a function's arguments to that of its result.
import { nameOf, type Typing, typings } from "@heddle/storage/internal";
import { BUILT_INS } from "../../compiler/built-ins.js";
import type { Expression } from "../../compiler/program.js";
import { ELEMENTS } from "../../compiler/scope.js";
import { type Fn, isCode } from "../operators.js";
import { boundOf } from "../programs.js";
import { namesWrittenBy, type WrittenNames } from "./written-names.js";

const { doubted, elementOf, isNothing, listOf, MISSING, structOf, tupleOf, typed, UNTYPED, unite, uniteAll } = typings;

const [BOOLEAN, DOUBLE, STRING] = [typed("boolean"), typed("double"), typed("string")];
const GIVEN: Partial<Record<string, Typing>> = { boolean: BOOLEAN, number: DOUBLE, string: STRING };
const COMPARISONS = /^(?:[!=]==?|[<>]=?|!)$/;
const ARITHMETIC = /^(?:[-*/%]|\*\*)$/;
/** The methods of an array that give some of its elements, and those that give one. */
const PICKING = new Set([".filter", ".slice", ".toReversed"]);
const FINDING = new Set([".find", ".findLast", ".at"]);

export function fieldOf(typing: Typing, name: string): Typing {
  const isElement = name === ELEMENTS || /^\d+$/.test(name);
  switch (typing.kind) {
    case "struct":
      return typing.fields.get(name) ?? (typing.isWhole && !(name in Object.prototype) ? MISSING : UNTYPED);
    case "guess":
      return typing.fields.get(name) ?? typing;
    case "tuple":
    case "list":
      if (!isElement) return name === "length" ? DOUBLE : UNTYPED;
      return (typing.kind === "tuple" && typing.elements[Number(name)]) || elementOf(typing);
    default:
      return isNothing(typing) ? MISSING : UNTYPED;
  }
}

/** What code that cannot be read may make of some values: records with some of their fields. */
function resembling(values: readonly Typing[], changed: ReadonlySet<string>): Typing {
  const fields = new Map<string, Typing>();
  const visit = (typing: Typing): void => {
    if (typing.kind === "list") visit(typing.element);
    if (typing.kind === "tuple") typing.elements.forEach(visit);
    for (const [name, field] of "fields" in typing ? typing.fields : [])
      fields.set(name, unite(fields.get(name) ?? MISSING, field));
  };
  values.forEach(visit);
  return fields.size > 0 ? doubted({ kind: "guess", fields }, changed) : UNTYPED;
}

const isSureOf = (typing: Typing, words: RegExp, constant?: string) =>
  typing.kind === "constant"
    ? typeof typing.value === constant
    : typing.kind === "typed" && typing.isSure && words.test(nameOf(typing.type));

function operation(operator: string, operands: readonly Typing[]): Typing {
  const isNumber = (each: Typing) => isSureOf(each, /^(?:u?int(?:8|16|32)|float|double)$/, "number");
  if (COMPARISONS.test(operator)) return BOOLEAN;
  // With a bigint for the other operand, it would throw.
  if (ARITHMETIC.test(operator) && operands.some((each) => isNumber(each) || isSureOf(each, /^decimal/))) return DOUBLE;
  return operator === "+" && operands.every(isNumber) ? DOUBLE : UNTYPED;
}

function objectOf(names: readonly (string | undefined)[], values: readonly Typing[]): Typing {
  const fields = new Map<string, Typing>();
  let isWhole = true;
  for (const [at, value] of values.entries()) {
    const name = names[at];
    if (name !== undefined) fields.set(name, value);
    if (name !== undefined || isNothing(value)) continue;
    if (value.kind !== "struct" || !value.isWhole) {
      isWhole = false;
      for (const [name, field] of fields) fields.set(name, doubted(field));
    }
    // What is spread may be null, and leave the earlier fields as they are.
    for (const [name, field] of "fields" in value ? value.fields : [])
      fields.set(name, unite(fields.get(name) ?? MISSING, field));
  }
  return structOf(fields, isWhole);
}

/** As in `key === undefined ? key : [key]`. */
const isTestedForNothing = (test: Expression, value: Expression) =>
  test.op === "binary" &&
  test.operator.startsWith("==") &&
  test.args[0] === value &&
  test.args[1]?.op === "constant" &&
  test.args[1].value == null;

function assignedIn(expression: Expression, found = new Set<number>()): Set<number> {
  if (expression.op === "assign") found.add(expression.id);
  for (const each of expression.args) assignedIn(each, found);
  return found;
}

/** One call of a function. If it may change objects, then so it may any that a variable holds. */
class Call {
  readonly #variables = new Map<number, Typing>();
  readonly #lambdas = new Map<number, Expression>();
  readonly #assigned: ReadonlySet<number>;

  constructor(
    private readonly body: Expression,
    private readonly written: WrittenNames | undefined,
  ) {
    this.#assigned = assignedIn(body);
  }

  resultFor(args: readonly Typing[]): Typing {
    for (const [id, value] of args.entries()) this.#bind(id, value);
    return this.#of(this.body);
  }

  #bind(id: number, value: Typing): void {
    const held = this.written ? doubted(value, this.written.assigned) : value;
    this.#variables.set(id, this.#assigned.has(id) ? this.#unread([value]) : held);
  }

  #unread(values: readonly Typing[]): Typing {
    return resembling(values, this.written?.made ?? new Set());
  }

  #apply(fn: Expression | undefined, args: readonly Typing[]): Typing {
    const lambda = fn?.op === "variable" ? this.#lambdas.get(fn.id) : fn;
    if (lambda?.op !== "lambda") return this.#unread(args);
    for (const [at, id] of lambda.parameters.entries()) this.#bind(id, args[at] ?? UNTYPED);
    return this.#of(lambda.args[0] as Expression);
  }

  #call(name: string, args: readonly Expression[]): Typing {
    const values = args.map((each) => this.#of(each));
    const [receiver = UNTYPED] = values;
    const given = GIVEN[BUILT_INS.get(name)?.gives ?? ""];
    // Of an object of the user's, a method of the same name may give anything.
    if (given) return !name.startsWith(".") || isSureOf(receiver, /^(?!json)/) ? given : UNTYPED;
    if (receiver.kind === "map" && name === ".get") return receiver.value;
    if (!["list", "tuple", "guess"].includes(receiver.kind)) return this.#unread(values);
    const element = elementOf(receiver);
    if (PICKING.has(name) || name === "Array.from") return args[1] && name === "Array.from" ? UNTYPED : listOf(element);
    if (FINDING.has(name)) return element;
    if (name !== ".map" && name !== ".flatMap") return this.#unread(values);
    const made = this.#apply(args[1], [element, DOUBLE, receiver]);
    return listOf(name === ".map" ? made : elementOf(made));
  }

  #of(expression: Expression): Typing {
    const { args } = expression;
    const [first, second] = args as [Expression, Expression];
    const values = () => args.map((each) => this.#of(each));
    switch (expression.op) {
      case "constant":
        return { kind: "constant", value: expression.value };
      case "variable":
        return this.#variables.get(expression.id) ?? UNTYPED;
      case "let":
        if (first.op === "lambda" && !this.#assigned.has(expression.id)) this.#lambdas.set(expression.id, first);
        this.#bind(expression.id, this.#of(first));
        return this.#of(second);
      case "get":
        if (second.op === "constant") return fieldOf(this.#of(first), String(second.value));
        return doubted(elementOf(this.#of(first)));
      case "iterate": {
        const value = this.#of(first);
        return value.kind === "tuple" ? value : listOf(elementOf(value));
      }
      case "without": {
        const value = this.#of(first);
        if (!("fields" in value)) return UNTYPED;
        return { ...value, fields: new Map([...value.fields].filter(([name]) => !expression.names.includes(name))) };
      }
      case "if": {
        const [test, yes, no] = values() as [Typing, Typing, Typing];
        if (isTestedForNothing(first, second)) return no;
        return test.kind === "constant" ? (test.value ? yes : no) : unite(yes, no);
      }
      case "logical": {
        const [left, right] = values() as [Typing, Typing];
        return expression.operator === "&&" && left.kind === "struct" ? right : unite(left, right);
      }
      case "sequence":
        // A statement that cannot be read may hold a `return`.
        return uniteAll(
          args.flatMap((each, at) => (at === args.length - 1 || each.op === "opaque" ? this.#of(each) : [])),
        );
      case "object":
        return objectOf(expression.names, values());
      case "array":
        return args.some(({ op }) => op === "spread") ? listOf(uniteAll(values())) : tupleOf(...values());
      case "spread":
        return elementOf(this.#of(first));
      case "unary":
      case "binary":
        return operation(expression.operator, values());
      case "template":
        return STRING;
      case "call":
        return this.#call(expression.name, args);
      case "apply":
        return this.#apply(first, values().slice(1));
      case "throw":
        return MISSING;
      case "opaque":
        return this.#unread(values());
      default:
        return UNTYPED;
    }
  }
}

/** Undefined for a function that changes nothing which it is given. */
function writtenBy(fn: Fn): WrittenNames | undefined {
  const { mutates, obstacle } = boundOf(fn)?.program ?? {};
  return isCode(fn) && (mutates || obstacle) ? namesWrittenBy(fn) : undefined;
}

export function resultOf(fn: Fn, ...args: Typing[]): Typing {
  const body = boundOf(fn)?.program.body;
  return body ? new Call(body, writtenBy(fn)).resultFor(args) : UNTYPED;
}

/** What is still known of a value once a function has been shown it. */
export function shownTo(fn: Fn | undefined, value: Typing): Typing {
  const written = fn && writtenBy(fn);
  return written ? doubted(value, written.assigned) : value;
}
