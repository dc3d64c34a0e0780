// The built-ins that compiled code may call: on plain data, none has an effect or depends on anything else.
import type { Quick } from "./emitter.js";
import { join, toNumber } from "./operators.js";
import { filter, includes, joinArray, lookUp, map, reduce, search } from "./quick/collections.js";
import { CALENDAR, newDate, onDate, timeOf } from "./quick/dates.js";
import { affix, endOf, inCase, integerOf, match, slice, split, trim } from "./quick/strings.js";
import { booleanOf, known, type Simple, simple, typeOf } from "./value.js";

export interface BuiltIn {
  /** What it returns, if that is always one kind of primitive. */
  readonly gives?: Simple["kind"];
  /** A quicker way than the call itself, for some arguments. A method's receiver is the first. */
  readonly compile?: Quick;
  /** It looks for its argument by identity, or among the members of one. */
  readonly compares?: "argument" | "members";
  /** It shows a callback each element, as this parameter, and perhaps returns one or some of them. */
  readonly visits?: { readonly parameter: number; readonly gives?: "element" | "elements" };
  /** Given only strings, numbers or dates, in ways that these allow, it cannot throw. With "rising" it keeps their order. */
  readonly on?: { readonly kinds: readonly string[]; readonly rising?: true };
  /** It only converts its argument to a primitive. */
  readonly converts?: true;
  /** It ignores further arguments, and so may be passed as a callback. */
  readonly isUnary?: true;
  /** It neither reads nor moves the place that a global pattern has reached. */
  readonly rewinds?: true;
  /** Without one it reads the clock. */
  readonly needsArgument?: true;
}

