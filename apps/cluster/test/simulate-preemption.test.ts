import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { CLI } from "./cluster-process.js";

const SCENARIO = {
  labels: "=100,true",
  nodes: "n1=;n2=",
  queues: "root(=[100 100 100 40]);-etl(=[50 100 90 0]);-adhoc(=[50 100 10 40])",
  apps: "etl\t(1,1,n1,,60,false);etl\t(1,1,n2,,30,false);adhoc\t(1,1,n2,,10,false,40)",
};

function simulate(changes, ...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "heddle-simulate-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "s.json"), JSON.stringify({ ...SCENARIO, ...changes }));
  return spawnSync(process.execPath, [CLI, "simulate", "preemption", "s.json", ...flags], { cwd, encoding: "utf8" });
}

it("prints counts and reasons as JSON, and warnings apart", () => {
  const { status, stdout, stderr } = simulate({ settings: { observe: true } }, "--json");
  const { preempted, victims } = JSON.parse(stdout);
  expect([status, preempted]).toEqual([0, { 1: 11, 2: 29, 3: 0 }]);
  expect(victims[0]).toMatchObject({ containerId: "2#30", reason: { kind: "between-queues" } });
  expect(stderr).toContain('"observe" has no effect');
});

it("groups victims under their reason", () => {
  const { stdout } = simulate({});
  expect(stdout).toMatch(/^2 +root\.etl +30 +29$/m);
  expect(stdout).toMatch(/while root\.adhoc waits; .*\n {2}29 on n2: 2#2-30\n {2}11 on n1: 1#50-60\n$/);
});

it("points at a mistake and exits with 1", () => {
  expect(simulate({ nodes: "n1=;n2" }, "--json")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/nodes, column 7: .*\[INVALID_NOTATION\]/s),
  });
});
