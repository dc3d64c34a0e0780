import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { compileLines } from "../../dist/formats/json-lines/line-compiler.js";
import { JsonLinesFormat } from "../../dist/formats/json-lines/reader.js";
import { ShapeLearner } from "../../dist/formats/json-lines/shape.js";
import { expectEqual, failure, MemoryFiles, readAll } from "../memory-files.js";

const read = (content: string | Uint8Array, splitSize?: number) =>
  readAll(new JsonLinesFormat("f.jsonl", { splitSize, fileSystem: new MemoryFiles({ "f.jsonl": content }) }));

test("each line that is not blank is one value, at every split size", async () => {
  const content = '\ufeff{"a":"x\u2028y\u2029"}\r\n\n  \n[1]\n\ufeffnull\n"é"';
  for (let size = 1; size < 50; size++)
    expect(await read(content, size)).toEqual([{ a: "x\u2028y\u2029" }, [1], null, "é"]);
});

test("a bad line is named alike at every split size, and its text cannot drive a terminal", async () => {
  for (let size = 1; size < 20; size++) {
    await expect(read('"é"\r\n\r\n{"a":\x1b[2J\n2\n', size)).rejects.toMatchObject(
      failure("MALFORMED_JSON", /^f\.jsonl, line 3 \(byte 8\): \P{Cc}*`\{"a":\\u001b\[2J`/u),
    );
  }
});

test("a file cut inside a value, or not in UTF-8, is an error", async () => {
  await expect(read('{"a":1}\n{"a":')).rejects.toMatchObject(failure("MALFORMED_JSON", /line 2/));
  await expect(read(Buffer.from('1\n"é"\n', "latin1"))).rejects.toMatchObject(failure("INVALID_ENCODING", /line 2/));
});

/** What code that has learnt from `examples` makes of a line: one value, or none if it leaves the line to JSON.parse. */
function shortCut(examples) {
  const learner = new ShapeLearner();
  for (const example of examples) learner.learn(example);
  const addLines = compileLines(learner.root, "number");
  return (line) => {
    const bytes = Buffer.from(`${line}\n`);
    const values = [];
    addLines(bytes, bytes.toString("latin1"), 0, bytes.length, values, []);
    return values;
  };
}

test("the short cut takes the lines that it has learnt, and agrees with JSON.parse on any damage to them", () => {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...'"\\{}[],: \t-+.eE019tnu\0é'));
  const property = fc.property(
    fc.jsonValue({ maxDepth: 3, stringUnit: "binary" }),
    fc.array(edit, { minLength: 20 }),
    (value, edits) => {
      const line = JSON.stringify(value);
      const take = shortCut([JSON.parse(line)]);
      expectEqual(take(line), [JSON.parse(line)]);
      for (const [place, removed, added] of edits) {
        const damaged = [...line].toSpliced(place % line.length, removed, added).join("");
        for (const taken of take(damaged)) expectEqual(taken, JSON.parse(damaged));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: casesOf(500) });
});

test("the short cut rounds numbers as JSON.parse does", () => {
  const take = shortCut([]);
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,17})?([eE][-+]?\d{1,3})?$/);
  fc.assert(
    fc.property(number, (text) => Object.is(take(text)[0], JSON.parse(text))),
    { seed: 2, numRuns: casesOf(10_000) },
  );
});

test("an integer that a double would round keeps every digit, with or without the short cut", async () => {
  const line =
    '{"id": 9007199254740993,"list":[-12345678901234567890,9007199254740991,1e21,9007199254740993.5],"__proto__":9007199254740992,"text":"\\":9007199254740993"}';
  const fileSystem = new MemoryFiles({ "f.jsonl": `${line}\n`.repeat(2000) });
  for (const [largeIntegers, large] of [
    [undefined, BigInt],
    ["string", String],
    ["number", Number],
  ]) {
    const values = await readAll(new JsonLinesFormat("f.jsonl", { fileSystem, largeIntegers }));
    for (const value of [values[0], values.at(-1)]) {
      expect(Object.entries(value)).toEqual([
        ["id", large("9007199254740993")],
        ["list", [large("-12345678901234567890"), 2 ** 53 - 1, 1e21, 2 ** 53 + 2]],
        ["__proto__", large("9007199254740992")],
        ["text", '":9007199254740993'],
      ]);
    }
  }
  expect(await read("18446744073709551615")).toEqual([2n ** 64n - 1n]);
});

test("Python's NaN and infinities are numbers, but not inside strings, with or without the short cut", async () => {
  const line =
    '{"a": NaN, "NaN": [Infinity, {"b": -Infinity}, 9007199254740993], "s": "\\" NaN, -Infinity\\\\", "t": "NaN"}';
  const expected = { a: NaN, NaN: [Infinity, { b: -Infinity }, 2n ** 53n + 1n], s: '" NaN, -Infinity\\', t: "NaN" };
  const values = await read(`${line}\n`.repeat(2000));
  expect([values[0], values.at(-1)]).toEqual([expected, expected]);
  expect(shortCut([[0]])("[NaN, -Infinity,Infinity]")).toEqual([[NaN, -Infinity, Infinity]]);
  expect(await read("NaN\n-Infinity")).toEqual([NaN, -Infinity]);
});

test.each([
  "-NaN",
  "1NaN",
  "NaN.5",
  "NaNe1",
  "nan",
  "Infinity1",
  "+Infinity",
  "--Infinity",
  "{NaN:1}",
  '"NaN',
  "NaN NaN",
])("[%s] is still not JSON", async (text) => {
  await expect(read(`[${text}]`)).rejects.toMatchObject({ code: "MALFORMED_JSON" });
  expect(shortCut([[0]])(`[${text}]`)).toEqual([]);
});

test("keys stay data in generated code", () => {
  const line = '{"__proto__": {"a": 1}, "\\"};throw 1;//\u2028": [1, 2]}';
  const [value] = shortCut([JSON.parse(line)])(line);
  expect(Object.entries(value)).toEqual(Object.entries(JSON.parse(line)));
});

test("a long file whose shape keeps changing is read whole, and a late bad line is placed", async () => {
  const values = Array.from({ length: 30_000 }, (_, id) => ({
    id,
    [`key${id >> 11}`]: [`é${id}`],
    ...(id % 7 ? {} : { [id]: null }),
  }));
  const content = values.map((value) => JSON.stringify(value)).join("\r\n");
  expectEqual(await read(content), values);
  await expect(read(`${content}\r\n{"id":01}\r\n`)).rejects.toMatchObject(failure("MALFORMED_JSON", /line 30001 /));
});
