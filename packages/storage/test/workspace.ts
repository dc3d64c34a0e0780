import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openOutput, outputFor, savingOf, writeParts } from "../dist/internal.js";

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
  const saving = savingOf(format, path, options);
  const { survey, format: formatFor } = outputFor(saving);
  const output = await openOutput(saving, { partitions, inputs: async () => [], setAside: [] });
  const fold = (values, add) => values.reduce((found, value) => add(found, value), structuredClone(survey.zero));
  await output.commit(async () => {
    const chosen = formatFor(
      survey &&
        fold(
          parts.map((part) => fold(part, survey.add)),
          survey.merge,
        ),
    );
    const files = [];
    for (const [index, part] of parts.entries())
      for await (const written of writeParts([part], { index, attempt: index }, chosen, output.staging, false))
        files.push(...written);
    return files;
  });
}
