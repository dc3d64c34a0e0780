// Runs a program on what is known of its arguments, and writes code for all that is not.
import { BUILT_INS } from "./built-ins.js";
import { isPrimitive } from "./captures.js";
import { type Emitter, Refusal } from "./emitter.js";
import { binary, fold, get, isNull, isNullish, join, set, tabulated, unary } from "./operators.js";
import type { Bound, Expression, Program } from "./program.js";
import {
  booleanOf,
  isCompound,
  type Known,
  known,
  MISSING,
  mapChoice,
  NEVER,
  type Place,
  typeOf,
  type Value,
} from "./value.js";

interface Variable {
  value: Value;
  readonly made: Place;
}

type Variables = ReadonlyMap<number, Variable>;

const has = (expression: Expression, test: (each: Expression) => boolean): boolean =>
  test(expression) || expression.args.some((each) => has(each, test));

function comparesIdentity(expression: Expression): boolean {
  if (expression.op === "call") return BUILT_INS.get(expression.name)?.compares !== undefined;
  return (
    expression.op === "binary" &&
    /^[=!]==?$/.test(expression.operator) &&
    expression.args.every(({ op }) => op !== "constant")
  );
}

/** Whether a program does the same with copies of its arguments' objects as with those themselves. */
export const isBlindToCopies = ({ body, mutates }: Program): boolean => !mutates && !has(body, comparesIdentity);

/** Calls a built-in for real. */
export function invoke(name: string, args: readonly unknown[]): unknown {
  if (name.startsWith(".")) return Reflect.apply((args[0] as never)[name.slice(1)], args[0], args.slice(1));
  const fn = name
    .replace("new ", "")
    .split(".")
    .reduce<never>((holder, key) => holder[key], globalThis as never);
  return name.startsWith("new ") ? Reflect.construct(fn, args) : Reflect.apply(fn, undefined, args);
}

function call(out: Emitter, name: string, args: readonly Value[], spreads: readonly boolean[]): Value {
  const { gives, compile, compares } = BUILT_INS.get(name)!;
  const [first, ...rest] = args;
  if (!spreads.includes(true)) {
    if (args.every((arg): arg is Known => arg.kind === "known" && isPrimitive(arg.value))) {
      const result = fold(out, () =>
        invoke(
          name,
          args.map(({ value }) => value),
        ),
      );
      // Each call makes an object of its own.
      if (result.kind !== "known" || isPrimitive(result.value)) return result;
      if (gives === "date") return out.compute(gives, out.constant(Number(result.value)));
    }
    const test = (codes: string[]) => `(${codes[0]})${name}(${codes.slice(1)})`;
    const quick =
      (gives === "boolean" && name.startsWith(".") && tabulated(out, args, test)) ||
      (first && compile?.(out, first, ...rest));
    if (quick) return quick;
  }
  const isMethod = name.startsWith(".");
  const codes = args.map((arg, at) => {
    const code = arg.kind === "function" && at > 0 ? out.callback(arg) : out.real(arg);
    if (spreads[at]) return compares ? `...primitives(${code})` : `...${code}`;
    return compares === "members" ? `primitives(${code})` : compares && at === 1 ? `primitive(${code})` : code;
  });
  const code = isMethod ? `(${codes[0]})${name}(${codes.slice(1)})` : `${name}(${codes})`;
  if (gives === "date") return out.compute(gives, `${code}.getTime()`);
  return out.compute(gives ?? (name === ".slice" && typeOf(first!) === "string" ? "string" : "any"), code);
}

function object(out: Emitter, names: readonly (string | undefined)[], values: readonly Value[]): Value {
  const spread = values.filter((_, at) => names[at] === undefined);
  return out.split(spread, (...sources) => {
    const parts = values.map((value, at) => (names[at] === undefined ? sources.shift()! : value));
    if (parts.some((part, at) => names[at] === undefined && !isCompound(part) && !isNullish(part))) {
      const codes = parts.map((part, at) =>
        names[at] === undefined ? `...${out.real(part)}` : `${JSON.stringify(names[at])}: ${out.real(part)}`,
      );
      return out.compute("any", `{ ${codes} }`);
    }
    const fields = new Map<string, Value>();
    for (const [at, part] of parts.entries()) {
      const entries = names[at] !== undefined ? [[names[at], part] as const] : isCompound(part) ? part.fields : [];
      for (const [name, field] of entries) {
        const earlier = fields.get(name);
        fields.set(name, earlier ? mapChoice(field, (each) => (each === MISSING ? earlier : each)) : field);
      }
    }
    return out.compound("object", fields);
  });
}

function array(out: Emitter, values: readonly Value[], spreads: readonly boolean[]): Value {
  if (values.every((value, at) => !spreads[at] || value.kind === "array"))
    return out.array(
      ...values.flatMap((value, at) => (spreads[at] && isCompound(value) ? [...value.fields.values()] : [value])),
    );
  return out.compute("any", `[${values.map((value, at) => `${spreads[at] ? "..." : ""}${out.real(value)}`)}]`);
}

