import { randomUUID } from "node:crypto";
import { createClient } from "@heddle/client";
import { beforeAll, test, vi } from "vitest";
import { managerLauncher } from "../../../packages/runtime/dist/launchers/manager/launcher.js";
import { launcherContract, openPool, until } from "../../../packages/runtime/test/launcher-contract.js";
import { startCluster } from "./cluster-process.js";

let url: string;
beforeAll(async () => {
  const cluster = await startCluster({ resources: "memory=16Gi,vcores=16" });
  vi.stubEnv("HEDDLE_STATE", cluster.env.HEDDLE_STATE);
  url = cluster.url;
  return () => cluster.stop();
});

launcherContract(async () => {
  const name = randomUUID();
  const leftovers = async () =>
    (await createClient({ cluster: url }).applications())
      .filter((app) => app.name === name && app.finishedTime === 0)
      .map(({ id }) => id);
  return { options: { cluster: url, name }, leftovers };
});

test("a request that waits is made again with the hosts of the data, and one that runs is left alone", async (t) => {
  const manager = managerLauncher(url, {});
  const launch = vi.spyOn(manager, "launch");
  // Each takes a whole worker, so the third must wait.
  const { pool, executors, waiting, lost } = await openPool(t, {
    cluster: manager,
    executors: 3,
    executorMemory: "16Gi",
  });
  await executors(2);
  await until(() => waiting.length > 0);
  pool.prefer(["n7"]);
  pool.prefer(["n8"]);
  const asked = launch.mock.calls.flatMap(([requests]) => requests.map(({ preferredHosts }) => preferredHosts));
  t.expect([asked, lost]).toEqual([[[], [], [], ["n7"]], []]);
});
