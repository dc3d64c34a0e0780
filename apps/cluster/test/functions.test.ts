import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { project } from "./job-process.js";

const JOB = fileURLToPath(new URL("./fixtures/functions/job.mjs", import.meta.url));
const TWICE_AND_ONCE = [
  [1000, 2000],
  [10, 20],
];
const RIGHT = {
  statics: [...TWICE_AND_ONCE, 0],
  staticsAcrossAwaits: TWICE_AND_ONCE,
  variablesOfMethods: [
    ["1ft", "2ft"],
    ["1m", "2m"],
  ],
  sentinel: [2],
  sentinelAfterShuffle: "COMPARES_COPIES",
  sentinelCachedLater: "COMPARES_COPIES",
  objectsInSet: "COMPARES_COPIES",
  objectChangedBetweenCalls: [1000, 2000],
  staticInstance: [true],
  stateInWeakMap: [
    [1, 2],
    [1, 2],
  ],
  stateInMap: "in a task: CANNOT_SEND",
  propertiesOfBuiltIns: 18,
  taggedPrototype: ["1 kg", "2 kg"],
  constructorWithEffect: [[1, 2], 0],
  renamedImport: [43, 44],
  builtInPrototypes: ["1", '"1970-01-01T00:00:00.001Z"'],
  changeDeepInLargeData: 2,
};

const NAME = "functions see things as they were when handed over, or are refused, under %s on %s";
test.for([["heddle run", "local"]])(NAME, check);
test.for([
  ["heddle run", "inline"],
  ["node", "local"],
])(NAME, { tags: "slow" }, check);

async function check([runner, cluster]) {
  const { run, start } = project();
  const { stdout, stderr } = await (runner === "node"
    ? start([JOB, cluster], [process.execPath]).ended
    : run(JOB, "--", cluster));
  const needsLoader = runner === "node" ? { constructorWithEffect: "CANNOT_SEND" } : {};
  expect(JSON.parse(stdout || "null"), stderr).toEqual({ ...RIGHT, ...needsLoader });
  expect(stderr).toContain('A task modified "cells"');
  expect(stderr).not.toContain("Retrying");
}
