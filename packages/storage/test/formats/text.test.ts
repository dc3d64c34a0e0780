import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { KeyValueTextFormat, TextFormat } from "../../dist/formats/text/reader.js";
import { WholeTextFilesFormat } from "../../dist/formats/whole-files/reader.js";
import type { TextOptions } from "../../dist/index.js";
import { expectEqual, failure, MemoryFiles, readAll, readSplit } from "../memory-files.js";

interface HadoopCase {
  name: string;
  contentBase64: string;
  delimiterBase64?: string;
  splitSize: number;
  splits: { start: number; length: number; records: [number, string][] }[];
}

const cases: HadoopCase[] = JSON.parse(readFileSync(new URL("../fixtures/splits.json", import.meta.url), "utf8"));

const text = (content: string | Uint8Array, options: TextOptions = {}, chunkSize?: number) =>
  new TextFormat("f.txt", { ...options, fileSystem: new MemoryFiles({ "f.txt": content }, chunkSize) });

function scan(content: Buffer, delimiter: string | undefined) {
  const records = content
    .toString()
    .replace(/^\ufeff/, "")
    .split(delimiter ?? /\r\n|\r|\n/);
  return records.at(-1) === "" ? records.slice(0, -1) : records;
}

describe("splits and records as Hadoop has them", () => {
  test.each(cases)("$name", async ({ contentBase64, delimiterBase64, splitSize, splits }) => {
    const content = Buffer.from(contentBase64, "base64");
    const delimiter = delimiterBase64 && Buffer.from(delimiterBase64, "base64").toString();
    for (const chunkSize of [1, 2, 3, 65536]) {
      const format = text(content, { splitSize, delimiter }, chunkSize);
      const read = [];
      for (const split of await format.splits({ parallelism: 2 })) {
        read.push([split.start, split.length, await readSplit(format, split)]);
      }
      expect(read).toEqual(
        splits.map(({ start, length, records }) => [start, length, records.map(([, line]) => line)]),
      );
    }
  });
});

