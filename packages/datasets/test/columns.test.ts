import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter } from "../dist/records/columns/bytes.js";
import { readFrames, writeFrame } from "../dist/records/columns/frames.js";
import { readColumn } from "../dist/records/columns/read-column.js";
import { writeColumn } from "../dist/records/columns/write-column.js";
import { anyText } from "./key-model.js";

const RUNS = { seed: 3, numRuns: 300 };

function framed(batches) {
  const out = new ByteWriter();
  for (const batch of batches) writeFrame(out, () => writeColumn(out, batch));
  return out.written;
}

async function read(bytes, chunkSize = bytes.length) {
  const chunks = [];
  // Shifted by a byte, as what arrives inside a message may be.
  for (let at = 0; at < bytes.length; at += chunkSize)
    chunks.push(Buffer.concat([Buffer.of(0), bytes.subarray(at, at + chunkSize)]).subarray(1));
  const batches = [];
  for await (const frame of readFrames(chunks)) batches.push(readColumn(frame));
  return batches;
}
const roundTrip = async (values) => (await read(framed([values])))[0];

test("any records come back the same, however their bytes are chunked", async () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    stringUnit: "binary",
  });
  const row = fc.record(
    { id: fc.integer(), name: anyText, score: fc.option(fc.double()), tags: fc.array(anyText) },
    { noNullPrototype: true },
  );
  const batch = fc.oneof(
    ...[anything, row, fc.tuple(anyText, fc.tuple(fc.double(), row))].map((value) => fc.array(value)),
  );
  const property = async (batches, chunkSize) =>
    void expect(await read(framed(batches), chunkSize)).toStrictEqual(batches);
  await fc.assert(
    fc.asyncProperty(fc.array(batch, { maxLength: 3 }), fc.integer({ min: 1, max: 300 }), property),
    RUNS,
  );
});

test("field names stay names, whatever they are", async () => {
  const rows = JSON.parse('[{"__proto__": {"x": 1}, "a\\"}); throw 1; //": 2, "": 3, "constructor": 4, "\\u2028": 5}]');
  const [back] = await roundTrip(rows);
  expect(Object.entries(back)).toEqual(Object.entries(rows[0]));
  expect(Object.getPrototypeOf(back)).toBe(Object.prototype);
});

test("cycles and heavily shared values neither hang nor grow", async () => {
  const parent = { children: [] };
  for (let i = 0; i < 300; i++) parent.children.push({ parent });
  const [child] = await roundTrip(parent.children);
  expect(child.parent.children[0]).toBe(child);

  const table = Array.from({ length: 100_000 }, (_, i) => i);
  expect(framed([Array(1000).fill(table)]).length).toBeLessThan(2 ** 20);
});

test("a regular expression's match keeps its groups", async () => {
  const [match] = await roundTrip([/(?<year>\d+)/.exec("in 1999")]);
  expect([match[1], match.index, match.groups.year]).toEqual(["1999", 3, "1999"]);
});

test("bytes that stop inside a frame are an error, never fewer records", async () => {
  const bytes = framed([["a", "b"]]);
  for (let length = 1; length < bytes.length; length++)
    await expect(read(bytes.subarray(0, length))).rejects.toThrow("cut short");
});