const NUMBERS = { kinds: ["number"] };
const STRINGS = { kinds: ["string"] };
const DATES = { kinds: ["date"] };
const each = (names: string, entry: (name: string) => BuiltIn, prefix = ".") =>
  names.split(" ").map((name) => [prefix + name, entry(name)] as const);

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>([
  [
    "Number",
    {
      gives: "number",
      compile: (out, value) => toNumber(out, value),
      converts: true,
      isUnary: true,
      on: { kinds: ["number", "bigint", "date"], rising: true },
    },
  ],
  [
    "String",
    {
      gives: "string",
      compile: (out, value) => join(out, [value]),
      converts: true,
      isUnary: true,
      on: { kinds: ["number", "bigint", "string"] },
    },
  ],
  ["Boolean", { gives: "boolean", compile: (out, value) => booleanOf(out.truth(value)), isUnary: true }],
  [
    "BigInt",
    {
      compile: (out, value) =>
        value.kind === "bigint"
          ? value
          : value.kind === "number" &&
            out.compute("bigint", `Number.isInteger(${value.code}) ? exact(${value.code}) : fail()`),
      isUnary: true,
    },
  ],
  ...["", "Number."].flatMap((prefix) => [
    ...each(
      "parseFloat",
      (name) => ({
        gives: "number",
        compile: (out, text) => text.kind === "text" && toNumber(out, text, name),
        isUnary: true,
        on: STRINGS,
      }),
      prefix,
    ),
    ...each(
      "parseInt",
      (name) => ({
        gives: "number",
        compile: (out, text, radix) => text.kind === "text" && !radix && toNumber(out, text, name),
        on: STRINGS,
      }),
      prefix,
    ),
    ...each("isNaN isFinite", () => ({ gives: "boolean", on: NUMBERS }), prefix),
  ]),
  ...each("Number.isInteger Number.isSafeInteger Array.isArray", () => ({ gives: "boolean" }), ""),
  ...each("floor ceil round trunc", () => ({ gives: "number", on: { ...NUMBERS, rising: true } }), "Math."),
  ...each(
    "abs min max sign sqrt cbrt pow exp expm1 log log2 log10 log1p hypot fround imul clz32 sin cos tan asin acos atan atan2 sinh cosh tanh",
    () => ({ gives: "number", on: NUMBERS }),
    "Math.",
  ),
  ...each("Object.keys Object.values Object.entries JSON.stringify JSON.parse Array.from", () => ({}), ""),
  ["new Set", { compares: "members" }],

  ["new Date", { gives: "date", compile: newDate, needsArgument: true }],
  [
    "Date.parse",
    {
      gives: "number",
      compile: (out, text) => {
        const time = timeOf(out, text, "Date.parse");
        return time !== undefined && simple("number", time);
      },
    },
  ],
  ["Date.UTC", { gives: "number" }],
  [
    ".getTime",
    {
      gives: "number",
      compile: (out, date) => typeOf(date) === "date" && toNumber(out, date),
      on: { ...DATES, rising: true },
    },
  ],
  [
    ".valueOf",
    { compile: (out, date) => typeOf(date) === "date" && toNumber(out, date), on: { ...DATES, rising: true } },
  ],
  ...each(Object.keys(CALENDAR).join(" "), (name) => ({
    gives: "number",
    compile: onDate(
      "number",
      (time) => `${time} === ${time} ? calendar(Math.floor(${time} / DAY_MS)) ${CALENDAR[name]} : NaN`,
    ),
    on: name === "getUTCFullYear" ? { ...DATES, rising: true } : DATES,
  })),
  ...each(
    "getUTCHours getUTCMinutes getUTCSeconds getUTCMilliseconds getFullYear getMonth getDate getDay getHours getMinutes getSeconds getMilliseconds getTimezoneOffset",
    () => ({ gives: "number", on: DATES }),
  ),
  [".toISOString", { gives: "string", compile: onDate("string", (time) => `isoText(${time})`) }],

  [".split", { compile: split, rewinds: true }],
  [".match", { compile: match, rewinds: true }],
  [".slice", { compile: (out, text, from, to) => slice(out, text, integerOf(from), endOf(to)) }],
  [
    ".substring",
    {
      gives: "string",
      compile: (out, text, from, to) =>
        0 <= (integerOf(from) ?? -1) &&
        integerOf(from)! <= (endOf(to) ?? -1) &&
        slice(out, text, integerOf(from), endOf(to)),
    },
  ],
  [".startsWith", { gives: "boolean", compile: (out, ...args) => affix(out, true, ...args), on: STRINGS }],
  [".endsWith", { gives: "boolean", compile: (out, ...args) => affix(out, false, ...args), on: STRINGS }],
  [".toLowerCase", { gives: "string", compile: inCase("Lower"), on: STRINGS }],
  [".toUpperCase", { gives: "string", compile: inCase("Upper"), on: STRINGS }],
  ...each("trim trimStart trimEnd", (name) => ({ gives: "string", compile: trim(name), on: STRINGS })),
  ...each("charAt substr padStart padEnd repeat replace replaceAll normalize toFixed toPrecision toString", () => ({
    gives: "string",
  })),
  ...each("charCodeAt search", () => ({ gives: "number" })),
  ...each("codePointAt exec at concat flat toReversed", () => ({})),
  [".test", { gives: "boolean" }],

  [".includes", { gives: "boolean", compile: includes, compares: "argument", on: STRINGS }],
  ...each("indexOf lastIndexOf", () => ({ gives: "number", compares: "argument", on: STRINGS })),
  [
    ".has",
    { gives: "boolean", compile: (out, collection, key) => lookUp(out, "has", collection, key), compares: "argument" },
  ],
  [".get", { compile: (out, collection, key) => lookUp(out, "get", collection, key), compares: "argument" }],
  [".join", { gives: "string", compile: joinArray }],
  [".map", { compile: map, visits: { parameter: 0 } }],
  [".filter", { compile: filter, visits: { parameter: 0, gives: "elements" } }],
  [".reduce", { compile: reduce, visits: { parameter: 1 } }],
  [".flatMap", { visits: { parameter: 0 } }],
  [
    ".find",
    { compile: search(true, (element) => element, known(undefined)), visits: { parameter: 0, gives: "element" } },
  ],
  [".findLast", { visits: { parameter: 0, gives: "element" } }],
  [".some", { gives: "boolean", compile: search(true, () => known(true), known(false)), visits: { parameter: 0 } }],
  [".every", { gives: "boolean", compile: search(false, () => known(false), known(true)), visits: { parameter: 0 } }],
  [".findIndex", { gives: "number", visits: { parameter: 0 } }],
]);
