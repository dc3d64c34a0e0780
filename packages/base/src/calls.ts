// `heddle run` checks no types, and neither does JavaScript, so a misspelt option would be ignored in silence.
import { inspect } from "node:util";
import { choices } from "./spelling.js";

type KeysOf<T> = T extends unknown ? keyof T : never;
type FieldOf<T, Key> = T extends unknown ? (Key extends keyof T ? T[Key] : never) : never;
type ItemOf<T> = T extends readonly (infer Item)[] ? Item : T;

/** What is checked of a value: nothing; that it is a boolean; or that it is options, or a list of them. */
type Rule<T> = "any" | "boolean" | Options<ItemOf<NonNullable<T>>>;

/** A rule for every option of `T`, so that one which is added to the type cannot be forgotten here. */
export type Options<T> = { readonly [Key in KeysOf<T>]: Rule<FieldOf<T, Key>> };

type Rules<Parameters> = { readonly [Index in keyof Parameters]-?: Rule<Parameters[Index]> };

type Callable = (...parameters: never[]) => unknown;
type IsPromise<R> = [R] extends [never] ? false : R extends Promise<unknown> ? true : false;
type Timing<F> = F extends Callable ? (IsPromise<ReturnType<F>> extends true ? "later" : "now") : never;

/** A rule for every parameter of each function of `T` that returns a promise (`later`), or of each that does not. */
type Signatures<T, When> = {
  readonly [Name in keyof T & string as When extends Timing<T[Name]> ? Name : never]: T[Name] extends Callable
    ? Rules<Parameters<T[Name]>>
    : never;
};

type AnyRule = string | { readonly [name: string]: AnyRule };

/** Checks the calls of one package's users. */
export interface Gate {
  /** Refuses an option that `rules` lacks. `owner` is such as `connect()`. */
  options<T>(owner: string, options: T | undefined, rules: Options<T>): void;
  /** Refuses a wrong option among a call's arguments, or an argument too many. */
  call(name: string, given: readonly unknown[], rules: readonly AnyRule[]): void;
  /**
   * Replaces the functions of `target`, which may be a prototype, with ones that check their arguments first. Those in
   * `later` return promises, and so reject rather than throw.
   */
  guard<T extends object>(target: T, now: Signatures<T, "now">, later: Signatures<T, "later">): T;
}

const shown = (value: unknown) =>
  inspect(value, { depth: 0, maxArrayLength: 4, maxStringLength: 40, breakLength: Infinity }).slice(0, 200);

const countOf = (count: number) => (count === 0 ? "no arguments" : `at most ${count} argument${count > 1 ? "s" : ""}`);

/** Options with a bare flag or number in its likely place, as where Spark's habit gives `sortBy(key, false)`. */
function exampleOf(rules: Readonly<Record<string, AnyRule>>, given: unknown): string {
  const names = Object.keys(rules);
  const name = names.find((name) => (rules[name] === "boolean") === (typeof given === "boolean")) ?? names[0];
  return `{ ${name}: ${typeof given === "boolean" || typeof given === "number" ? given : "…"} }`;
}

/** `path` leads from the options that a call was given to `value`. */
function problemOf(owner: string, value: unknown, rule: AnyRule, path: readonly string[]): string | undefined {
  if (value === undefined || rule === "any") return undefined;
  const place = path.length > 0 ? `The option ${path.join(".")} of ${owner}` : owner;
  if (typeof rule === "string")
    return typeof value === "boolean" ? undefined : `${place} must be true or false, not ${shown(value)}.`;
  const known = Object.keys(rule);
  for (const options of [value].flat() as object[]) {
    const notOptions = () => `${place} takes an object such as ${exampleOf(rule, options)}, not ${shown(options)}.`;
    if (Object.prototype.toString.call(options) !== "[object Object]") return notOptions();
    for (const [name, option] of Object.entries(options)) {
      if (option === undefined) continue;
      if (!Object.hasOwn(rule, name)) {
        // An instance of a class, such as one dataset too many.
        if (Object.getPrototypeOf(Object.getPrototypeOf(options) ?? Object.prototype)) return notOptions();
        return `${place} has no option ${shown(name)}. ${choices(name, known)}`;
      }
      const problem = problemOf(owner, option, rule[name] ?? "any", [...path, name]);
      if (problem) return problem;
    }
  }
  return undefined;
}

/** Whether the last two arguments are an index and an array, as when a function is handed to `map` or `reduce`. */
function isCallback(given: readonly unknown[]): boolean {
  const [item, index, array] = given.slice(-3);
  return Array.isArray(array) && typeof index === "number" && index in array && Object.is(array[index], item);
}

/** `refusal` makes the package's own error. */
export function gate(refusal: (message: string) => Error): Gate {
  function check(owner: string, value: unknown, rule: AnyRule): void {
    const problem = problemOf(owner, value, rule, []);
    if (problem) throw refusal(problem);
  }

  function call(name: string, all: readonly unknown[], rules: readonly AnyRule[]): void {
    const given = isCallback(all) ? all.slice(0, -2) : all;
    for (const [at, rule] of rules.entries()) check(`${name}()`, given[at], rule);
    const stray = given.slice(rules.length).find((argument) => argument !== undefined);
    if (stray !== undefined)
      throw refusal(`${name}() takes ${countOf(rules.length)}, and was also given ${shown(stray)}.`);
  }

  function guarded(name: string, run: Callable, rules: readonly AnyRule[], rejects: boolean): Callable {
    const firstRule = rules.findIndex((rule) => rule !== "any");
    const unchecked = firstRule < 0 ? rules.length : firstRule;
    function checked(this: unknown, ...given: never[]): unknown {
      try {
        if (given.length > unchecked) call(name, given, rules);
      } catch (error) {
        if (rejects) return Promise.reject(error);
        throw error;
      }
      return run.apply(this, given);
    }
    return Object.defineProperties(checked, { name: { value: name }, length: { value: run.length } });
  }

  return {
    options: (owner, options, rules) => check(owner, options, rules as AnyRule),
    call,
    guard(target, now, later) {
      for (const [name, rules] of Object.entries({ ...now, ...later })) {
        const value = guarded(name, Reflect.get(target, name) as Callable, rules as AnyRule[], name in later);
        Object.defineProperty(target, name, { value, writable: true, configurable: true });
      }
      return target;
    },
  };
}
