import { randomUUID } from "node:crypto";
import { createClient } from "@heddle/client";
import { beforeAll, vi } from "vitest";
import { launcherContract } from "../../../packages/runtime/test/launcher-contract.js";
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
