import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Devices } from "@heddle/runtime/devices";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { offersOf } from "../dist/worker/offer.js";
import { project, until } from "./job-process.js";
import { SeparateCluster } from "./separate-cluster.js";

const SLOT = { "memory-mb": 1024, vcores: 1 };

/** Prints each member's devices. */
const GROUP = `import { runGroup } from "heddle";
const seen = await runGroup({ size: Number(process.argv[2]) }, () => process.env.CUDA_VISIBLE_DEVICES);
console.log(seen.sort().join(" "));`;

describe("the devices of workers that share a machine", () => {
  const idsOf = (each, listed, workers, env = {}) =>
    offersOf({ ...SLOT, ...each }, listed, workers, env).map(({ devices }) => devices);

  it("are numbered apart, or are those that the operator lists or the environment allows", () => {
    expect(idsOf({ gpu: 2, mbps: 10_000 }, {}, 2)).toEqual([{ gpu: ["0", "1"] }, { gpu: ["2", "3"] }]);
    expect(idsOf({}, { fpga: ["a", "b"] }, 2)).toEqual([{ fpga: ["a"] }, { fpga: ["b"] }]);
    expect(idsOf({ gpu: 2 }, {}, 1, { CUDA_VISIBLE_DEVICES: "5, GPU-ab,7" })).toEqual([{ gpu: ["5", "GPU-ab"] }]);
    expect(idsOf({ gpu: 1, "big/gpu": 1 }, { "big/gpu": ["0"] }, 1)).toEqual([{ gpu: ["1"], "big/gpu": ["0"] }]);
  });

  it.each([
    [{ gpu: 2 }, { gpu: ["0"] }, {}],
    [{ gpu: 2 }, {}, { CUDA_VISIBLE_DEVICES: "0,-1,1" }],
    [{ gpu: 1 }, {}, { CUDA_VISIBLE_DEVICES: "" }],
    [{}, { gpu: ["3"] }, { CUDA_VISIBLE_DEVICES: "0" }],
  ])("are refused for %j with %j under %j", (each, listed, env) => {
    expect(() => idsOf(each, listed, 1, env)).toThrow(expect.objectContaining({ code: "INVALID_DEVICES" }));
  });

  it("are never lent twice, and are refused only when too few are free", () => {
    const steps = fc.array(fc.record({ gpu: fc.nat(3), returned: fc.nat(4) }));
    const property = fc.property(steps, (all) => {
      const [devices, loans] = [new Devices({ gpu: ["0", "1", "2", "3"] }), []];
      const held = () => loans.flatMap(({ variables }) => variables.HEDDLE_DEVICES_GPU.match(/\d/g) ?? []);
      for (const { gpu, returned } of all) {
        loans.splice(returned, 1)[0]?.giveBack();
        const before = held().length;
        loans.push(...[devices.lend({ ...SLOT, gpu }) ?? []].flat());
        expect(new Set(held()).size).toBe(before + gpu > 4 ? before : before + gpu);
      }
    });
    fc.assert(property, { seed: 18 });
  });
});

it("a local job's executors each have a GPU of their own, and a shortage is said", { timeout: 60_000 }, async () => {
  const tasks = `import { connect } from "heddle";
const ctx = await connect({ executors: 3, executorResources: { gpu: 2 } });
console.log(...new Set(await ctx.range(0, 6, { partitions: 6 }).map(() => process.env.HEDDLE_DEVICES_GPU).collect()));`;
  const { run } = project({ "group.mjs": GROUP, "tasks.mjs": tasks }, { CUDA_VISIBLE_DEVICES: "4,7" });
  const group = (size, ...flags) => run("group.mjs", "--executor-resources", ...flags, "--", size);
  expect(await group("2", "gpu=1")).toMatchObject({ code: 0, stdout: "4 7\n" });
  expect(await run("tasks.mjs")).toMatchObject({ code: 0, stdout: "4,7\n" });
  for (const [ended, code, words] of [
    [await group("3", "gpu=1"), 1, "devices for only 2 executors"],
    [await group("1", "fpga=1"), 1, "HEDDLE_DEVICES_FPGA"],
    [await group("1", "gpu=1", "--cluster", "inline"), 1, "can have no devices"],
    [await group("1", "gpu=0.5"), 2, "whole"],
  ])
    expect(ended).toMatchObject({ code, stderr: expect.stringContaining(words) });
});

it("a worker gives each container its own GPUs, through a restart", { tags: "slow", timeout: 90_000 }, async () => {
  const cluster = new SeparateCluster();
  onTestFinished(() => cluster.stop());
  await cluster.startManager();
  const { nodeId } = await cluster.addWorker("memory=8Gi,vcores=8", "--devices", "gpu=3,5");
  const path = (name) => join(cluster.root, name);
  const script =
    'echo "$CUDA_VISIBLE_DEVICES/$HEDDLE_DEVICES_GPU/$HEDDLE_DEVICES_FPGA" >$0.new; mv $0.new $0; until [ -e $0.end ]; do sleep 0.1; done';
  const claims = ["CUDA_VISIBLE_DEVICES=3,5", "HEDDLE_DEVICES_GPU=3", "HEDDLE_DEVICES_FPGA=0"].flatMap((each) => [
    "--env",
    each,
  ]);
  const submit = (name, gpu) =>
    cluster.heddle("submit", "--resources", `gpu=${gpu}`, ...claims, "--", "sh", "-c", script, name);
  const seenBy = (name) => until(() => existsSync(path(name)) && readFileSync(path(name), "utf8").trim());

  await submit("first", 1);
  expect(await seenBy("first")).toBe("3/3/");
  await cluster.heddle("drain", nodeId);
  expect(await cluster.heddle("undrain", nodeId)).toContain("RUNNING");
  await cluster.killManager();
  await cluster.startManager();
  for (const name of ["second", "third", "none"]) await submit(name, name === "none" ? 0 : 1);
  expect([await seenBy("second"), await seenBy("none"), existsSync(path("third"))]).toEqual(["5/5/", "//", false]);
  writeFileSync(path("second.end"), "");
  expect(await seenBy("third")).toBe("5/5/");
  for (const name of ["first", "third", "none"]) writeFileSync(path(`${name}.end`), "");
  await until(async () => (await cluster.client.metrics()).containersAllocated === 0);

  writeFileSync(path("group.mjs"), GROUP);
  const flags = ["--detach", "--deadline", "+1h", "--duration", "1m", "--executor-resources", "gpu=1"];
  const id = await cluster.heddle("run", "group.mjs", ...flags, "--", "2");
  expect(await cluster.heddle("logs", id, "--follow")).toContain("3 5");
});
