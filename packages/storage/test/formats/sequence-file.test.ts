import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SequenceFileFormat } from "../../dist/formats/sequence-file/reader.js";
import type { SequenceFileOptions, WritableValue } from "../../dist/index.js";
import { failure, MemoryFiles, readAll, readSplit } from "../memory-files.js";

interface HadoopCase {
  file: string;
  compression: string;
  headerLength: number;
  syncOffsets: number[];
  splitReads: { splitSize: number; splits: { start: number; length: number; count: number }[] }[];
  records: unknown[];
}

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const cases: HadoopCase[] = JSON.parse(fixture("sequence-files.json").toString());

const format = (content: Uint8Array, options: SequenceFileOptions = {}, chunkSize?: number) =>
  new SequenceFileFormat("f.seq", { ...options, fileSystem: new MemoryFiles({ "f.seq": content }, chunkSize) });

function asJson(value: WritableValue) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  return Object.is(value, -0) ? "-0" : value;
}

describe.each(cases)("$file", ({ file, compression, headerLength, syncOffsets, splitReads, records }) => {
  const content = fixture(file);

  test("is split as Hadoop splits it", async () => {
    for (const { splitSize, splits } of splitReads) {
      const cut = format(content, { splitSize });
      const read = [];
      for (const split of await cut.splits({ parallelism: 2 })) {
        read.push({ start: split.start, length: split.length, count: (await readSplit(cut, split)).length });
      }
      expect(read).toEqual(splits);
    }
  });

  test.each([
    [10 ** 6, 65536],
    [10 ** 6, 1],
    [19, 50],
    [headerLength, 7],
  ])("reads in splits of %i and chunks of %i", async (splitSize, chunkSize) => {
    const pairs = await readAll(format(content, { splitSize }, chunkSize));
    expect(pairs.map((pair) => pair.map(asJson))).toEqual(records);
  });

  test("is an error when cut inside its header, a sync, a record or a block", async () => {
    const inside = syncOffsets.flatMap((at) => (at > headerLength ? [at - 1, at + 2, at + 19] : []));
    if (compression === "block") inside.push(headerLength + 21, headerLength + 30);
    for (const length of [0, 3, 20, headerLength - 1, content.length - 1, ...inside]) {
      await expect(readAll(format(content.subarray(0, length))), `${length} bytes`).rejects.toMatchObject(
        failure("CORRUPT_FILE", /^f\.seq/),
      );
    }
  });
});

test("longs are bigints", async () => {
  const [first] = await readAll(format(fixture("record-default-long-text.seq")));
  expect(first?.[0]).toBeTypeOf("bigint");
});

test.each([
  ["SEQ\x06", "SEQ\x05", /version 5/],
  ["io.Text", "io.Blob", /io\.Blob/],
  ["DefaultCodec", "Snappy2Codec", /Snappy2Codec/],
])("what cannot be read is refused by name (%#)", async (from, to, message) => {
  const content = Buffer.from(fixture("block-default-text-text.seq").toString("latin1").replace(from, to), "latin1");
  await expect(readAll(format(content))).rejects.toThrow(message);
});

test.each(["none-text-int.seq", "block-default-text-text.seq"])("the record limit holds for %s", async (file) => {
  await expect(readAll(format(fixture(file), { maxRecordSize: 8 }))).rejects.toMatchObject({
    code: "RECORD_TOO_LARGE",
  });
});
