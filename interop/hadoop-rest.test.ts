import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { SeparateCluster } from "../apps/cluster/test/separate-cluster.js";
import { BUSY_QUEUE, converse, QUEUE_PROPERTIES, QUEUES } from "../apps/cluster/test/yarn-calls.js";
import { outlines } from "../apps/cluster/test/yarn-shapes.js";
import { startYarn } from "./engines/yarn-cluster.js";
import { jsonLines } from "./hadoop/java.js";

const yarn = await startYarn({
  hosts: ["127.0.0.2"],
  properties: { ...QUEUE_PROPERTIES, "yarn.scheduler.configuration.store.class": "memory" },
});
afterAll(yarn.stop);
const url = yarn.url();
const MASTER = { "memory-mb": 1024, vcores: 1 };

// apps/cluster/test/yarn-replies.test.ts makes the same calls of our manager.
test("a real ResourceManager gives the replies that ours is held to", async () => {
  const replies = await converse(url);
  await expect(jsonLines(Object.entries(outlines(replies)))).toMatchFileSnapshot(
    "../apps/cluster/test/fixtures/hadoop-3.4.2-rest.jsonl",
  );
  const queues = replies["GET /scheduler (busy)"].body.scheduler.schedulerInfo.queues.queue;
  expect(queues.find(({ queueName }) => queueName === "default")).toMatchObject(BUSY_QUEUE);
});

test("heddle snapshot reads its node and the application that ran there, for the simulator to replay, tune and size", async (context) => {
  const commands = new SeparateCluster();
  context.onTestFinished(() => commands.stop());
  const snapshot = await commands.heddle("snapshot", "--from-yarn", `${url}?user.name=analyst`);
  expect(JSON.parse(snapshot)).toMatchObject({
    nodes: [{ count: 1, resources: "memory=8Gi,vcores=8" }],
    jobs: [{ name: "APP_ID", user: "analyst", queue: "root.teams.etl", master: MASTER, stages: [] }],
  });

  // The queue has room for one master, so of two such applications the second would wait.
  const { jobs, ...rest } = JSON.parse(snapshot);
  writeFileSync(join(commands.root, "today.json"), snapshot);
  writeFileSync(join(commands.root, "twice.json"), JSON.stringify({ ...rest, jobs: [...jobs, ...jobs] }));
  writeFileSync(join(commands.root, "queues.xml"), QUEUES);
  const simulate = async (...args) =>
    JSON.parse(await commands.heddle("simulate", ...args, "--config", "queues.xml", "--json"));
  const goal = ["--goal", "etl.wait.max=0", "--executors", "1"];
  const [replay, tuning, sizing] = await Promise.all([
    simulate("workload", "today.json"),
    simulate("tune", "twice.json", ...goal),
    simulate("size", "twice.json", ...goal),
  ]);
  expect(replay.runs).toMatchObject([
    { problems: [], accuracy: { jobs: 1 }, seconds: expect.toSatisfy((seconds) => seconds > 0) },
  ]);
  expect(tuning).toMatchObject({
    met: true,
    changes: [{ property: expect.stringMatching(/maximum-am-resource-percent$/) }],
  });
  expect(sizing.nodes).toBeGreaterThan(1);
});
