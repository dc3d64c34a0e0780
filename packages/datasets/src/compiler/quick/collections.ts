// Methods of arrays, sets and maps, without the objects that they would make or be given.

import type { Emitter, Quick } from "../emitter.js";
import { join, same } from "../operators.js";
import { IntegerIndex } from "../support/numbers.js";
import { type Compound, choose, known, NEVER, not, numericCode, simple, typeOf, type Value } from "../value.js";

const MAX_UNROLLED_MEMBERS = 12;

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

export function lookUp(out: Emitter, method: "has" | "get", collection: Value, key?: Value): Value | undefined {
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

export function includes(out: Emitter, list: Value, wanted?: Value, from?: Value): Value | undefined {
  const members = elementsOf(list);
  return members && !from ? among(out, members, wanted) : undefined;
}

/** The first element that passes a test, or with `wanted` false fails it, and what there is if none does. */
export const search =
  (wanted: boolean, found: (element: Value) => Value, otherwise: Value): Quick =>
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

export function map(out: Emitter, list: Value, callback?: Value): Value | undefined {
  if (callback?.kind !== "function" || callback.arity > 2) return undefined;
  const elements = elementsOf(list);
  if (elements) return out.array(...elements.map((element, at) => callback.call(element, known(at))));
  if (list.kind !== "list" || !callback.isSteady) return undefined;
  // An element is computed wherever it is used. This pass is for any that would throw, and is otherwise optimised away.
  const at = (index: string) => out.repeatedly(() => callback.call(list.at(index), simple("number", index)));
  out.loop(list.length, at);
  return { kind: "list", length: list.length, at };
}

export function filter(out: Emitter, list: Value, callback?: Value): Value | undefined {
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
export function reduce(out: Emitter, list: Value, callback?: Value, start?: Value): Value | undefined {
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

export function joinArray(out: Emitter, array: Value, separator: Value = known(",")): Value | undefined {
  const elements = array.kind === "array" ? [...(array as Compound).fields.values()] : [];
  const isSpelt = (value: Value) => ["string", "number", "bigint", "boolean"].includes(typeOf(value));
  if (elements.length === 0 || !elements.every(isSpelt) || typeOf(separator) !== "string") return undefined;
  return join(
    out,
    elements.flatMap((element, at) => (at === 0 ? [element] : [separator, element])),
  );
}
