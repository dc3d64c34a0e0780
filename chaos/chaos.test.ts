// @module-tag slow
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test.runIf(process.platform === "linux")("a short run of chaos passes", { timeout: 400_000 }, async ({ signal }) => {
  const args = ["--import", "tsx", "chaos/main.ts", "--seed", "19", "--faults", "8", "--no-freezes"];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { signal });
  expect(stdout).toMatch(/8 faults .* No wrong answer, hang or orphan/);
  for (const part of ["executor", "driver", "worker", "manager"]) expect(stderr).toContain(`kill ${part}`);
});
