import { allRows, arrayOf, picked, valuesAt } from "@heddle/storage/internal";
import { expect, test } from "vitest";
import { Emitter } from "../dist/compiler/emitter.js";
import { load, shapeOf } from "../dist/compiler/layout.js";

// Each of these has two rows.
const text = { kind: "text", bytes: Buffer.from("abé"), starts: Int32Array.of(0, 1), ends: Int32Array.of(1, 4) };
const LEAVES = [
  text,
  { ...text, isDictionary: true },
  { kind: "values", values: [[7], "x"], isPlain: true },
  ...["number", "bigint", "date", "boolean"].map((kind) => ({ kind, values: Float64Array.of(1, 0) })),
  ...[undefined, null, 0, 5, "", "undefined", true, false, 3n].map((value) => ({ kind: "constant", value })),
];

const object = (name, field) => ({ kind: "object", names: [name], fields: [field] });

const holdersOf = (vector) => [
  picked(vector, Int32Array.of(1, 0)),
  picked(vector, Int32Array.of(1, -1), "undefined"),
  picked(vector, Int32Array.of(1, -1), "null"),
  object("0", picked(vector, Int32Array.of(1, -1), "missing")),
  object("0", vector),
  object("a,b", vector),
  arrayOf(vector),
  arrayOf(vector, text),
  { kind: "lists", starts: Int32Array.of(0, 2), ends: Int32Array.of(2, 2), source: vector },
];

function readerOf(vector) {
  const out = new Emitter();
  out.body(() => out.line(`return ${out.real(load(out, vector, "input", "row"))};`));
  return out.finish("input, row", (call) => `return ${call};`);
}

test("code that is compiled for one vector reads every other of the same shape", () => {
  const shallow = LEAVES.flatMap(holdersOf);
  const readers = new Map();
  for (const vector of [...LEAVES, ...shallow, ...shallow.flatMap(holdersOf)]) {
    const shape = shapeOf(vector);
    if (!readers.has(shape)) readers.set(shape, readerOf(vector));
    const read = readers.get(shape);
    expect([read(vector, 0), read(vector, 1)], shape).toStrictEqual(valuesAt(vector, allRows(2)));
  }
});
