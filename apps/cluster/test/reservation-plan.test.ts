import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { CLI, sandbox } from "./cluster-process.js";

const CASE = readFileSync(new URL("./fixtures/reservation-case.json", import.meta.url), "utf8");
const { root, env, remove } = sandbox();
afterAll(remove);

function plan(text: string, ...flags: string[]) {
  writeFileSync(join(root, "case.json"), text);
  const options = { cwd: root, env: { ...env, TZ: "UTC" }, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [CLI, "reservation", "plan", "case.json", ...flags], options);
}

test("--json prints the placement alone, whatever the line ends, comments and byte order mark", () => {
  const { status, stdout, stderr } = plan(`\ufeff// nightly\r\n${CASE.replaceAll("\n", "\r\n")}`, "--json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toEqual({
    accepted: true,
    intervals: [{ start: 1798765200000, end: 1798772400000, resource: { "memory-mb": 16384, vcores: 8 } }],
  });
});

test("the timeline is drawn in the zone that is asked for", () => {
  const { stdout } = plan(CASE, "--tz", "Europe/Paris", "--duration", "1h");
  expect(stdout).toContain("Accepted. It starts at 2027-01-01 02:00:00+01:00 and ends 4h before the deadline.");
  expect(stdout).toMatch(/^request +·{22}▄{8}·{30} {2}peak 50%$/m);
  expect(stdout).toMatch(/^2027-01-01 02:00:00\+01:00 +1h +memory=16Gi,vcores=8$/m);
});

test("a refusal exits with 1, and offers a deadline that works", () => {
  const { status, stdout, stderr } = plan(CASE, "--deadline", "2027-01-01 2am", "--json");
  expect([status, JSON.parse(stdout)]).toEqual([1, { accepted: false }]);
  expect(stderr).toContain("at 2026-12-31 22:00:00+00:00, the plan's capacity leaves memory=8Gi,vcores=4");
  const offered = /would be accepted is (.*)\. \[RESERVATION_REFUSED\]/.exec(stderr)?.[1];
  expect(offered).toBe("2027-01-01 03:00:00+00:00");
  expect(plan(CASE, "--deadline", offered).status).toBe(0);
});

test.each([
  ["--deadline", "6", "is not a clear time"],
  ["--duration", "20", "needs a unit"],
  ["--tz", "Mars/Olympus", "is not a time zone"],
])("%s %s is a wrong call", (flag, value, message) => {
  expect(plan(CASE, flag, value)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["case.json: .* at line 3, column \\d+", CASE.slice(0, 80)],
  ["nested too deeply", "[".repeat(100_000)],
  ["case is a list", `[${CASE}]`],
  ['case has no field "existng"', CASE.replace("existing", "existng")],
  ['case.existing\\[0\\].start is "22:00"', CASE.replace("1798754400000", '"22:00"')],
])("a bad file is explained: %s", (message, text) => {
  expect(plan(text, "--json")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});
