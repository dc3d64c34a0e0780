import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { fileOutput, fileTypeOf, runJob, savingOf } from "../dist/internal.js";

/** A folder that is removed when the test ends. */
export function folder() {
  const path = mkdtempSync(join(tmpdir(), "heddle-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

export const contentsOf = (path) =>
  Object.fromEntries(readdirSync(path).map((name) => [name, readFileSync(join(path, name), "utf8")]));
export const upTo = (count) => [...Array(count).keys()];

/** Saves records in several parts, each surveyed and staged apart from the others, as processes of a job would. */
export async function writeInParts(format, path, records, partitions, options = {}) {
  const at = (index) => Math.floor((index * records.length) / partitions);
  const parts = upTo(partitions).map((index) => records.slice(at(index), at(index + 1)));
  const saving = savingOf(format, path, { fileSize: 0, ...options });
  const fold = (values, zero, add) => values.reduce((found, value) => add(found, value), structuredClone(zero));
  const job = {
    partitions,
    inputs: async () => [],
    setAside: [],
    survey: async ({ zero, add, merge }) =>
      fold(
        parts.map((part) => fold(part, zero, add)),
        zero,
        merge,
      ),
    run: async (items, writer) => [await writer.write([items], { partition: 0, attempt: partitions })],
  };
  return runJob(fileOutput(saving, fileTypeOf(saving)), job, async (writer) => {
    const written = [];
    for (const [at, part] of parts.entries()) written.push(await writer.write([part], { partition: at, attempt: at }));
    return written;
  });
}
