// Small files of awkward values. In each set of them, only some columns are awkward, so that the rest stay typed.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Timestamp, write } from "@heddle/storage";

const WORDS = ["a", "b", "ab", "abc", "B", "the quick fox", "a,b,,c", " a  b ", "1", "12.5", "2024-03-01"];
const ODD_WORDS = [
  "",
  "é",
  "é a",
  "😀",
  "a😀b",
  "\uffff",
  "\x7f",
  "İ",
  "ß\u3000",
  "\u00a0 É\t",
  "a\u00a0b",
  'say "a"',
  "a".repeat(40),
  "toString",
];
const DIGITS = ["0", "1", "7", "-3", "2.5", "100", "0.1"];
const ODD_DIGITS = [
  "",
  " 1 ",
  "0x10",
  "1e3",
  "-0",
  "1.",
  ".5",
  "-",
  "1.2.3",
  "12345678901234567",
  "0.30000000000000004",
  "Infinity",
  "7px",
  "007",
];
const DAYS = ["2024-02-29", "2023-12-31", "2024-03-01", "1969-12-31"];
const ODD_DAYS = ["2023-02-30", "2024-13-01", "0001-01-01", "2024-03-01T10:00:00Z", "March 1, 2024", ""];

const object = (fields) => ({ kind: "object", fields });
const list = (element) => ({ kind: "list", element });

/** What each source's records are meant to be. */
export const TYPES = {
  parquet: object({
    id: "bigint",
    big: "bigint",
    i: "number",
    n: "number",
    price: "number",
    day: "date",
    at: "date",
    s: "string",
    k: "string",
    flag: "boolean",
    tags: list("string"),
    p: "string",
  }),
  csv: object({ k: "string", s: "string", n: "string", day: "string" }),
  jsonLines: object({
    i: "number",
    n: "number",
    k: "string",
    s: "string",
    flag: "boolean",
    tags: list("string"),
    inner: object({ x: "number", y: "string" }),
  }),
  textFile: "string",
};

export async function writeInputs(root, { below, pick, chance, times }) {
  /** Makes a column's values, which in some files are sometimes odd. */
  const column = (usual, ...odd) => {
    const share = pick(0, 0, 0, 5, 30);
    return () => (chance(share) ? pick(...odd) : usual());
  };
  const key = () => column(() => pick("a", "b", "c", "ab"), "", "é", "😀");
  const words = (...more) => column(() => pick(...WORDS), ...ODD_WORDS, ...more);
  const save = (name, text) => {
    mkdirSync(join(root, name, ".."), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  save("ballast.jsonl", " ".repeat(2 ** 18));
  for (let file = 0; file < 3; file++) {
    const count = pick(1, 7, 20, 40);
    const rows = (makers) =>
      times(count, () => Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make()])));
    const schema = {
      id: "int64",
      big: "int64",
      i: "int32",
      n: "double",
      price: "decimal(10,2)",
      day: "date",
      at: "timestamp",
      s: "string",
      k: "string",
      flag: "boolean",
      tags: ["string"],
    };
    const table = rows({
      id: column(() => BigInt(below(6)), null),
      big: column(() => BigInt(below(2000) - 1000), 2n ** 53n - 1n, 2n ** 40n, 2n ** 53n + 1n, -(2n ** 62n)),
      i: column(() => 10 * file + below(8), null),
      n: column(() => (below(200) - 50) / 10, Number.NaN, -0, 0, Number.POSITIVE_INFINITY, 1e300, null),
      price: () => below(10_000) / 100,
      day: column(() => new Date(Date.UTC(2022 + file, below(12), 1 + below(28))), null, new Date(-86_400_000)),
      at: column(() => new Date(1.7e12 + below(1e9)), Timestamp.fromEpochNanoseconds(1_700_000_000_000_001_000n), null),
      s: words(null),
      k: key(),
      flag: column(() => chance(50), null),
      tags: column(() => times(below(3), () => pick("x", "y")), null),
    });
    await write("parquet", join(root, "parquet", `p=${pick("a", "b", "2024-03-01")}`, `f=${file}`), table, { schema });

    const quoted = (text) => (/[",]|^ /.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const cells = rows({
      k: key(),
      s: words(),
      n: column(() => pick(...DIGITS), ...ODD_DIGITS),
      day: column(() => pick(...DAYS), ...ODD_DAYS),
    });
    const csv = cells.map((row) =>
      chance(3) ? "a,b,1,2024-01-01,one too many" : Object.values(row).map(quoted).join(),
    );
    save(`csv/${file}.csv`, ["k,s,n,day", ...csv, ""].join(pick("\n", "\r\n")));

    const lines = rows({
      i: column(() => below(8), null, undefined, "3"),
      n: column(() => (below(200) - 50) / 10, null, undefined, 1e21, [1]),
      k: column(key(), undefined, null, 1),
      s: words("\ud83d", undefined, "line\nbreak"),
      flag: column(() => chance(50), undefined, 0),
      tags: () => times(below(3), () => pick("x", "y")),
      inner: column(() => ({ x: below(5), y: pick(...WORDS) }), null, undefined, { x: 1 }, { y: "y", x: null }, 5),
    }).map((row) => JSON.stringify(row));
    const oddLine = column(
      () => undefined,
      "{broken",
      '{"i":1,"i":2,"\\u006b":"b","n":-0}',
      '{"n":12345678901234567890,"k":"a"}',
      "null",
    );
    save(`jsonLines/${file}.jsonl`, lines.map((line) => oddLine() ?? line).join("\n"));

    const word = words();
    save(`textFile/${file}.txt`, times(count, () => times(below(4), word).join(pick(" ", " ", ",", "\t"))).join("\n"));
  }
}
