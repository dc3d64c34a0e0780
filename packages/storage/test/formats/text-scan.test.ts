import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { textOutput } from "../../dist/formats/text/writer.js";
import { read } from "../../dist/index.js";
import { arrayOf, inputFormat, recordsOf } from "../../dist/internal.js";
import { MemoryFiles } from "../memory-files.js";
import { upTo } from "../workspace.js";
import { workspace } from "./bad-lines.js";
import { bytesOf, circumstances, expectScanAsRead, lineEnd, rarely, shapesOf } from "./scanning.js";

test("a scan of text gives what a read does", async () => {
  const piece = fc.oneof(lineEnd, fc.constantFrom("a", "k\tv", "é😀", "\ufeff", "\0", "x".repeat(63)));
  const property = fc.asyncProperty(
    fc.constantFrom("text", "text", "keyValueText"),
    fc.array(rarely(fc.constant("\ue000"), piece, 60), { maxLength: 40, size: "max" }),
    fc.constantFrom({}, {}, { encoding: "utf-8" }, { delimiter: "a" }),
    circumstances,
    (name, pieces, options, more) =>
      expectScanAsRead(name, "f", bytesOf(pieces.join("")), "all", { ...options, ...more }),
  );
  await fc.assert(property, { seed: 1, numRuns: casesOf(400) });
  expect(await shapesOf("text", { f: "é\r\n\r\nb" }, "all")).toEqual(["text"]);
});

test.each(["text", "csv", "jsonLines"] as const)("scans of %s that take turns share no memory", async (name) => {
  const files = { a: '{"v":1}\n{"v":2}\n', b: '{"v":"bb"}\n{"v":"b"}\n' };
  const fileSystem = new MemoryFiles(files);
  const scan = { need: name === "jsonLines" ? new Map([["v", "all"]]) : "all" };
  const open = [];
  for (const path of Object.keys(files)) {
    const format = inputFormat(name, path, { fileSystem });
    const [split] = await format.splits({ parallelism: 1 });
    const [scanned, read] = [format.scan(split, scan), format.read(split)];
    open.push({ scanned, read, batch: (await scanned.next()).value });
  }
  for (const { scanned, read, batch } of open) {
    expect(recordsOf(batch)).toEqual((await read.next()).value);
    await Promise.all([scanned.return(), read.return()]);
  }
  expect(fileSystem.open).toBe(0);
});

test("columns are written as their records would be", async () => {
  const written = async (batches) => {
    const chunks = [];
    for await (const chunk of textOutput().encoder().encode(batches, undefined, { guarded: 0 })) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  };
  const lines = ["", "a", "é".repeat(4), "0123456789abcdefg", "long".repeat(99)];
  const ends = Int32Array.from(lines, (_, at) => Buffer.byteLength(lines.slice(0, at + 1).join("")));
  const texts = { kind: "text", bytes: Buffer.from(lines.join("")), starts: Int32Array.of(0, ...ends), ends };
  const picked = (source, rows, absent?) => ({ kind: "picked", rows: Int32Array.from(rows), source, absent });
  const scattered = picked(texts, [4, 2, 0, 3, 3]);
  const vectors = [texts, scattered, picked(scattered, [1, 0, 4, 4, 2]), picked(texts, [1, -1, 2, 3, 0], "null")];
  // Sources this large are not taken in for each batch in turn.
  const large = [1, 2].map((byte) => picked({ ...texts, bytes: Buffer.alloc(2 ** 20, byte) }, [1, 3, 3, 0, 1]));
  const batches = [...vectors, ...large, ...large, arrayOf(texts, scattered)].map((vector) => ({ length: 5, vector }));
  expect(await written([...batches, ["last"]])).toBe(await written([...batches.map(recordsOf), ["last"]]));
});

test("a long local file is read rightly, though the memory of its chunks is used again", async () => {
  const text = upTo(6000)
    .map((n) => `${n} `.repeat(n === 3000 ? 300_000 : 200))
    .join("\n");
  const lines = await read("text", workspace("long.txt", text).path).toArray();
  expect(lines.join("\n") === text).toBe(true);
});
