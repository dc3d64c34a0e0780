// @module-tag slow
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, until } from "../apps/cluster/test/job-process.js";
import { ROOT, read } from "./repository.js";

const DEMO = [process.execPath, join(ROOT, "scripts/demo.mjs")];

test("the demo tells its story, with the right answers", { timeout: 120_000 }, async () => {
  const { start, tmp } = project();
  const { code, stdout, stderr } = await start([], DEMO).ended;
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/adhoc .* 200% /);
  expect(stderr).toMatch(/Reserved 2 executors in root\.etl/);
  const centres = JSON.parse(/^\[\[.*\]\]$/m.exec(stdout)[0]);
  expect(centres.flat()).toEqual([0, 0, 10, 20, 20, 40].map((value) => expect.closeTo(value, 2)));
  expect(stdout).toContain(`license\t${read("LICENSE").match(/\blicense\b/gi).length}\n`);
  expect(stdout).toContain("fenced.yaml: 2 of 2 jobs finished");
  expect(readdirSync(tmp)).toEqual([]);
});

test("an interrupted demo leaves nothing behind", async () => {
  const { start, tmp } = project();
  const { child, output, ended } = start([], DEMO);
  await until(() => output.stdout.includes("$ heddle queues"));
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 1 });
  expect(readdirSync(tmp)).toEqual([]);
});
