// Works backwards from what is observed of a function's result to what is observed of its arguments.
import type { Need } from "@heddle/storage/internal";
import { BUILT_INS } from "./built-ins.js";
import type { Expression, Program } from "./program.js";
import { ELEMENTS } from "./scope.js";

/** Undefined is a value that nothing looks at. */
export type Wanted = Need | undefined;

/** Marks a value that is shown whole, in an error, unless it is a pair. */
const PAIR = "[,]";
/** That it is there, and what kind of thing it is. */
export const PRESENCE: Need = new Map();

const fields = (...entries: (readonly [string, Wanted])[]): Need =>
  new Map(entries.filter((entry): entry is [string, Need] => entry[1] !== undefined));

export const pairNeed = (key: Wanted, value: Wanted): Need => fields(["0", key], ["1", value], [PAIR, PRESENCE]);
export const listNeed = (element: Wanted): Need => fields([ELEMENTS, element ?? PRESENCE]);

export function unite(a: Need, b: Wanted): Need;
export function unite(a: Wanted, b: Wanted): Wanted;
export function unite(a: Wanted, b: Wanted): Wanted {
  if (!a || !b || a === b) return a ?? b;
  if (typeof a === "string" || typeof b === "string") return "all";
  return fields(
    ...[...new Set([...a.keys(), ...b.keys()])].map((key) => [key, unite(a.get(key), b.get(key))] as const),
  );
}

export function covers(a: Wanted, b: Wanted): boolean {
  if (!b || a === b || a === "all") return true;
  return typeof a === "object" && typeof b === "object" && [...b].every(([key, need]) => covers(a.get(key), need));
}

/** What is wanted of one field of a plain object. One that is taken for an array ends in an error that shows it. */
export function fieldOf(need: Wanted, name: string): Wanted {
  if (typeof need !== "object") return need && "all";
  return need.has(ELEMENTS) || need.has(PAIR) ? "all" : need.get(name);
}

export function elementOf(need: Wanted, index: number, length = 2): Wanted {
  if (typeof need !== "object") return need && "all";
  return need.has(PAIR) && length !== 2 ? "all" : unite(need.get(String(index)), need.get(ELEMENTS));
}

export function everyElementOf(need: Wanted): Wanted {
  if (typeof need !== "object") return need && "all";
  return need.has(PAIR)
    ? "all"
    : [...need].reduce<Wanted>((all, [key, each]) => (key === "length" ? all : unite(all, each)), undefined);
}

/** The same in a format's terms, which are of objects alone. */
export function forObjects(need: Need): Need {
  if (typeof need === "string") return need;
  if (need.has(ELEMENTS) || need.has(PAIR)) return "all";
  return new Map(Array.from(need, ([name, each]) => [name, forObjects(each)]));
}

/**
 * What a program looks at in its two arguments. Only moving a value about is free: any other operation may throw, and
 * so needs its operands even if its result is not wanted.
 */
export function needsOf({ body }: Program, result: Wanted): [Wanted, Wanted] {
  const variables = new Map<number, Wanted>();

  function call(name: string, args: readonly Expression[], need: Wanted): boolean {
    const [first, callback] = args;
    const { converts, visits } = BUILT_INS.get(name) ?? {};
    if (converts && first && !callback) return want(first, need ? "all" : "converted");
    // A further parameter is the whole array. Without a start, reduce() takes an element for one.
    if (!visits || !first || callback?.op !== "lambda" || callback.parameters.length > visits.parameter + 2)
      return false;
    if (args.length < 2 + visits.parameter) return false;
    for (const each of args.slice(1)) want(each, "all");
    const kept = visits.gives === "element" ? need : visits.gives === "elements" ? everyElementOf(need) : undefined;
    return want(first, listNeed(unite(variables.get(callback.parameters[visits.parameter] ?? -1), kept)));
  }

  function want(expression: Expression, need: Wanted): true {
    const { args } = expression;
    const [first, second] = args as [Expression, Expression];
    const each = (needOf: (at: number, arg: Expression) => Wanted) =>
      args.every((arg, at) => want(arg, needOf(at, arg))) as true;
    switch (expression.op) {
      case "variable":
        variables.set(expression.id, unite(variables.get(expression.id), need));
        return true;
      case "let":
        return want(second, need) && want(first, variables.get(expression.id));
      case "get": {
        const key = second.op === "constant" ? String(second.value) : undefined;
        if (key === undefined || key === PAIR || key in Object.prototype) break;
        return want(first, key === ELEMENTS ? listNeed(need) : fields([key, need]));
      }
      case "set":
        return each((at) =>
          at === 0 && second.op === "constant" && !(String(second.value) in Object.prototype) && second.value !== "then"
            ? PRESENCE
            : "all",
        );
      case "if":
        return each((at) => (at === 0 ? PRESENCE : need));
      case "logical":
        return each((at) => (at === 0 ? unite(PRESENCE, need) : need));
      case "sequence":
        return each((at) => (at === args.length - 1 ? need : undefined));
      case "iterate":
        return want(first, unite(PRESENCE, need));
      case "without":
        return want(first, typeof need === "string" ? "all" : unite(PRESENCE, need));
      case "unary":
      case "binary": {
        const isNullTest =
          ["==", "!="].includes(expression.operator) && second.op === "constant" && second.value == null;
        if (isNullTest || ["!", "typeof", "===", "!=="].includes(expression.operator)) return each(() => PRESENCE);
        break;
      }
      case "object":
        return each((at) => {
          const name = expression.names[at];
          return name !== undefined
            ? fieldOf(need, name)
            : need && forObjects(need === "converted" ? "all" : need) === "all"
              ? "all"
              : need;
        });
      case "array":
        if (args.every(({ op }) => op !== "spread")) return each((at) => elementOf(need, at, args.length));
        return each(() => everyElementOf(need));
      case "spread":
        return want(first, need === "all" ? need : listNeed(need));
      case "call":
        if (call(expression.name, args, need)) return true;
    }
    return each(() => "all");
  }

  want(body, result);
  return [variables.get(0), variables.get(1)];
}
