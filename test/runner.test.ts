import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { sandbox } from "../apps/cluster/test/cluster-process.js";
import { ROOT } from "./repository.js";

test("a file whose tests are all filtered out leaves nothing behind", async ({ onTestFinished, signal }) => {
  const { env, remove } = sandbox();
  onTestFinished(remove);
  const args = ["node_modules/vitest/vitest.mjs", "run", "reservation-plan", "--testNamePattern=^no such test$"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, env, signal });
  expect(stdout).toContain("1 skipped");
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("heddle-"))).toEqual([]);
});