describe("any splits and chunks give the records of one scan", () => {
  const delimiters = [undefined, "|", "||", "|||", "\n\n", "aba", "aab", "abab", "é", "\r\n"];
  const pieces = ["a", "b", "ab", "|", "||", "\n", "\r", "\r\n", "é", "😀", "\ufeff", "\u2028", [0xff], [0xe2, 0x82]];

  test.each(delimiters)("with the delimiter %j", async (delimiter) => {
    const piece = fc.constantFrom(...pieces, ...Array(4).fill(delimiter ?? "\n"));
    const contents = fc.array(piece, { maxLength: 20 }).map((parts) => Buffer.concat(parts.map((p) => Buffer.from(p))));
    const property = fc.asyncProperty(contents, fc.integer({ min: 1, max: 30 }), async (content, chunkSize) => {
      for (let splitSize = 1; splitSize <= content.length; splitSize++) {
        expectEqual(await readAll(text(content, { splitSize, delimiter }, chunkSize)), scan(content, delimiter));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: casesOf(40) });
  });

  test.each([undefined, "||"])("when records and runs are longer than a batch (%j)", async (delimiter) => {
    const content = Buffer.from(`a\r\n${"é".repeat(150_001)}\r${"|".repeat(200_001)}b\n${"line||\r\n".repeat(30_000)}`);
    for (const splitSize of [50_001, 65_536, 400_000, 10 ** 9]) {
      expectEqual(await readAll(text(content, { splitSize, delimiter })), scan(content, delimiter));
    }
  });
});

describe("the record limit", () => {
  test.each([undefined, "<>"])("is exact (%j)", async (delimiter) => {
    for (const chunkSize of [1, 1000]) {
      for (const tail of ["", delimiter ?? "\r\n"]) {
        const content = `a${delimiter ?? "\n"}0123456789${tail}`;
        expect(await readAll(text(content, { delimiter, maxRecordSize: 10 }, chunkSize))).toEqual(["a", "0123456789"]);
        await expect(readAll(text(content, { delimiter, maxRecordSize: 9 }, chunkSize))).rejects.toMatchObject(
          failure("RECORD_TOO_LARGE", /f\.txt, line \d \(byte \d\).* 9 bytes.*maxRecordSize/),
        );
      }
    }
  });

  test("is 64 MiB, and nothing much past it is read", async () => {
    const fileSystem = new MemoryFiles({ f: Buffer.alloc(100 * 2 ** 20, "x") });
    await expect(readAll(new TextFormat("f", { fileSystem }))).rejects.toThrow(/larger than 64 MiB/);
    expect(fileSystem.bytesRead).toBeLessThan(65 * 2 ** 20);
  });
});

describe("encodings", () => {
  const utf16 = Buffer.from("\ufeffé\r\n😀\r\n", "utf16le");

  test("UTF-16 is refused with the option that reads it", async () => {
    await expect(readAll(text(utf16))).rejects.toMatchObject(failure("INVALID_ENCODING", /encoding: "utf-16le"/));
    expect(await readAll(text(utf16, { encoding: "UTF-16", splitSize: 3 }, 3))).toEqual(["é", "😀"]);
  });

  test.each(["id\r\n1\r\n", "Привет, мир\n"])("so is %j without a byte order mark", async (content) => {
    const little = Buffer.from(content, "utf16le");
    await expect(readAll(text(little))).rejects.toMatchObject(failure("INVALID_ENCODING", /"utf-16le"/));
    const fileSystem = new MemoryFiles({ f: Buffer.from(little).swap16() });
    await expect(readAll(new WholeTextFilesFormat("f", { fileSystem }))).rejects.toThrow(/"utf-16be"/);
  });

  test("other NULs are text", async () => {
    expect(await readAll(text("\0\0\0\0a\0b\nc\0d\n"))).toEqual(["\0\0\0\0a\0b", "c\0d"]);
    expect(await readAll(text("a\0b\0", { delimiter: "\0" }))).toEqual(["a", "b"]);
    expect(await readAll(text("a\0b\0", { encoding: "utf-8" }))).toEqual(["a\0b\0"]);
  });

  test("windows-1252 is not taken for Latin-1", async () => {
    expect(await readAll(text(Buffer.from([0x80, 0xe9]), { encoding: "windows-1252" }))).toEqual(["€é"]);
  });

  test("a named encoding is strict", async () => {
    await expect(readAll(text(Buffer.from("a\nb\xe9\n", "latin1"), { encoding: "utf8" }))).rejects.toThrow(/line 2/);
    await expect(readAll(text(utf16.subarray(0, -1), { encoding: "utf-16le" }))).rejects.toThrow(/not valid utf-16le/);
    await expect(readAll(text("\ufeffé", { encoding: "latin1" }))).rejects.toThrow(/marked as UTF-8/);
  });
});

test.each([{ splitSize: 0 }, { splitSize: 1.5 }, { delimiter: "" }, { encoding: "x" }, { maxRecordSize: 2 ** 30 }])(
  "%j is refused at once",
  (options) => expect(() => text("", options)).toThrow(Object.keys(options)[0]),
);

test("key-value lines are cut at their first separator", async () => {
  const fileSystem = new MemoryFiles({ f: "a\t1\t2\nb\n\t3\nc=>4\n" });
  expect(await readAll(new KeyValueTextFormat("f", { fileSystem }))).toEqual([
    ["a", "1\t2"],
    ["b", ""],
    ["", "3"],
    ["c=>4", ""],
  ]);
  expect(await readAll(new KeyValueTextFormat("f", { fileSystem, separator: "=>" }))).toContainEqual(["c", "4"]);
});

test("whole files are packed into splits, and never cut", async () => {
  const fileSystem = new MemoryFiles({ a: "\ufeff1\r\n", b: "", c: "é", d: "0123456789", e: "x" });
  const format = new WholeTextFilesFormat("a,b,c,d,e", { fileSystem, splitSize: 8 });
  const splits = await format.splits({ parallelism: 2 });
  expect(splits.map((split) => format.describe(split))).toEqual([
    "3 files, a to c",
    "d, bytes 0 to 10",
    "e, bytes 0 to 1",
  ]);
  expect(await readAll(format)).toEqual([
    ["a", "1\r\n"],
    ["b", ""],
    ["c", "é"],
    ["d", "0123456789"],
    ["e", "x"],
  ]);
  await expect(readAll(new WholeTextFilesFormat("d", { fileSystem, maxRecordSize: 9 }))).rejects.toThrow(
    /maxRecordSize/,
  );
});
