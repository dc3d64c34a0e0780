// The built-ins that compiled code may call: on plain data, none has an effect or depends on anything else.
import type { Emitter } from "./emitter.js";
import { bytesOf, holds, join, rangeOf, same, toNumber } from "./operators.js";
import { Separators } from "./separators.js";
import { IntegerIndex } from "./support.js";
import {
  booleanOf,
  type Compound,
  choose,
  known,
  type List,
  NEVER,
  not,
  numericCode,
  type Simple,
  simple,
  type Text,
  typeOf,
  type Value,
} from "./value.js";

export interface BuiltIn {
  /** What it returns, if that is always one kind of primitive. */
  readonly gives?: Simple["kind"];
  /** A quicker way than the call itself, for some arguments. A method's receiver is the first. */
  readonly compile?: (out: Emitter, first: Value, ...rest: Value[]) => Value | false | undefined;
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
  /** Without one it reads the clock. */
  readonly needsArgument?: true;
}

const MAX_UNROLLED_MEMBERS = 12;
const NUMBERS = { kinds: ["number"] };
const STRINGS = { kinds: ["string"] };
const DATES = { kinds: ["date"] };
/** How to take each part from what `calendar` gives. */
const CALENDAR: Record<string, string> = {
  getUTCFullYear: ">> 12",
  getUTCMonth: ">> 8 & 15",
  getUTCDate: ">> 3 & 31",
  getUTCDay: "& 7",
};

const each = (names: string, entry: (name: string) => BuiltIn, prefix = ".") =>
  names.split(" ").map((name) => [prefix + name, entry(name)] as const);

const integerOf = (value: Value | undefined) =>
  value?.kind === "known" && Number.isInteger(value.value) && Math.abs(Number(value.value)) < 2 ** 30
    ? Number(value.value)
    : undefined;

const isAscii = (out: Emitter, text: Text) =>
  `${out.hoist(`Decoder.of(${text.bytes})`)}.hasOnlyAscii(${text.start}, ${text.end})`;

function slice(out: Emitter, text: Value, from: number | undefined, to: number | undefined): Value | undefined {
  if (text.kind !== "text" || from === undefined || to === undefined) return undefined;
  const offset = (index: number) =>
    out.compute("number", `offsetOf(${rangeOf(text)}, ${index}, ${out.hoist(`Decoder.of(${text.bytes})`)}.isAscii)`)
      .code;
  const start = from === 0 ? text.start : offset(from);
  return { ...text, start, end: to === Number.POSITIVE_INFINITY ? text.end : `Math.max(${start}, ${offset(to)})` };
}

const endOf = (value: Value | undefined) => (value ? integerOf(value) : Number.POSITIVE_INFINITY);

/** One character, or a class of them with perhaps a plus. */
const ONE_CLASS = /^(?:\\[sSwWdDtn]|\\[^\w]|[^\\^$.*+?()[\]{}|]|\[(?:\\.|[^\\\]])+\])(\+?)$/;

/** Pieces stay ranges of the text. Beyond ASCII, that takes a separator that matches nothing there, or a real call. */
function split(out: Emitter, text: Value, separator?: Value, limit?: Value): Value | undefined {
  if (text.kind !== "text" || separator?.kind !== "known" || limit) return undefined;
  const { value } = separator;
  const isCharacter = bytesOf(separator)?.length === 1;
  const [, runs] = (value instanceof RegExp && /^g?$/.test(value.flags) && ONE_CLASS.exec(value.source)) || [];
  if (!isCharacter && runs === undefined) return undefined;
  const pattern = value instanceof RegExp && new RegExp(value.source);
  const matches = (character: string) => (pattern ? pattern.test(character) : character === value);
  const table = new Separators(matches);
  const pieces = (): List => {
    const first = out.compute("number", `arena.split(${rangeOf(text)}, ${out.constant(table)}, ${runs === "+"})`).code;
    const bound = (index: string, side: number) =>
      out.compute("number", `arena.integers[${first} + 2 * ${index} + ${side}]`).code;
    const length = out.compute("number", `(arena.size - ${first}) >> 1`).code;
    return { kind: "list", length, at: (index) => ({ ...text, start: bound(index, 0), end: bound(index, 1) }) };
  };
  if (!pattern) return pieces();
  return out.branch(isAscii(out, text), pieces, () => strings(out, `${out.real(text)}.split(${out.constant(value)})`));
}

