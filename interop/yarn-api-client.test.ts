import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scene } from "../apps/cluster/test/scene.js";
import { tool } from "./tools.js";

const QUEUES = `
queues:
  default: { capacity: 50% }
  etl: { capacity: 50% }
`;

test("yarn-api-client, given only a token, lists, submits, moves, kills, reserves and changes queues", async (context) => {
  const { cluster } = await scene(context, { queues: QUEUES, resources: "memory=4Gi,vcores=4" });
  const { token } = await cluster.client.createToken({ role: "user", user: "analyst" });
  const script = fileURLToPath(new URL("yarn-api-client/tour.py", import.meta.url));
  const env = { ...cluster.env, HEDDLE_CLUSTER: cluster.manager.url, HEDDLE_TOKEN: token, NO_PROXY: "127.0.0.1" };
  const { stdout } = await promisify(execFile)(tool("yarn-api-client", "bin/python"), [script], {
    env,
    timeout: 100_000,
  });
  const seen = JSON.parse(stdout);

  expect(seen).toMatchObject({
    state: "STARTED",
    node: { id: cluster.workers[0].nodeId, availMemoryMB: 4096 },
    finished: { user: "analyst", name: "greeting", finalStatus: "SUCCEEDED", applicationType: "YARN" },
    attempts: [{ id: 1, appAttemptState: "FINISHED" }],
    running: ["sleeper"],
    moved: [{ queue: "root.etl" }, { queue: "root.etl" }],
    prioritized: [{ priority: 3 }, { priority: 3 }],
    queue: { used: 25, hasRoom: true },
    killed: "KILLED",
    statistics: [
      { state: "FINISHED", type: "*", count: 1 },
      { state: "KILLED", type: "*", count: 1 },
    ],
    metrics: { appsSubmitted: 2, appsCompleted: 1, appsKilled: 1, allocatedMB: 0 },
    reserved: [{ user: "analyst", "resource-allocations": [{ resource: { memory: 2048, vCores: 2 } }] }],
    updated: [{ "resource-allocations": [{ resource: { memory: 1024, vCores: 1 } }] }],
    deleted: [],
    refusals: { tooLarge: 400, unknown: 404, notAdministrator: 403, noToken: 401, byName: 401 },
    properties: expect.arrayContaining([{ name: "yarn.cluster.max-application-priority", value: "5" }]),
  });
  const [container] = await cluster.client.containers(seen.finished.id);
  expect((await cluster.client.containerLogs(container.id)).stdout).toBe("hello\n");
});
