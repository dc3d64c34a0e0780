import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { chooseBounds } from "../dist/executor/shuffle/bounds.js";
import { CombiningWriter } from "../dist/executor/shuffle/combining-writer.js";
import { PairGatherer, ValueGatherer } from "../dist/executor/shuffle/gatherers.js";
import { RecordList } from "../dist/executor/shuffle/record-list.js";
import { ScratchFile } from "../dist/executor/shuffle/scratch-file.js";
import { ShuffleReader } from "../dist/executor/shuffle/shuffle-reader.js";
import { ShuffleWriter } from "../dist/executor/shuffle/shuffle-writer.js";
import { registerOwnCode } from "../dist/own-code.js";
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

/** Shuffles real files with no memory to speak of: writers spill at every check, and readers merge two runs at a time. */
async function shuffle(tasks, routing, gatherer, combiner) {
  const writers = tasks.map((pairs, mapIndex) => {
    const file = newFile();
    const options = {
      file,
      records: new RecordList(),
      routing,
      mapIndex,
      samplesPerRun: 20,
      budgetBytes: mapIndex % 2 ? 0 : 2 ** 30,
      heap,
    };
    const writer = combiner ? new CombiningWriter(options, combiner) : new ShuffleWriter(options);
    for (const [key, value] of pairs) writer.add(value, key);
    writer.finish();
    return { writer, output: { address: {}, file: file.name, runs: writer.runs } };
  });
  const samples = writers.flatMap(({ writer }) => writer.samples);
  const bounds = routing.by.endsWith("scending") ? chooseBounds(samples, routing.partitions) : undefined;
  const input = { outputs: writers.map(({ output }) => output), bounds };
  const partitions = [];
  for (let partition = 0; partition < routing.partitions; partition++) {
    const reader = new ShuffleReader({ executor, partition, budgetBytes: 0, temporaryFile: newFile, pause() {} });
    const batches = [];
    for await (const batch of gatherer ? reader.gather([input], gatherer) : reader.concatenate(input))
      batches.push(batch);
    partitions.push(batches.flat());
  }
  return { partitions, runs: input.outputs.flatMap((output) => output.runs).length };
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
const partitions = fc.integer({ min: 1, max: 6 });

function groupsOf(pairs) {
  const groups = [];
  for (const [key, value] of pairs.toSorted(([a], [b]) => compareByRule(a, b))) {
    if (groups.length === 0 || compareByRule(groups.at(-1)[0], key) !== 0) groups.push([key === 0 ? 0 : key, []]);
    groups.at(-1)[1].push(value);
  }
  return groups;
}
const byKey = (groups) => groups.toSorted(([a], [b]) => compareByRule(a, b));
const grouping = () => new PairGatherer({ open: (value) => [value], add: (group, value) => [...group, value] }, heap);

test("sorting is stable across tasks, spills and merge passes", async () => {
  const property = async (input, count, descending) => {
    const routing = { by: descending ? "descending" : "ascending", partitions: count };
    const sorted = input.flat().toSorted(([a], [b]) => (descending ? -1 : 1) * compareByRule(a, b));
    expect((await shuffle(input, routing, () => new ValueGatherer())).partitions.flat()).toEqual(
      sorted.map(([, value]) => value),
    );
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
  const combiner = { create: (value) => [value], add: (group, value) => [...group, value] };
  const merging = () => new PairGatherer({ open: (group) => group, add: (a, b) => [...a, ...b] }, heap);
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
  const result = await shuffle(input, { by: "ascending", partitions: 5 }, () => new ValueGatherer());
  for (const partition of result.partitions) expect(Math.abs(partition.length - 1600)).toBeLessThan(100);
});