function strings(out: Emitter, code: string): List {
  const array = out.compute("any", code).code;
  return { kind: "list", length: `${array}.length`, at: (index) => simple("string", `${array}[${index}]`) };
}

type Collection = Set<unknown> | Map<unknown, unknown>;

const indexes = { number: new WeakMap<Collection, Indexed>(), bigint: new WeakMap<Collection, Indexed>() };

interface Indexed {
  /** Undefined if some key is a number but no integer. */
  readonly index: IntegerIndex | undefined;
  readonly values: readonly unknown[];
}

/** A captured collection's keys of one type, as the doubles that compiled code holds. */
function indexOf(collection: Collection, type: keyof typeof indexes): Indexed {
  if (!indexes[type].has(collection)) {
    const entries = [...collection.entries()].filter(([key]) => typeof key === type);
    const keys = entries.map(([key]) => Number(key));
    const index = type === "bigint" || keys.every(Number.isInteger) ? new IntegerIndex(keys) : undefined;
    indexes[type].set(collection, { index, values: entries.map(([, value]) => value) });
  }
  return indexes[type].get(collection)!;
}

function lookUp(out: Emitter, method: "has" | "get", collection: Value, key?: Value): Value | undefined {
  const held = collection.kind === "known" ? collection.value : undefined;
  if (!key || !(held instanceof Map || (held instanceof Set && method === "has"))) return undefined;
  if (key.kind === "bigint" || key.kind === "number") {
    const { index, values } = indexOf(held, key.kind);
    if (!index) return undefined;
    const at = out.compute("number", `${out.constant(index)}.find(${key.code})`).code;
    if (method === "has") return simple("boolean", `(${at} >= 0)`);
    const kind = (["number", "string"] as const).find((type) => values.every((value) => typeof value === type));
    return choose(`(${at} < 0)`, known(undefined), simple(kind ?? "any", `${out.constant(values)}[${at}]`));
  }
  return method === "has" && held.size <= MAX_UNROLLED_MEMBERS
    ? among(out, [...held.keys()].map(known), key)
    : undefined;
}

function among(out: Emitter, members: readonly Value[], wanted: Value | undefined): Value | undefined {
  const isSimple = (member: Value) =>
    member.kind === "known" && Object(member.value) !== member.value && !Number.isNaN(member.value);
  if (!wanted || !["text", "number", "bigint"].includes(wanted.kind) || !members.every(isSimple)) return undefined;
  return simple("boolean", `(${members.map((member) => same(out, wanted, member)).join(" || ") || false})`);
}

/** Those of a short array, if it is known how many they are. */
function elementsOf(list: Value): Value[] | undefined {
  if (list.kind === "array") return [...list.fields.values()];
  const held = list.kind === "known" && Array.isArray(list.value) ? list.value : undefined;
  return held && held.length <= MAX_UNROLLED_MEMBERS && Object.keys(held).length === held.length
    ? held.map(known)
    : undefined;
}

function includes(out: Emitter, list: Value, wanted?: Value, from?: Value): Value | undefined {
  const members = elementsOf(list);
  return members && !from ? among(out, members, wanted) : undefined;
}

function affix(out: Emitter, isStart: boolean, text: Value, part?: Value, position?: Value): Value | undefined {
  const wanted = bytesOf(part);
  if (text.kind !== "text" || !wanted || position) return undefined;
  const at = isStart ? text.start : `${text.end} - ${wanted.length}`;
  return simple("boolean", `(${text.end} - ${text.start} >= ${wanted.length} && ${holds(out, text, at, wanted)})`);
}

/** The first element that passes a test, or with `wanted` false fails it, and what there is if none does. */
const search =
  (wanted: boolean, found: (element: Value) => Value, otherwise: Value): BuiltIn["compile"] =>
  (out, list, callback) => {
    const elements = elementsOf(list);
    if (!elements || callback?.kind !== "function" || callback.arity > 2) return undefined;
    const from = (at: number): Value => {
      const element = elements[at];
      if (!element) return otherwise;
      const test = out.truth(callback.call(element, known(at)));
      return out.branch(
        wanted ? test : not(test),
        () => found(element),
        () => from(at + 1),
      );
    };
    return from(0);
  };

