import { Pool } from "@heddle/runtime";
import { resolveOptions, setRunOptions } from "@heddle/runtime/options";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";

afterEach(() => {
  setRunOptions({});
  vi.unstubAllEnvs();
});

test("each option comes from the call, or else from the run, or else from the environment", () => {
  vi.stubEnv("HEDDLE_QUEUE", "env").stubEnv("HEDDLE_LABEL", "env").stubEnv("HEDDLE_EXECUTORS", "3");
  vi.stubEnv("HEDDLE_SLURM_SBATCH", "--qos=high\n--nice").stubEnv("HEDDLE_SLURM_ACCOUNT", "env");
  setRunOptions({ queue: "run", label: "run", slurm: { account: "run", partition: "run" }, reservationId: "r1" });
  expect(resolveOptions({ queue: "call", slurm: { partition: "call" } })).toMatchObject({
    queue: "call",
    label: "run",
    executors: 3,
    reservationId: "r1",
    slurm: { partition: "call", account: "run", sbatch: ["--qos=high", "--nice"] },
  });
});

test("a wrong variable is named", () => {
  vi.stubEnv("HEDDLE_EXECUTORS", "many");
  expect(() => resolveOptions({})).toThrow("HEDDLE_EXECUTORS must be a whole number from 1 to 10000, not many.");
});

test("a launcher hears where the data is, at once and with each later request", async () => {
  const cluster = {
    start: vi.fn(async () => ({})),
    launch: vi.fn(),
    prefer: vi.fn(),
    release() {},
    async stop() {},
  };
  const pool = await Pool.open({ cluster, executors: 1 });
  onTestFinished(() => pool.close());
  pool.prefer(["n2", "n1"]);
  pool.prefer([]);
  const [[, events]] = cluster.start.mock.calls;
  events.lost("1", { reason: "preempted", message: "it was needed" });
  expect(cluster.prefer.mock.calls).toEqual([[["n2", "n1"]]]);
  expect(cluster.launch.mock.calls.map(([[request]]) => request.preferredHosts)).toEqual([[], ["n2", "n1"]]);
});
