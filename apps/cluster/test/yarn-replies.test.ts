import { readFileSync } from "node:fs";
import { stateFolder } from "@heddle/client/protocol";
import { expect, test } from "vitest";
import { fixture } from "./rig.js";
import { scene } from "./scene.js";
import { BUSY_QUEUE, converse, QUEUES } from "./yarn-calls.js";
import { unexplained } from "./yarn-differences.js";
import { outlines } from "./yarn-shapes.js";

/** interop/hadoop-rest.test.ts holds this file to a real ResourceManager. */
const recorded = readFileSync(fixture("hadoop-3.4.2-rest.jsonl"), "utf8").trimEnd().split("\n");
const yarn = Object.fromEntries(recorded.map((line) => JSON.parse(line)));

test("the calls that Hadoop answered get its statuses, exceptions and shapes", async (context) => {
  const { cluster } = await scene(context, { queues: QUEUES, resources: "memory=8Gi,vcores=8" });
  const token = readFileSync(stateFolder(cluster.env.HEDDLE_STATE).tokens.administrator, "utf8").trim();
  const replies = await converse(cluster.manager.url, { authorization: `Bearer ${token}` });
  const ours = outlines(replies);

  expect(Object.keys(ours)).toEqual(Object.keys(yarn));
  expect(unexplained(ours, yarn)).toEqual([]);
  expect(replies["GET /scheduler (busy)"].body.scheduler.schedulerInfo.queues.queue[0]).toMatchObject(BUSY_QUEUE);
});