function hasNull(out: Emitter, whole: Value, isPart: boolean): Value {
  return out.split([whole], (key) => {
    if (isCompound(key)) {
      const tests = [...key.fields.values()].map((part) => out.truth(hasNull(out, part, true)));
      const open = tests.filter((test) => test !== "false");
      return booleanOf(open.length > 0 ? `(${open.join(" || ")})` : "false");
    }
    if (key.kind === "foreign") throw new Refusal();
    if (isNullish(key)) return known(isPart || (key as Known).value === null);
    if (key === MISSING || (typeOf(key) !== "any" && key.kind !== "list")) return known(false);
    return out.compute("boolean", `hasNull(${isPart ? `[${out.real(key)}]` : out.real(key)})`);
  });
}

/** A value as an array, which is all that compiled code iterates over. */
export function iterate(out: Emitter, value: Value): Value {
  if (value.kind === "array" || value.kind === "list") return value;
  if (typeOf(value) !== "any") throw new Refusal();
  out.fail(`!Array.isArray(${out.real(value)})`);
  return value;
}

export function evaluate(out: Emitter, { program, captured, position }: Bound, ...args: Value[]): Value {
  out.position = position ?? out.position;
  const isSteady = !has(program.body, ({ op }) => op === "set" || op === "assign");
  const withValues = (outer: Variables, ids: readonly number[], values: readonly Value[]): Variables =>
    new Map([
      ...outer,
      ...ids.map((id, at) => [id, { value: values[at] ?? known(undefined), made: out.place }] as const),
    ]);

  function run(expression: Expression, variables: Variables): Value {
    const [first, second, third] = expression.args as [Expression, Expression, Expression];
    const of = (each: Expression) => run(each, variables);
    const spreads = expression.args.map(({ op }) => op === "spread");
    const all = (write: (...values: Value[]) => Value) => out.split(expression.args.map(of), write);
    switch (expression.op) {
      case "constant":
        return known(expression.value);
      case "captured":
        return known(captured[expression.index]);
      case "regexp": {
        const pattern = new RegExp(expression.source, expression.flags);
        return pattern.global || pattern.sticky ? out.compute("any", String(pattern)) : known(pattern);
      }
      case "variable":
        return out.narrow(variables.get(expression.id)!.value);
      case "let": {
        const value = of(first);
        return value === NEVER ? value : run(second, withValues(variables, [expression.id], [value]));
      }
      case "assign": {
        const [variable, value] = [variables.get(expression.id)!, of(first)];
        variable.value = out.assigned(variable.made, value, variable.value);
        return value;
      }
      case "sequence":
        return expression.args.map(of).at(-1)!;
      case "if":
        return out.branch(
          out.truth(of(first)),
          () => of(second),
          () => of(third),
        );
      case "logical":
        return out.split([of(first)], (left) => {
          const { operator } = expression;
          const kept = left.kind === "boolean" && operator !== "??" ? known(operator === "||") : left;
          if (operator === "||")
            return out.branch(
              out.truth(left),
              () => kept,
              () => of(second),
            );
          return out.branch(
            operator === "&&" ? out.truth(left) : isNull(left),
            () => of(second),
            () => kept,
          );
        });
      case "unary":
        return all((value) => unary(out, expression.operator, value));
      case "binary":
        return all((a, b) => binary(out, expression.operator, a, b));
      case "get":
        return all((holder, key) => get(out, holder, key));
      case "set": {
        const [holder, key, value] = expression.args.map(of) as [Value, Value, Value];
        return out.split([holder, key], (...where) => set(out, where[0]!, where[1]!, value));
      }
      case "template":
        return all((...parts) => join(out, parts));
      case "call": {
        const { name, args } = expression;
        const argumentOf = (arg: Expression) =>
          arg.op === "regexp" && !arg.flags.includes("y") && BUILT_INS.get(name)!.rewinds
            ? known(new RegExp(arg.source, arg.flags))
            : of(arg);
        return out.split(args.map(argumentOf), (...values) => call(out, name, values, spreads));
      }
      case "object":
        return object(out, expression.names, expression.args.map(of));
      case "array":
        return array(out, expression.args.map(of), spreads);
      case "spread":
        return of(first);
      case "iterate":
        return all((value) => iterate(out, value));
      case "without":
        return all((value) => {
          if (value.kind !== "object") throw new Refusal();
          return out.compound(
            "object",
            [...value.fields].filter(([name]) => !expression.names.includes(name)),
          );
        });
      case "lambda": {
        const { parameters } = expression;
        return {
          kind: "function",
          arity: parameters.length,
          isSteady,
          call: (...values) => run(first, withValues(variables, parameters, values)),
        };
      }
      case "apply": {
        const [lambda, ...values] = expression.args.map(of);
        if (lambda?.kind !== "function" || ++calls > MAX_CALLS) throw new Refusal();
        return lambda.call(...values);
      }
      case "hasNull":
        return hasNull(out, of(first), false);
      case "throw":
        return out.fail();
      case "opaque":
        throw new Refusal();
    }
  }

  let calls = 0;
  return run(program.body, withValues(new Map(), [0, 1], args));
}

/** A lambda can be handed itself, and so call itself without end. */
const MAX_CALLS = 200;
