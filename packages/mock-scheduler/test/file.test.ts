import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadScenario, simulatePreemption } from "@heddle/mock-scheduler";
import { expect, it, onTestFinished } from "vitest";

const SCENARIO = {
  labels: "=10,true",
  nodes: "n1=",
  queues: "root(=[10 10 10 3]);-a(=[5 10 10 0]);-b(=[5 10 0 3])",
  apps: "a\t(1,1,n1,,10,false)",
};
const TEXT = JSON.stringify(SCENARIO, null, 2);
const changed = (fields) => JSON.stringify({ ...SCENARIO, ...fields });

function load(content) {
  const folder = mkdtempSync(join(tmpdir(), "heddle-scenario-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "s.json"), content);
  return loadScenario(join(folder, "s.json"));
}

it.each([
  ["a byte order mark and Windows line ends", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["a real tab, a comment and a final comma", `// What if\n${TEXT.replace("\\t", "\t").replace(/\n}$/, ",}")}`],
  ["a list of one", `[${TEXT}]`],
  ["entries as a list", changed({ queues: SCENARIO.queues.split(";") })],
  ["other fields, and nulls", changed({ name: "x", expected: {}, settings: null, calculator: "Default" })],
])("reads a file with %s", async (_, content) => {
  expect(simulatePreemption(await load(content)).preempted).toEqual({ 1: 3 });
});

it.each(
  [
    ["", "INVALID_JSON", "value expected"],
    [TEXT.replace('",', '"'), "INVALID_JSON", "line 3, column 3: This is not JSON: comma expected"],
    ["[".repeat(100_000), "INVALID_JSON", "nested too deeply"],
    [`[${TEXT},${TEXT}]`, "INVALID_SCENARIO", "a list of 2"],
    [changed({ nodes: undefined }), "INVALID_SCENARIO", 'no "nodes"'],
    [changed({ apps: 4 }), "INVALID_SCENARIO", "apps as a string"],
    [changed({ calculator: "drf" }), "INVALID_SCENARIO", '"dominant"'],
    [changed({ user_limits: {} }), "INVALID_SCENARIO", 'as "userLimits"'],
    [TEXT.replace("{", '{"apps":"",'), "INVALID_SCENARIO", "twice"],
    [" ".repeat(2 ** 24 + 1), "SCENARIO_TOO_LARGE", "16 MiB"],
  ].map(([content, code, words]) => ({ content, code, words })),
)("refuses with $words", async ({ content, code, words }) => {
  await expect(load(content)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
});

it("says when there is no file", async () => {
  await expect(loadScenario("absent.json")).rejects.toMatchObject({ code: "FILE_UNREADABLE" });
});
