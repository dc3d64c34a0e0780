import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { upTo } from "../workspace.js";
import { bytesOf, circumstances, expectScanAsRead, lineEnd, needOf, rarely, shapesOf } from "./scanning.js";

const words = (list) => fc.constantFrom(...list.split(" "));

const number = fc.oneof(
  words("0 -0 7 -12.50 0.1 1e3 1E+22 1e23 25e-23 -0.0e0 1e999 1e-999 0e99999999999 NaN Infinity -Infinity"),
  words("9007199254740991 9007199254740992 -9007199254740993 9007199254740993.0 123456789012345678901234567890"),
  fc.double().map(String),
  fc
    .tuple(fc.maxSafeInteger(), fc.nat(9999), fc.integer({ min: -30, max: 30 }))
    .map(([a, b, c]) => `${a >> b}.${b}e${c}`),
);
const character = rarely(
  words(String.raw`\ud83d \ude00`),
  words(String.raw`a é 😀 NaN 0123456789abcdef \" \\ \/ \n \t \b \f \r \u0000 \u00E9 \u20ac \ud83d\ude00`),
);
const string = fc.array(character, { maxLength: 4 }).map((characters) => `"${characters.join("")}"`);
const key = words(String.raw`a a \u0061 b é \u00e9 day a_long_name_1 a_long_name_2 __proto__ \ud83d`);
const gap = fc.constantFrom("", "", "", " ", " \t");
const objectOf = (value) =>
  fc
    .tuple(fc.array(fc.tuple(key, value), { maxLength: 4 }), gap)
    .map(([fields, _]) => `{${_}${fields.map(([name, field]) => `"${name}"${_}:${_}${field}${_}`).join(`,${_}`)}}`);
const arrayOf = (value) =>
  fc.tuple(fc.array(value, { maxLength: 2 }), gap).map(([all, _]) => `[${_}${all.join(`${_},`)}]`);
const scalar = fc.oneof(number, string, words("true false"));
const anything = fc.oneof(scalar, arrayOf(scalar), objectOf(scalar), arrayOf(objectOf(scalar)));

const damaged = (line) =>
  fc
    .tuple(line, fc.nat(), fc.nat(1), fc.constantFrom("", ...'"\\,:{}[]0-+.eux\t\n\0\ufeff\ue000'))
    .map(
      ([text, place, cut, piece]) =>
        text.slice(0, place % text.length) + piece + text.slice((place % text.length) + cut),
    );
/** The values of most files are of one kind, or else they would all be mixed. */
const file = fc
  .constantFrom(number, string, words("true false"), objectOf(number), objectOf(string), anything)
  .chain((kind) => {
    const line = objectOf(rarely(fc.constant("null"), kind, 6));
    const odd = fc.oneof(
      damaged(line),
      damaged(objectOf(anything)),
      rarely(anything, fc.constantFrom(" ", "\u00a0"), 1),
    );
    const lines = fc.array(fc.tuple(rarely(odd, line, 5), lineEnd), { maxLength: 12, size: "max" });
    return fc.tuple(lines, fc.boolean()).map(([all, isCut]) =>
      all
        .flat()
        .slice(0, isCut ? -1 : undefined)
        .join(""),
    );
  });

const fieldsOf = (part) => fc.dictionary(words("a b é day a_long_name_2"), part, { maxKeys: 4 });
const need = fieldsOf(fc.oneof(words("all converted"), fieldsOf(words("all")))).map(needOf);

test("a scan of JSON Lines gives what a read does", async () => {
  const property = fc.asyncProperty(
    words("f day=1/f day=__HIVE_DEFAULT_PARTITION__/f"),
    file,
    need,
    words("bigint string number"),
    circumstances,
    (path, text, need, largeIntegers, more) =>
      expectScanAsRead("jsonLines", path, bytesOf(text), need, { largeIntegers, ...more }),
  );
  await fc.assert(property, { seed: 1, numRuns: casesOf(1000) });
});

test("a line is bad or good whether or not the field in doubt is needed", async () => {
  const values = String.raw`01 - -a 1. .5 1e 1e+ +1 1.e1 -NaN 1NaN Infinit tru nul fals falsy "\x" "\u12g4" "a [1,] [,] [1} {"a"} {"a":1,} {a:1} {}{}`;
  const deep = [150, 300].map((depth) => "[".repeat(depth) + "]".repeat(depth));
  const text = [...values.split(" "), '"\t"', deep[0]].map((value) => `{"a":${value},"b":1}\n`).join("");
  for (const need of [{ a: "all" }, { a: { a: "all" } }, { b: "all" }, {}, { "\ud83d": "all" }])
    for (const more of ["", `{"a":${deep[1]}}`, '\ufeff{"a":1}', '{"\ufffd":1,"\\ud83d":2}'])
      await expectScanAsRead("jsonLines", "f", text + more, needOf(need), { max: 99 });
});

test("many lines in a block, and many fields in a line", async () => {
  const lines = upTo(8000).map((n) => (n % 999 === 0 ? "{oops" : `{"a":${n % 7 ? n : null}}`));
  await expectScanAsRead("jsonLines", "f", lines.join("\n"), needOf({ a: "all" }), { max: 99 });
  const wide = Object.fromEntries(upTo(500).map((n) => [`column_number_${n}_of_many`, `all`]));
  await expectScanAsRead("jsonLines", "f", JSON.stringify(wide), needOf(wide));
});

test("a field's shape changes as seldom as it can", async () => {
  const shapes = (values, need = "all", reading = {}) => {
    const files = Object.fromEntries(values.map((text, at) => [`f${at}`, text.replace(/^[^{].*/gm, '{"a":$&}')]));
    return shapesOf("jsonLines", files, needOf({ a: need }), {}, reading);
  };
  expect(await shapes(["1", "null", "0.12345678901234567", "{}", "2"])).toEqual(
    ["number", "number or null", "number or null", ...Array(2).fill("number or null or missing")].map(
      (a) => `{a: ${a}}`,
    ),
  );
  expect(await shapes(['{"a":{"b":true}}', "null"], { b: "all" })).toEqual([
    "{a: {b: boolean}}",
    "{a: {b: boolean} or null}",
  ]);
  expect(await shapes(['1\n"x"', ...Array(16).fill('"x"')])).toEqual([...Array(16).fill("{a: values}"), "{a: text}"]);
  const tolerance = { max: 1, ledger: { add() {} } };
  expect(await shapes(['"\\u00e9"\n{oops'], "all", { tolerance })).toEqual(["{a: text}"]);
});
