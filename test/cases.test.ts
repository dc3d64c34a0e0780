// @module-tag slow
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { ROOT } from "./repository.js";

const CASES = join(ROOT, "../shared/cases");
const names = existsSync(CASES) ? readdirSync(CASES) : [];

test.skipIf(!existsSync(CASES))("the shared cases are there", () => {
  expect(names.length).toBeGreaterThan(0);
});

test.each(names)("the job %s prints its right answer", async (name) => {
  const { root, run } = project();
  cpSync(join(CASES, name), root, { recursive: true });
  if (existsSync(join(root, "package.json"))) {
    const { REGISTRY_CA_CERTS } = process.env;
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: REGISTRY_CA_CERTS };
    execFileSync("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund"], {
      cwd: root,
      env,
      timeout: 50_000,
    });
  }
  const { code, stdout, stderr } = await run("job.ts", "--", root);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout.trimEnd().split("\n").at(-1))).toEqual(
    JSON.parse(readFileSync(join(root, "expected.json"), "utf8")),
  );
});
