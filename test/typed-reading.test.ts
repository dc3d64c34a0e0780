import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../packages/storage/test/workspace.js";
import { ROOT } from "./repository.js";
import { typeErrors } from "./type-check.js";

test("a schema gives TypeScript the type of the records that are read", () => {
  const home = folder();
  copyFileSync(join(ROOT, "test/fixtures/typed-reading.ts"), join(home, "job.ts"));
  expect(typeErrors(home, ["job.ts"])).toBe("");
});
