import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./job-process.js";

const job = (call: string) => ({
  "job.ts": `import { connect } from "heddle";
type Unused = {
  field: number;
};
const ctx = await connect({ executors: 1 });
const inner = (n: number) => new RangeError(\`deep \${n}\`);
await ctx.range(0, 1).${call}.collect();`,
});

test.each([
  ["MAP_ASYNC_FAILED", `mapAsync((n) => {\n throw new Error("outer", { cause: inner(n) }) }, { retries: 0 })`],
  ["TASK_FAILED", `map((n) => {\n throw new Error("outer", { cause: inner(n) }) })`],
  [
    "TOO_MANY_BAD_RECORDS",
    `map((n) => {\n throw new Error("outer", { cause: inner(n) }) }, { badRecords: { max: 0 } })`,
  ],
])("%s names the line that threw, and prints the cause with its own", async (code, call) => {
  const { stderr } = await project(job(call)).run("job.ts");
  expect(stderr).toMatch(/Error: outer.*\n {2}at \S*job\.ts:8:\d+\n/);
  expect(stderr).toMatch(
    new RegExp(`\\[${code}]\nCaused by: RangeError: deep 0\n +at inner \\(\\S*job\\.ts:6:\\d+\\)`),
  );
  expect(stderr).not.toContain("shipped");
});

test("so do the errors that a task prints, and one that ends its executor", async () => {
  const call = "mapAsync((n) => new Promise(() => { console.log(inner(1)); setTimeout(() => { throw inner(2) }) }))";
  const { stdout, stderr } = await project(job(call)).run("job.ts");
  expect(stdout).toMatch(/deep 1\n +at inner \(\S*job\.ts:6:/);
  expect(stderr).toMatch(/deep 2\n +at inner \(\S*job\.ts:6:/);
  expect(stdout + stderr).not.toContain("shipped");
});

test("the report counts what functions have set aside", async () => {
  const { run, root } = project(job("map((n) => inner(n).no.such, { badRecords: { max: 1 } })"));
  expect(await run("job.ts", "--report", "report.json")).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(readFileSync(join(root, "report.json"), "utf8")).totals.skippedRecords).toBe(1);
});
