// Methods of strings, on ranges of UTF-8.

import type { Emitter, Quick } from "../emitter.js";
import { bytesOf, holds, rangeOf } from "../operators.js";
import { Separators } from "../support/separators.js";
import { choose, known, type List, mapChoice, not, simple, type Text, typeOf, type Value } from "../value.js";

export const integerOf = (value: Value | undefined) =>
  value?.kind === "known" && Number.isInteger(value.value) && Math.abs(Number(value.value)) < 2 ** 30
    ? Number(value.value)
    : undefined;

/** The test that a text has no character beyond ASCII that a class matches. Mostly its whole buffer has none. */
function lacks(out: Emitter, text: Text, characters: string, flags = ""): string {
  const pattern = out.constant(new RegExp(`(?=[^\\0-\\x7f])${characters}`, flags));
  const isAscii = `${out.hoist(`Decoder.of(${text.bytes})`)}.hasOnlyAscii(${text.start}, ${text.end})`;
  return `(${out.hoist(`lacks(${text.bytes}, ${pattern})`)} || ${isAscii})`;
}

export const inCase =
  (name: "Lower" | "Upper"): Quick =>
  (out, text) =>
    text.kind === "text" &&
    out.branch(
      lacks(out, text, `\\p{Changes_When_${name}cased}`, "u"),
      () => ({ ...text, bytes: out.hoist(`in${name}Case(${text.bytes})`) }),
      () => out.compute("string", `${out.real(text)}.to${name}Case()`),
    );

export const trim =
  (name: string): Quick =>
  (out, text) => {
    if (text.kind !== "text") return undefined;
    const start = name === "trimEnd" ? text.start : out.compute("number", `afterSpaces(${rangeOf(text)})`).code;
    const rest = { ...text, start };
    return name === "trimStart" ? rest : { ...rest, end: out.compute("number", `beforeSpaces(${rangeOf(rest)})`).code };
  };

export function slice(out: Emitter, text: Value, from: number | undefined, to: number | undefined): Value | undefined {
  if (text.kind !== "text" || from === undefined || to === undefined) return undefined;
  const offset = (index: number) =>
    out.compute("number", `offsetOf(${rangeOf(text)}, ${index}, ${out.hoist(`Decoder.of(${text.bytes})`)}.isAscii)`)
      .code;
  const start = from === 0 ? text.start : offset(from);
  return { ...text, start, end: to === Number.POSITIVE_INFINITY ? text.end : `Math.max(${start}, ${offset(to)})` };
}

export const endOf = (value: Value | undefined) => (value ? integerOf(value) : Number.POSITIVE_INFINITY);

/** One character, or a class of them with perhaps a plus. */
const ONE_CLASS = /^(?:\\[sSwWdDtn]|\\[^\w]|[^\\^$.*+?()[\]{}|]|\[(?:\\.|[^\\\]])+\])(\+?)$/;

/** What lies between the ASCII characters that separate a text, as ranges of it. With `runs`, those that touch are one. */
function piecesOf(out: Emitter, text: Text, separates: (character: string) => boolean, runs: boolean) {
  const table = out.constant(new Separators(separates));
  const first = out.compute("number", `arena.split(${rangeOf(text)}, ${table}, ${runs})`).code;
  const bound = (index: string, side: number) =>
    out.compute("number", `arena.integers[${first} + 2 * ${index} + ${side}]`).code;
  const length = out.compute("number", `(arena.size - ${first}) >> 1`).code;
  const at = (index: string): Text => ({ ...text, start: bound(index, 0), end: bound(index, 1) });
  return { kind: "list", length, at } as const;
}

/** Beyond ASCII, pieces stay ranges only if the separator matches nothing there. */
function splitText(out: Emitter, text: Value, separator: Value): Value | undefined {
  if (text.kind !== "text" || separator.kind !== "known") return undefined;
  const { value } = separator;
  const isCharacter = bytesOf(separator)?.length === 1;
  const [, runs] = (value instanceof RegExp && /^g?$/.test(value.flags) && ONE_CLASS.exec(value.source)) || [];
  if (!isCharacter && runs === undefined) return undefined;
  const pattern = value instanceof RegExp && new RegExp(value.source);
  const matches = (character: string) => (pattern ? pattern.test(character) : character === value);
  const pieces = () => piecesOf(out, text, matches, runs === "+");
  if (!pattern) return pieces();
  return out.branch(lacks(out, text, pattern.source), pieces, () =>
    strings(out, `${out.real(text)}.split(${out.constant(value)})`),
  );
}

function strings(out: Emitter, code: string): List {
  const array = out.compute("any", code).code;
  return { kind: "list", length: `${array}.length`, at: (index) => simple("string", `${array}[${index}]`) };
}

/** The runs of one class are the pieces between all other characters, less an empty one at either end. */
export function match(out: Emitter, text: Value, wanted?: Value): Value | undefined {
  const value = wanted?.kind === "known" && wanted.value;
  if (text.kind !== "text" || !(value instanceof RegExp) || value.flags !== "g") return undefined;
  if (ONE_CLASS.exec(value.source)?.[1] !== "+") return undefined;
  const pattern = new RegExp(value.source);
  const runs = (): List => {
    const pieces = piecesOf(out, text, (character) => !pattern.test(character), true);
    const count = (index: string) => out.compute("number", `+${not(out.truth(pieces.at(index)))}`).code;
    const [before, after] = [count("0"), count(`(${pieces.length} - 1)`)];
    const length = out.compute("number", `${pieces.length} - ${before} - ${after}`).code;
    return { kind: "list", length, at: (index) => pieces.at(`(${index} + ${before})`) };
  };
  const found = out.branch(lacks(out, text, `(?!${value.source})`), runs, () =>
    strings(out, `${out.real(text)}.match(${out.constant(value)}) ?? []`),
  );
  return mapChoice(found, (list) => choose(`(${(list as List).length} > 0)`, list, known(null)));
}

export function affix(out: Emitter, isStart: boolean, text: Value, part?: Value, position?: Value): Value | undefined {
  const wanted = bytesOf(part);
  if (text.kind !== "text" || !wanted || position) return undefined;
  const at = isStart ? text.start : `${text.end} - ${wanted.length}`;
  return simple("boolean", `(${text.end} - ${text.start} >= ${wanted.length} && ${holds(out, text, at, wanted)})`);
}

export function split(out: Emitter, text: Value, separator?: Value, limit?: Value): Value | undefined {
  // What a group matches is put among the pieces, and may be undefined.
  const isPattern =
    separator?.kind === "known" && separator.value instanceof RegExp && !/\((?!\?:)/.test(separator.value.source);
  const givesStrings =
    typeOf(text) === "string" && separator && !limit && (isPattern || typeOf(separator) === "string");
  return givesStrings
    ? (splitText(out, text, separator) ?? strings(out, `${out.real(text)}.split(${out.real(separator)})`))
    : undefined;
}
