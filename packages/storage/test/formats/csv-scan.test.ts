import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { upTo } from "../workspace.js";
import { bytesOf, circumstances, expectScanAsRead, lineEnd, needOf, rarely, shapesOf } from "./scanning.js";

const GOOD = [
  "",
  "1",
  "a",
  "b",
  "é😀",
  "x".repeat(17),
  '""',
  '"a"',
  '"p,q"',
  '"p\r\nq"',
  '"say ""é"" twice or so"',
  " 2",
];
const ODD = ['5" disk', '"a"b', '"open', '"C:\\"', '"a\\"b"', '"a\\\\"', '"\\n"', `"''=1"`, "\ufeffa", "\ue000", "```"];
const field = rarely(fc.constantFrom(...ODD), fc.constantFrom(...GOOD));
const TOPS = ["a,b,c", "a,b,c", '"a",b,é', "\ufeffa,b,c,", "sep=,\na,b,c", "a, b, c", "a", ",b,__proto__"];

const file = fc.constantFrom(...TOPS).chain((top) => {
  const width = top === "a" ? 1 : 3;
  const fitting = fc.array(field, { minLength: width, maxLength: width });
  const cells = rarely(fc.array(field, { maxLength: 5 }), fitting, 6).map((row) =>
    row.join(top.includes(" ") ? ", " : ","),
  );
  const rows = fc.array(fc.tuple(rarely(fc.constantFrom(top, `${top},`, ",,"), cells), lineEnd), {
    maxLength: 25,
    size: "max",
  });
  return fc
    .tuple(rows, fc.nat(2))
    .map(([lines, cut]) => `${top}\n${lines.flat().join("")}`.slice(0, -cut || undefined));
});
const need = rarely(fc.constant("all"), fc.subarray(["a", "b", "c", "é", "day", "column_2", "none"]), 2).map((names) =>
  names === "all" ? names : new Map(names.map((name) => [name, "all"])),
);
const options = fc.constantFrom({}, { skipLines: 0 }, { escape: "\\" }, { quoting: false }, { header: false });

test("a scan of CSV gives what a read does", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom("f", "day=1/b=2/f"),
    file,
    fc.constantFrom(",", ",", "\t", ";"),
    need,
    options,
    circumstances,
    (path, text, separator, need, options, more) =>
      expectScanAsRead("csv", path, bytesOf(text.replaceAll(",", separator)), need, { separator, ...options, ...more }),
  );
  await fc.assert(property, { seed: 1, numRuns: casesOf(1000) });
});

test("many rows, and many columns, with odd ones among them", async () => {
  const long = upTo(9000).map((n) => (n % 99 === 0 ? `"''=${n}",x` : `${n},"é\n""${n}"`));
  await expectScanAsRead("csv", "f", ["a,b", ...long].join("\r\n"), "all");
  const wide = upTo(120).map((row) => upTo(200).map((column) => `c${row * column + column}`));
  await expectScanAsRead("csv", "f", wide.join("\n"), needOf({ c0: "all", c150: "all" }));
});

test("a scan has only the needed columns, in the header's order, whatever the rows are like", async () => {
  const files = { "day=1/f": `a,b,c\n1,2,3\n"''=1",5" disk\n` };
  const shapes = (need) => shapesOf("csv", files, needOf(need));
  expect(await shapes({ day: "all", c: "all", b: "converted", a: {} })).toEqual(["{a: text,c: text,day: constant}"]);
  expect(await shapes("converted")).toEqual(["{a: text,b: text,c: text,day: constant}"]);
  expect(await shapes({})).toEqual(["{}"]);
});
