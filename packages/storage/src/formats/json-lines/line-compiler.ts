// JSON.parse looks every key and short string up in a table, and finds each object's hidden class anew. Code that is
// generated for one shape compares keys as bytes, and makes objects with literals. It is only a short cut: a line
// that it does not take, valid or not, goes to JSON.parse.

import { CONVERTERS, type LargeIntegers } from "../../values/json.js";
import { objectLiteral } from "../../vectors/object-literal.js";
import type { KeyTree, Shape } from "./shape.js";

/**
 * Adds the values of the lines from `at` on, and their offsets, for as long as they have the shape. Returns where it
 * stopped. `bytes` is UTF-8 with a line end at `stop - 1`, and `text` is the same as Latin-1.
 */
export type AddLines = (
  bytes: Buffer,
  text: string,
  at: number,
  stop: number,
  values: unknown[],
  starts: number[],
) => number;

// Each function reads from `position`, moves it on, and returns undefined if it cannot. None passes a line end.
const SCALARS = `
  const NUMBER = /-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?/y;

  function string(bytes, text) {
    const from = state.position + 1;
    let at = from, bits = 0, escaped = false;
    for (let byte = bytes[at]; ; byte = bytes[++at]) {
      bits |= byte;
      if (byte > 34 && byte !== 92) continue;
      if (byte === 34) break;
      if (byte < 32) return undefined;
      if (byte === 92) {
        escaped = true;
        if (bytes[++at] < 32) return undefined;
      }
    }
    state.position = at + 1;
    if (!escaped) return bits < 128 ? text.slice(from, at) : bytes.toString(undefined, from, at);
    try {
      return JSON.parse(bytes.toString(undefined, from - 1, at + 1));
    } catch {
      return undefined;
    }
  }

  function number(bytes, text) {
    const start = state.position;
    const first = bytes[start] === 45 ? start + 1 : start;
    let at = first, value = 0, byte = bytes[at];
    for (; byte >= 48 && byte <= 57; byte = bytes[++at]) value = value * 10 + (byte - 48);
    if (at === first) return nonFinite(bytes);
    if (bytes[first] === 48 && at > first + 1) return undefined;
    const isWhole = byte !== 46;
    if (!isWhole) {
      let scale = 1;
      for (byte = bytes[++at]; byte >= 48 && byte <= 57; byte = bytes[++at], scale *= 10) value = value * 10 + (byte - 48);
      if (scale === 1) return undefined;
      // Up to 15 digits, both are exact, so their quotient is correctly rounded.
      value /= scale;
    }
    if (at - first <= 15 && (byte | 32) !== 101) {
      state.position = at;
      return first === start ? value : -value;
    }
    NUMBER.lastIndex = start;
    NUMBER.test(text);
    const token = text.slice(start, (state.position = NUMBER.lastIndex));
    value = Number(token);
    return isWhole && state.position === at && !Number.isSafeInteger(value) ? large(token) : value;
  }

  function scalar(bytes, text) {
    const at = state.position;
    if (bytes[at] === 34) return string(bytes, text);
    if (bytes[at] <= 57) return number(bytes, text);
    ${words(["true", "false", "null"])}
    return nonFinite(bytes);
  }

  function nonFinite(bytes) {
    const at = state.position;
    ${words(["NaN", "Infinity", "-Infinity"])}
    return undefined;
  }`;

function words(literals: readonly string[]): string {
  return literals
    .map((word) => `if (${matches(word)}) { state.position = at + ${word.length}; return ${word}; }`)
    .join("\n");
}

function matches(literal: string): string {
  return [...Buffer.from(literal)].map((byte, index) => `bytes[at + ${index}] === ${byte}`).join(" && ");
}

/** Python, among others, writes a space after each comma and colon. */
const SKIP_SPACE = "if (bytes[at] === 32) at++;";

function sourceFor(root: Shape): string {
  const functions: string[] = [];
  const names = new Map<Shape, string>();

  const readerOf = (shape: Shape): string => {
    if (!shape.keys && !shape.element) return "scalar";
    const known = names.get(shape);
    if (known) return known;
    const name = `read${names.size}`;
    names.set(shape, name);
    functions.push(`function ${name}(bytes, text) {
      let at = state.position;
      ${shape.keys ? `if (bytes[at] === 123) { at++; ${fields(shape, shape.keys, [])} }` : ""}
      ${shape.element ? `if (bytes[at] === 91) { ${elements(shape.element)} }` : ""}
      return scalar(bytes, text);
    }`);
    return name;
  };

  const read = (variable: string, shape: Shape) => `
    state.position = at;
    const ${variable} = ${readerOf(shape)}(bytes, text);
    if (${variable} === undefined) return undefined;
    at = state.position;`;

  const elements = (shape: Shape) => `
    if (bytes[++at] === 93) { state.position = at + 1; return []; }
    ${read("first", shape)}
    const array = [first];
    while (bytes[at] === 44) {
      at++; ${SKIP_SPACE}
      ${read("element", shape)}
      array.push(element);
    }
    state.position = at + 1;
    return bytes[at] === 93 ? array : undefined;`;

  const fields = (shape: Shape, { ends, next }: KeyTree, keys: readonly string[]): string => {
    const branches = [...next].map(([key, rest]) => {
      const written = `${JSON.stringify(key)}:`;
      return `if (${matches(written)}) {
        at += ${Buffer.byteLength(written)}; ${SKIP_SPACE}
        ${read(`field${keys.length}`, shape.fields.get(key)!)}
        ${fields(shape, rest, [...keys, key])}
      }`;
    });
    return `
      ${ends ? `if (bytes[at] === 125) { state.position = at + 1; return ${objectLiteral(keys, (index) => `field${index}`)}; }` : ""}
      ${keys.length > 0 ? `if (bytes[at++] !== 44) return undefined; ${SKIP_SPACE}` : ""}
      ${branches.join("\n")}
      return undefined;`;
  };

  const reader = readerOf(root);
  return `const state = { position: 0 };
    ${SCALARS}
    ${functions.join("\n")}
    return (bytes, text, at, stop, values, starts) => {
      while (at < stop) {
        state.position = at;
        const value = ${reader}(bytes, text);
        if (value === undefined) break;
        const end = state.position;
        if (bytes[end] !== 10 && bytes[end] !== 13) break;
        values.push(value);
        starts.push(at);
        at = end + (bytes[end] === 13 && end + 1 < stop && bytes[end + 1] === 10 ? 2 : 1);
      }
      return at;
    };`;
}

export const compileLines = (shape: Shape, largeIntegers: LargeIntegers): AddLines =>
  new Function("large", sourceFor(shape))(CONVERTERS[largeIntegers]);
