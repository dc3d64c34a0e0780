import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../packages/storage/test/workspace.js";
import { ROOT } from "./repository.js";
import { typeErrors } from "./type-check.js";

test("TypeScript checks a save's columns, partitionBy and schema against its records", () => {
  const home = folder();
  copyFileSync(join(ROOT, "test/fixtures/typed-saves.ts"), join(home, "job.ts"));
  expect(typeErrors(home, ["job.ts"])).toBe("");
});