function map(out: Emitter, list: Value, callback?: Value): Value | undefined {
  if (callback?.kind !== "function" || callback.arity > 2) return undefined;
  const elements = elementsOf(list);
  if (elements) return out.array(...elements.map((element, at) => callback.call(element, known(at))));
  if (list.kind !== "list" || !callback.isSteady) return undefined;
  // An element is computed wherever it is used. This pass is for any that would throw, and is otherwise optimised away.
  const at = (index: string) => out.repeatedly(() => callback.call(list.at(index), simple("number", index)));
  out.loop(list.length, at);
  return { kind: "list", length: list.length, at };
}

function filter(out: Emitter, list: Value, callback?: Value): Value | undefined {
  if (list.kind !== "list" || callback?.kind !== "function" || callback.arity > 2) return undefined;
  const [first, length] = [
    out.compute("number", `arena.reserve(${list.length})`).code,
    out.compute("number", "0").code,
  ];
  out.loop(list.length, (index) => {
    const test = out.truth(callback.call(list.at(index), simple("number", index)));
    out.line(`if (${test}) arena.integers[${first} + ${length}++] = ${index};`);
  });
  return {
    kind: "list",
    length,
    at: (index) => list.at(out.compute("number", `arena.integers[${first} + ${index}]`).code),
  };
}

/** Only for a total that stays a number. */
function reduce(out: Emitter, list: Value, callback?: Value, start?: Value): Value | undefined {
  if (
    list.kind !== "list" ||
    callback?.kind !== "function" ||
    callback.arity > 3 ||
    !start ||
    typeOf(start) !== "number"
  )
    return undefined;
  const total = out.compute("number", numericCode(start));
  out.loop(list.length, (index) => {
    const next = callback.call(total, list.at(index), simple("number", index));
    if (typeOf(next) === "number") out.line(`${total.code} = ${numericCode(next)};`);
    else if (next !== NEVER) {
      const { code } = out.compute("any", out.real(next));
      out.line(`${total.code} = typeof ${code} === "number" ? ${code} : fail();`);
    }
  });
  return total;
}

function joinArray(out: Emitter, array: Value, separator: Value = known(",")): Value | undefined {
  const elements = array.kind === "array" ? [...(array as Compound).fields.values()] : [];
  const isSpelt = (value: Value) => ["string", "number", "bigint", "boolean"].includes(typeOf(value));
  if (elements.length === 0 || !elements.every(isSpelt) || typeOf(separator) !== "string") return undefined;
  return join(
    out,
    elements.flatMap((element, at) => (at === 0 ? [element] : [separator, element])),
  );
}

function timeOf(out: Emitter, value: Value, parse: string): string | undefined {
  if (value.kind !== "text") return undefined;
  const { code } = out.compute("number", `isoDay(${rangeOf(value)})`);
  out.line(`if (${code} !== ${code}) ${code} = ${parse}(${out.real(value)});`);
  return code;
}

function newDate(out: Emitter, value: Value, more?: Value): Value | undefined {
  if (more) return undefined;
  const isTime = typeOf(value) === "number" || typeOf(value) === "date";
  const time = isTime ? out.compute("date", `clipTime(${numericCode(value)})`).code : timeOf(out, value, "Date.parse");
  return time === undefined ? undefined : simple("date", time);
}

const onDate =
  (gives: Simple["kind"], code: (time: string) => string): BuiltIn["compile"] =>
  (out, date) =>
    typeOf(date) === "date" && out.compute(gives, code(numericCode(date)));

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

  [
    ".split",
    {
      compile: (out, text, ...rest) =>
        split(out, text, ...rest) ??
        (typeOf(text) === "string" &&
          rest.length === 1 &&
          typeOf(rest[0]!) === "string" &&
          strings(out, `${out.real(text)}.split(${out.real(rest[0]!)})`)),
    },
  ],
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
  [
    ".toLowerCase",
    {
      gives: "string",
      on: STRINGS,
      compile: (out, text) =>
        text.kind === "text" &&
        out.branch(
          isAscii(out, text),
          () => ({ ...text, bytes: out.hoist(`inLowerCase(${text.bytes})`) }),
          () => out.compute("string", `${out.real(text)}.toLowerCase()`),
        ),
    },
  ],
  ...each("toUpperCase trim trimStart trimEnd", () => ({ gives: "string", on: STRINGS })),
  ...each("charAt substr padStart padEnd repeat replace replaceAll normalize toFixed toPrecision toString", () => ({
    gives: "string",
  })),
  ...each("charCodeAt search", () => ({ gives: "number" })),
  ...each("codePointAt match exec at concat flat toReversed", () => ({})),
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
