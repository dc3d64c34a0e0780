import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../packages/storage/test/workspace.js";
import { ROOT } from "./repository.js";
import { typeErrors } from "./type-check.js";

test.each([
  ["gives the records that are read the types of their schema", "typed-reading.ts"],
  ["checks a save's columns, partitionBy and schema against its records", "typed-saves.ts"],
  ["infers summaries, sorted groups and joins by key functions", "typed-summaries.ts"],
])("TypeScript %s", (_, fixture) => {
  const home = folder();
  copyFileSync(join(ROOT, "test/fixtures", fixture), join(home, "job.ts"));
  expect(typeErrors(home, ["job.ts"])).toBe("");
});
