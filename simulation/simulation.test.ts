import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/sources.mjs";
import { casesOf } from "../test/effort.js";
import { FAULTS } from "./faults.js";
import { load } from "./load.js";

const { play, FAULTS_PER_HISTORY } = await load();
const SEEDS = Array.from({ length: 10_000 / FAULTS_PER_HISTORY }, (_, index) => index + 1);

const played = SEEDS.slice(0, casesOf(SEEDS.length));

test(`${played.length * FAULTS_PER_HISTORY} faults of every kind break no rule, and jobs end in every way`, () => {
  const histories = played.map((seed) => play(seed));
  const faults = histories.flatMap((history) => history.faults);
  expect(faults).toHaveLength(played.length * FAULTS_PER_HISTORY);
  expect(new Set(faults)).toEqual(new Set(Object.keys(FAULTS)));
  expect(new Set(histories.flatMap(({ outcomes }) => outcomes))).toEqual(new Set(["SUCCEEDED", "FAILED", "KILLED"]));
  expect(new Set(histories.map(({ digest }) => digest)).size).toBe(played.length);
});

test("a seed gives the same history, step for step, in another process", () => {
  const lines = [];
  play(7, (line) => lines.push(line));
  const command = ["--import", "tsx", "simulation/main.ts", "--seed", "7", "--trace"];
  const printed = execFileSync(process.execPath, command, { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 26 });
  expect(lines.length).toBeGreaterThan(1000);
  expect(printed.split("\n").slice(0, lines.length)).toEqual(lines);
  expect(printed).toContain("Seeds 7 to 7 broke no rule in 200 faults");
});

test.each([
  {
    name: "a reply that leaves before its write is stored",
    file: "packages/manager/src/state/journal.ts",
    right: "if (!batch || this.#goesOn(each))",
    wrong: 'if (!batch || each.onFailure !== "wait")',
    complaint: /^Lost: .* was acknowledged/,
  },
  {
    name: "an epoch that a restart does not raise",
    file: "packages/manager/src/state/ids.ts",
    right: "epoch: Math.max(last.epoch + 1, now - last.id)",
    wrong: "epoch: last.epoch",
    complaint: /^Given twice: (container_|n\d+:)/,
  },
  {
    name: "ids that an old copy of the store gives again",
    file: "packages/manager/src/state/ids.ts",
    right: "=> id + epoch",
    wrong: "=> id",
    complaint: /^Given twice: (application|reservation)_/,
  },
  {
    name: "a command that starts again when its worker is lost",
    file: "packages/manager/src/applications/masters.ts",
    right: "return master.rerun",
    wrong: "return master",
    complaint: /^Run twice: /,
  },
  {
    name: "a returning worker's containers that take no room",
    file: "packages/scheduler/src/membership.ts",
    right: "node.partition.occupy(node, size, 1);",
    wrong: "",
    complaint: /^Overbooked: /,
  },
  {
    name: "a lease that a restart forgets",
    file: "packages/manager/src/applications/recovery.ts",
    right: "entry.lease = state.newSilence()",
    wrong: "entry.lease = undefined",
    complaint: /^Stuck: /,
  },
  {
    name: "a lost executor's output that is still counted on",
    file: "packages/datasets/src/driver/tracker/tracker.ts",
    right: '?? "unreachable") !== "unreachable"',
    wrong: '?? "ready") !== "unreachable"',
    complaint: /input that is known to be missing/,
  },
])("it catches $name", async ({ complaint, ...bug }) => {
  const broken = await load(bug);
  expect(() => SEEDS.map((seed) => broken.play(seed))).toThrow(complaint);
});
