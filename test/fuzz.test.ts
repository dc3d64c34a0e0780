// The decoders and small parsers that have no test of damaged input beside their own code.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTime } from "../apps/cluster/dist/cli/reservation/time.js";
import { parseDuration } from "../packages/base/dist/index.js";
import { parseAddress } from "../packages/client/dist/endpoint.js";
import { decodeWork, encodeWork } from "../packages/client/dist/progress/messages.js";
import { decodeValue, encodeValue } from "../packages/closures/dist/values.js";
import { ByteWriter } from "../packages/datasets/dist/records/columns/bytes.js";
import { readFrames, writeFrame } from "../packages/datasets/dist/records/columns/frames.js";
import { readColumn } from "../packages/datasets/dist/records/columns/read-column.js";
import { writeColumn } from "../packages/datasets/dist/records/columns/write-column.js";
import { parseMemory, parseResource } from "../packages/resources/dist/index.js";
import { SequenceFileFormat } from "../packages/storage/dist/formats/sequence-file/reader.js";
import { TextFormat } from "../packages/storage/dist/formats/text/reader.js";
import { MemoryFiles, readAll } from "../packages/storage/test/memory-files.js";
import { casesOf } from "./effort.js";

const RUNS = { seed: 8, numRuns: casesOf(400), endOnFailure: true };
const anywhere = (length) => fc.noBias(fc.nat(length - 1));

/** A sample with a few bytes overwritten, and perhaps its end cut off. */
const damaged = (samples) =>
  fc.constantFrom(...samples).chain((sample) => {
    const edit = fc.tuple(anywhere(sample.length), fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255)));
    return fc
      .tuple(fc.array(edit, { minLength: 1, maxLength: 3 }), fc.option(anywhere(sample.length), { freq: 2 }))
      .map(([edits, end]) => {
        const bytes = Buffer.from(sample);
        for (const [at, byte] of edits) bytes[at] = byte;
        return bytes.subarray(0, end ?? undefined);
      });
  });

/** Every input gives a value, or an error that matches. Some must be refused, or the damage missed the decoder. */
async function expectOnly(refusal, inputs, decode) {
  let refused = 0;
  const attempt = async (input) => {
    try {
      await decode(input);
    } catch (error) {
      refused++;
      expect(error, error.stack).toMatchObject(refusal);
    }
  };
  await fc.assert(fc.asyncProperty(inputs, attempt), RUNS);
  expect(refused).toBeGreaterThan(0);
}

const RECORDS = [
  [1, 2.5, "a", "é😀", null, undefined, true, 3n, [1, [2]], { a: { b: [] } }],
  [
    new Date(0),
    new Map([[1, new Set("ab")]]),
    /x/g,
    Float64Array.of(1),
    Buffer.from("ab"),
    new Error("x", { cause: 1 }),
  ],
  Array.from({ length: 3 }, (_, n) => [`key ${n}`, { n, none: null, list: Array(3 * n).fill(null) }]),
];
RECORDS[1].at(-1).stack = "the same wherever this is run";

test("a damaged value", async () => {
  await expectOnly({ name: "ClosureError" }, damaged(RECORDS.map(encodeValue)), decodeValue);
  expect(Object.keys(Object.prototype)).toEqual([]);
});

test("a damaged block of records", async () => {
  const blocks = RECORDS.map((records) => {
    const out = new ByteWriter();
    writeFrame(out, () => writeColumn(out, records));
    return out.written;
  });
  const message = expect.stringMatching(/block of records|cannot be decoded|not been sent/);
  await expectOnly({ message }, damaged(blocks), async (bytes) => {
    for await (const frame of readFrames([bytes])) readColumn(frame);
  });
});

const naming = (file) => ({ name: "HeddleError", message: expect.stringContaining(file) });

async function readFile(Format, name, bytes) {
  const fileSystem = new MemoryFiles({ [name]: bytes }, 997);
  await readAll(new Format(name, { fileSystem, splitSize: 4096 })).finally(() => expect(fileSystem.open).toBe(0));
}

test("a damaged SequenceFile", async () => {
  const folder = new URL("../packages/storage/test/fixtures/", import.meta.url);
  const files = readdirSync(folder).flatMap((name) =>
    name.endsWith(".seq") ? [readFileSync(new URL(name, folder))] : [],
  );
  const samples = files.flatMap((bytes) => [bytes.subarray(0, 300), bytes.subarray(0, 6000)]);
  await expectOnly(naming("f.seq"), damaged(samples), (bytes) => readFile(SequenceFileFormat, "f.seq", bytes));
});

test("a damaged gzip file", async () => {
  const member = gzipSync("one\ntwo\nthree\n".repeat(20));
  await expectOnly(naming("f.gz"), damaged([member, Buffer.concat([member, member])]), (bytes) =>
    readFile(TextFormat, "f.gz", bytes),
  );
});

test("a driver's damaged report is dropped, or has every list", () => {
  const stages = [{ id: 1, name: "map", parents: [0], state: "done", totals: { tasks: 3 } }];
  const sample = encodeWork({
    at: 1,
    stages,
    executors: [{ id: "0" }],
    spans: [{ stage: 1 }],
    failures: [{ message: "x" }],
  });
  const isWhole = (work) =>
    !work ||
    [work.spans, work.failures, work.executors, ...work.stages.map(({ parents }) => parents)].every(Array.isArray);
  fc.assert(
    fc.property(damaged([sample]), (bytes) => isWhole(decodeWork(bytes))),
    RUNS,
  );
});

const isAmount = (value) => Number.isSafeInteger(value) && value >= 0;

test.each([
  ["memory", parseMemory, ["512", "1.5Gi", "4GB"], isAmount],
  ["resources", parseResource, ["memory=4Gi,vcores=2,gpu=1"], (resource) => Object.values(resource).every(isAmount)],
  ["a duration", parseDuration, ["1h30m", "20m", "1.5s"], isAmount],
  [
    "a time",
    (text) => parseTime(text, { now: 1.8e12, timeZone: "Europe/Paris" }),
    ["06:00", "2027-03-28T02:30", "2027-01-20T06:00+01:00", "+2h"],
    Number.isSafeInteger,
  ],
  ["an address", parseAddress, ["https://head:8088", "http://[::1]:1/"], URL.canParse],
])("mistyped %s", async (_, parse, samples, isUsable) => {
  const junk = fc.constantFrom("", ..."09-+.,:=eé \0", "9".repeat(30), "__proto__");
  const mistyped = fc
    .constantFrom(...samples)
    .chain((text) =>
      fc
        .tuple(anywhere(text.length + 1), fc.nat(2), junk)
        .map(([at, lost, added]) => text.slice(0, at) + added + text.slice(at + lost)),
    );
  const coded = { code: expect.stringMatching(/^(?!ERR_)[A-Z_]+$/) };
  await expectOnly(coded, mistyped, (text) => expect(parse(text), text).toSatisfy(isUsable));
});
