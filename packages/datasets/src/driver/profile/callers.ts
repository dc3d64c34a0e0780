// Which of a function's lines made a call. A profile names only the function, so the line is told by what was called.
import type { UsersFunction } from "@heddle/closures";

/** How the name of a frame starts that is a regular expression. */
export const REGEXP = "RegExp: ";
const REGEXP_METHODS = ["test", "exec", "match", "matchAll", "replace", "replaceAll", "search", "split"];

/** These have no frame of their own, and so are never what a frame of a package was called by. */
const BUILT_INS: ReadonlySet<string> = new Set(
  [Object, Array, String, Number, BigInt, Boolean, Date, RegExp, Map, Set, Promise, Error, Math, JSON]
    .flatMap((holder) => [holder, Reflect.get(holder, "prototype") ?? {}])
    .flatMap((holder) =>
      [...Object.getOwnPropertyNames(holder), typeof holder === "function" ? holder.name : []].flat(),
    ),
);

/** The names by which code calls what a profile calls `functionName`. */
export const namesFor = (functionName: string): readonly string[] =>
  functionName.startsWith(REGEXP) ? REGEXP_METHODS : [functionName.split(/[. ]/).at(-1) ?? ""];

export const lineOf = (position: string): string => position.replace(/:\d+$/, "");

/** `others` are the names of whatever else it was seen to call. If several lines could have, it is the function's own. */
export function callerIn({ position, calls }: UsersFunction, functionName: string, others: readonly string[]): string {
  const named = calls.filter(({ name }) => name !== "" && namesFor(functionName).includes(name));
  // A package's function may be minified, or imported under another name.
  const unknown = calls.filter(({ name }) => !BUILT_INS.has(name) && !others.includes(name));
  const [first, ...rest] = (named.length > 0 ? named : unknown).map((call) => call.position);
  return first && rest.every((each) => lineOf(each) === lineOf(first)) ? first : position;
}
