import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isColumns, recordsOf } from "@heddle/storage/internal";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { Totals } from "../dist/executor/operators/totals.js";
import { chooseBounds } from "../dist/executor/shuffle/bounds.js";
import { Combiner } from "../dist/executor/shuffle/combiner.js";
import { combining, eachKey, eachRecord, listing } from "../dist/executor/shuffle/gatherers.js";
import { isLoose } from "../dist/executor/shuffle/map-output.js";
import { RecordList } from "../dist/executor/shuffle/record-list.js";
import { ScratchFile } from "../dist/executor/shuffle/scratch-file.js";
import { ShuffleReader } from "../dist/executor/shuffle/shuffle-reader.js";
import { ShuffleWriter } from "../dist/executor/shuffle/shuffle-writer.js";
import { regroupLoose } from "../dist/executor/shuffle/whole-outputs.js";
import { registerOwnCode } from "../dist/own-code.js";
import { KeyIndex } from "../dist/records/keys/key-index.js";
import { anyKey, anyText, compareByRule } from "./key-model.js";

// Timestamps and Decimals travel by their classes' names.
registerOwnCode();

const RUNS = { seed: 11, numRuns: casesOf(40) };
const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

let files = 0;
const newFile = () => new ScratchFile(scratch, `file-${files++}`);
const heap = { exceeds: () => false };
const executor = {
  address: async () => ({}),
  read: async (_, { file, start, length }) => readFileSync(join(scratch, file)).subarray(start, start + length),
};

const totalsOf = (create, add) => new Totals({ create, add, isHarmless: false, foldFor() {} });

/** Shuffles real files with no memory to speak of: writers spill at every check, and readers merge two runs at a time. */
async function shuffle(tasks, routing, gather, totals) {
  const writers = tasks.map((pairs, mapIndex) => {
    const file = newFile();
    const holder = totals ? new Combiner(new KeyIndex(), totals()) : new RecordList();
    const budgetBytes = mapIndex % 2 ? 0 : 2 ** 30;
    const fixed = { samplesPerRun: 20, heap, keepsKeys: routing.by === "hash", moves: true };
    const writer = new ShuffleWriter({ file, holder, routing, mapIndex, budgetBytes, ...fixed });
    for (const [key, value] of pairs) writer.add(value, key);
    writer.finish();
    return { writer, output: { address: {}, file: file.name, runs: writer.runs } };
  });
  const samples = writers.flatMap(({ writer }) => writer.samples);
  const bounds = routing.by.endsWith("scending") ? chooseBounds(samples, routing.partitions) : undefined;
  const outputs = writers.map(({ output }) => output);
  const input = { outputs: await regroupLoose(executor, outputs, routing.partitions, newFile()), bounds };
  const partitions = [];
  for (let partition = 0; partition < routing.partitions; partition++) {
    const reader = new ShuffleReader({ executor, partition, budgetBytes: 0, temporaryFile: newFile, pause() {} });
    const batches = [];
    for await (const batch of gather ? gather(reader.merge([input], true)) : reader.concatenate(input))
      batches.push(isColumns(batch) ? recordsOf(batch) : batch);
    partitions.push(batches.flat());
  }
  const runs = outputs.flatMap((output) => output.runs);
  return { partitions, runs: runs.length, loose: runs.filter(isLoose).length };
}

// Long values make a task spill within a few dozen records, and a stray number makes packed strings be unpacked.
const value = fc.oneof(
  { weight: 30, arbitrary: fc.tuple(anyText, fc.constantFrom(1, 1, 1500)).map(([text, times]) => text.repeat(times)) },
  fc.nat(),
);
const key = fc.oneof(
  anyKey,
  anyText.map((text) => "k".repeat(300) + text),
);
const tasks = fc.array(fc.array(fc.tuple(key, value), { maxLength: 120, size: "max" }), { maxLength: 5 });
// With many partitions, a small output is written loose.
const partitions = fc.oneof({ weight: 4, arbitrary: fc.integer({ min: 1, max: 6 }) }, fc.constant(32));

function groupsOf(pairs) {
  const groups = [];
  for (const [key, value] of pairs.toSorted(([a], [b]) => compareByRule(a, b))) {
    if (groups.length === 0 || compareByRule(groups.at(-1)[0], key) !== 0) groups.push([key === 0 ? 0 : key, []]);
    groups.at(-1)[1].push(value);
  }
  return groups;
}
const byKey = (groups) => groups.toSorted(([a], [b]) => compareByRule(a, b));
const grouping = (windows) =>
  eachKey(
    windows,
    listing(1, () => {}),
    true,
  );
const values = (windows) => eachRecord(windows, false, false);

test("sorting is stable across tasks, spills and merge passes", async () => {
  const property = async (input, count, descending) => {
    const routing = { by: descending ? "descending" : "ascending", partitions: count };
    const sorted = input.flat().toSorted(([a], [b]) => (descending ? -1 : 1) * compareByRule(a, b));
    expect((await shuffle(input, routing, values)).partitions.flat()).toEqual(sorted.map(([, value]) => value));
  };
  await fc.assert(fc.asyncProperty(tasks, partitions, fc.boolean(), property), RUNS);
});

test("grouping gives each key once, with its values in input order", async () => {
  const property = async (input, count) => {
    const result = await shuffle(input, { by: "hash", partitions: count }, grouping);
    expect(byKey(result.partitions.flat())).toEqual(groupsOf(input.flat()));
  };
  await fc.assert(fc.asyncProperty(tasks, partitions, property), RUNS);
});

test("combining on both sides equals grouping", async () => {
  const combiner = () =>
    totalsOf(
      (value) => [value],
      (group, value) => [...group, value],
    );
  const merging = (windows) =>
    eachKey(
      windows,
      combining(
        totalsOf(
          (group) => group,
          (a, b) => [...a, ...b],
        ),
      ),
      true,
    );
  const property = async (input, count) => {
    const result = await shuffle(input, { by: "hash", partitions: count }, merging, combiner);
    expect(byKey(result.partitions.flat())).toEqual(groupsOf(input.flat()));
  };
  await fc.assert(fc.asyncProperty(tasks, partitions, property), RUNS);
});

test("records are dealt to the same partitions wherever the spills fall", async () => {
  const pairs = Array.from({ length: 3000 }, (_, i) => [null, `${i}`.padEnd(200)]);
  const routing = { by: "spread", partitions: 2 };
  const inMemory = await shuffle([[], [], pairs], routing);
  const spilled = await shuffle([[], pairs], routing);
  expect([inMemory.runs, spilled.runs > 3]).toEqual([1, true]);
  expect(spilled.partitions.toReversed()).toEqual(inMemory.partitions);
});

test("sorted partitions are about equal in size, even for sorted input", async () => {
  const input = Array.from({ length: 16 }, (_, task) => Array.from({ length: 500 }, (_, i) => [task * 500 + i, 0]));
  const result = await shuffle(input, { by: "ascending", partitions: 5 }, values);
  for (const partition of result.partitions) expect(Math.abs(partition.length - 1600)).toBeLessThan(100);
});

test("records that were written loose are dealt as the others are", async () => {
  const pairs = Array.from({ length: 100 }, (_, i) => [null, i]);
  const { partitions, loose } = await shuffle([pairs], { by: "spread", partitions: 40 });
  expect(loose).toBe(1);
  expect(partitions).toEqual(partitions.map((_, at) => [at, at + 40, at + 80].filter((i) => i < 100)));
});
