// Compares a format's `scan` with its `read`, which is the judge.
import fc from "fast-check";
import { expect, vi } from "vitest";
import { inputFormat, isColumns, recordsOf } from "../../dist/internal.js";
import { expectEqual, MemoryFiles } from "../memory-files.js";

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** What can be observed of a value. */
function observed(value, need) {
  if (typeof need === "string" || !isObject(value)) return isObject(value) ? { entries: Object.entries(value) } : value;
  const present = [...need].filter(([name]) => Object.hasOwn(value, name));
  return { fields: present.map(([name, inner]) => [name, observed(value[name], inner)]) };
}

/** The records, bad records and error of each split. */
async function outcomeOf(name, path, options, max, need, batchesOf) {
  const outcomes = [];
  const ledger = { add: (findings) => outcomes.push(findings) };
  const format = inputFormat(name, path, options, { tolerance: max && { max, saves: true, ledger } });
  for (const split of await Promise.resolve(format.splits({ parallelism: 2 })).catch(() => [])) {
    try {
      for await (const batch of batchesOf(format, structuredClone(split)))
        for (const record of recordsOf(batch)) outcomes.push(observed(record, need));
    } catch ({ code, message }) {
      outcomes.push({ code, message });
    }
  }
  return outcomes;
}

/** How a file is cut into splits and chunks, and how many bad records it may have. */
export const circumstances = fc.record({
  splitSize: fc.oneof(fc.constant(undefined), fc.integer({ min: 20, max: 300 })),
  chunkSize: fc.constantFrom(5, 64, 65536, 65536),
  max: fc.constantFrom(undefined, 2, 999, 999),
  maxRecordSize: fc.constantFrom(60, undefined, undefined, undefined),
});

export async function expectScanAsRead(name, path, content, need, { chunkSize, max, ...options } = {}) {
  const fileSystem = new MemoryFiles({ [path]: content }, chunkSize);
  const by = (batchesOf) => outcomeOf(name, path, { ...options, fileSystem }, max, need, batchesOf);
  const quiet = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  try {
    const expected = await by((format, split) => format.read(split));
    expectEqual(await by((format, split) => format.scan(split, { need })), expected);
    expect(fileSystem.open).toBe(0);
  } finally {
    quiet.mockRestore();
  }
}

function shapeOf(vector) {
  if (vector.kind === "picked") return `${shapeOf(vector.source)} or ${vector.absent}`;
  return vector.fields ? `{${vector.names.map((name, at) => `${name}: ${shapeOf(vector.fields[at])}`)}}` : vector.kind;
}

/** The shape of each batch of a scan of these files. */
export async function shapesOf(name, files, need, options = {}, reading = {}) {
  const format = inputFormat(name, Object.keys(files), { ...options, fileSystem: new MemoryFiles(files) }, reading);
  const shapes = [];
  for (const split of await format.splits({ parallelism: 1 }))
    for await (const batch of format.scan(split, { need }))
      shapes.push(isColumns(batch) ? shapeOf(batch.vector) : "records");
  return shapes;
}

export const needOf = (fields) =>
  typeof fields === "string" ? fields : new Map(Object.entries(fields).map(([name, inner]) => [name, needOf(inner)]));

/** Pieces of a file as its bytes. U+E000 stands for a byte that is not UTF-8. */
export const bytesOf = (text) =>
  Buffer.from(Buffer.from(text).toString("latin1").replaceAll("\xee\x80\x80", "\xe9"), "latin1");

export const lineEnd = fc.constantFrom("\n", "\n", "\n", "\r\n", "\r\n", "\r", "\n\n");

/** Mostly `usual`. */
export const rarely = (odd, usual, weight = 15) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: odd, weight: 1 });
