// What needs no cluster, and the states that the clusters of interop/ cannot be brought into.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Pool } from "@heddle/runtime";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { EngineLauncher } from "../dist/launchers/engines/launcher.js";
import { podFor } from "../dist/launchers/kubernetes/objects.js";
import { lossOfPod } from "../dist/launchers/kubernetes/status.js";
import { readTemplate } from "../dist/launchers/kubernetes/template.js";
import { requestArguments } from "../dist/launchers/slurm/arguments.js";
import { whyHopeless } from "../dist/launchers/slurm/hopeless.js";
import { neverFits, submitLimitOf } from "../dist/launchers/slurm/limits.js";
import { lossOfExit, lossOfJob } from "../dist/launchers/slurm/states.js";

const folder = mkdtempSync(join(tmpdir(), "heddle-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void vi.unstubAllEnvs().useRealTimers());

function file(text: string): string {
  const path = join(folder, "file.yaml");
  writeFileSync(path, text);
  return path;
}

const resource = { "memory-mb": 512, vcores: 1 };
const requests = (...ids: string[]) => ids.map((id) => ({ id, env: {}, resource, preferredHosts: [] }));

describe("on either engine", () => {
  async function started() {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const estate = { engine: "slurm", application: "heddle-test", folder: join(folder, "job") };
    const engine = { estate, submit: vi.fn(), withdraw: vi.fn(), attend() {}, async close() {}, report: undefined };
    const open = async (_, report) => Object.assign(engine, { report });
    const launcher = new EngineLauncher({ title: "Slurm", sharesPackages: true, gangTimeoutMs: 60_000, open });
    const events = { lost: vi.fn(), waiting: vi.fn(), failed: vi.fn() };
    await launcher.start({ name: "job.ts", resource }, events);
    onTestFinished(() => launcher.stop());
    return { launcher, engine, events };
  }

  test("an executor that is asked for twice is submitted once", async () => {
    const { launcher, engine } = await started();
    launcher.launch(requests("1", "2"));
    launcher.launch(requests("2", "3"));
    expect(engine.submit.mock.calls.map(([batch]) => batch)).toEqual([requests("1", "2"), requests("3")]);
  });

  test("a reason is given within five seconds, once, and again after another executor has joined", async () => {
    const { launcher, engine, events } = await started();
    launcher.launch(requests("1", "2"));
    for (const id of ["1", "2"]) engine.report.pending(id, "busy");
    vi.advanceTimersByTime(5000);
    expect(events.waiting).toHaveBeenCalledOnce();
    vi.advanceTimersByTime(120_000);
    launcher.joined("1");
    vi.advanceTimersByTime(5000);
    expect(events.waiting.mock.calls.flat()).toEqual([
      "2 executors are waiting for Slurm: busy",
      "1 executor is waiting for Slurm: busy",
    ]);
  });

  test("the deadline takes a gang that is not whole, started members too, and spares one that is", async () => {
    const { launcher, engine, events } = await started();
    launcher.launch(requests("1", "2"), { gang: true });
    launcher.launch(requests("3", "4"), { gang: true });
    for (const id of ["1", "3", "4"]) launcher.joined(id);
    vi.advanceTimersByTime(60_000);
    expect(events.lost).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1000);
    expect([events.lost.mock.calls.map(([id]) => id), engine.withdraw.mock.calls]).toEqual([
      ["2", "1"],
      [[["2", "1"]]],
    ]);
  });

  test("a refusal fails a gang alone, but the application if it is for another executor", async () => {
    const { launcher, engine, events } = await started();
    launcher.launch(requests("1"));
    launcher.launch(requests("2", "3"), { gang: true });
    engine.report.refused("2", new Error("too large"));
    expect([events.lost.mock.calls.length, events.failed.mock.calls]).toEqual([2, []]);
    engine.report.refused("1", new Error("no account"));
    expect(events.failed).toHaveBeenCalledExactlyOnceWith(new Error("no account"));
  });

  test("a refusal spares the application while one of its own executors works", async () => {
    const { launcher, engine, events } = await started();
    launcher.launch(requests("1", "2"));
    launcher.joined("1");
    engine.report.refused("2", new Error("no account"));
    expect(events.lost).toHaveBeenCalledExactlyOnceWith("2", { reason: "launch-failed", message: "no account" });
    expect(events.failed).not.toHaveBeenCalled();
  });
});

describe("Kubernetes", () => {
  const ended = (terminated) => ({ containerStatuses: [{ name: "executor", state: { terminated } }] });
  const disrupted = (reason) => ({ conditions: [{ type: "DisruptionTarget", status: "True", reason }] });

  test.each([
    [{ phase: "Running", ...disrupted("PreemptionByScheduler") }, false, undefined],
    [{ phase: "Running", ...disrupted("PreemptionByScheduler") }, true, "preempted"],
    [{ phase: "Running", ...disrupted("DeletionByTaintManager") }, true, "node-lost"],
    [{ phase: "Failed", reason: "Terminated", ...ended({ exitCode: 137 }) }, false, "node-lost"],
    [{ phase: "Failed", reason: "OutOfcpu" }, false, "launch-failed"],
    [{ reason: "Evicted", message: 'Usage of EmptyDir volume "scratch" exceeds the limit "1Gi". ' }, false, "exited"],
    [{ reason: "Evicted", message: "Pod ephemeral local storage usage exceeds the total limit of" }, false, "exited"],
    [{ phase: "Failed", ...ended({ exitCode: 128, reason: "StartError" }) }, false, "launch-failed"],
    // A sidecar keeps the pod running.
    [{ phase: "Running", ...ended({ exitCode: 137, reason: "OOMKilled" }) }, false, "out-of-memory"],
    [{ phase: "Failed", ...ended({ exitCode: 134, message: "Assertion failed" }) }, false, "exited"],
  ])("reads the status %j (deleted: %s)", (status, deleted, reason) => {
    expect(lossOfPod({ metadata: { name: "p" }, status }, deleted)?.reason).toBe(reason);
  });

  test("keeps a template's sidecar and scratch volume, and a value's dollars", () => {
    const containers = [
      { name: "proxy" },
      { name: "executor", volumeMounts: [{ name: "scratch", mountPath: "/ssd" }] },
    ];
    const volumes = [{ name: "scratch", hostPath: { path: "/mnt/ssd" } }];
    const template = readTemplate({ spec: { containers, volumes, restartPolicy: "Always" } });
    const request = { ...requests("1")[0], env: { FOLDER: "/a/$(HOME)" } };
    const { spec } = podFor({ application: "job", template, image: "image" }, request, {});
    expect(spec).toMatchObject({ restartPolicy: "Never", volumes, containers: containers.toReversed() });
    expect(spec.containers[0].env).toContainEqual({ name: "FOLDER", value: "/a/$$(HOME)" });
    expect(spec.containers[0].env).toContainEqual({ name: "HEDDLE_EXECUTOR_SCRATCH", value: "/ssd/job-1" });
  });

  test("a pod asks for further resources as limits and equal requests, under their vendors' names", () => {
    const template = readTemplate({ spec: { containers: [{ resources: { requests: { "nvidia.com/gpu": "1" } } }] } });
    const request = { ...requests("1")[0], resource: { ...resource, vcores: 4, gpu: 2, "example.com/fpga": 1 } };
    const further = { "nvidia.com/gpu": "2", "example.com/fpga": "1" };
    const [{ resources }] = podFor({ application: "job", template, image: "image" }, request, {}).spec.containers;
    expect(resources).toMatchObject({ limits: further, requests: { ...further, cpu: "4" } });
  });

  test("a pod is drawn to the data, beside what the template asks for", () => {
    const own = { weight: 100, preference: { matchExpressions: [{ key: "disk", operator: "Exists" }] } };
    const affinity = { podAffinity: {}, nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [own] } };
    const blueprint = { application: "job", template: readTemplate({ spec: { affinity } }), image: "image" };
    const affinityOf = (preferredHosts) => podFor(blueprint, { ...requests("1")[0], preferredHosts }, {}).spec.affinity;
    const hosts = { key: "kubernetes.io/hostname", operator: "In", values: ["n1.example"] };
    const preferences = [own, { weight: 50, preference: { matchExpressions: [hosts] } }];
    expect(affinityOf([])).toEqual(affinity);
    expect(affinityOf(["n1.example", "[::1]", "n".repeat(64)])).toEqual({
      podAffinity: {},
      nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferences },
    });
  });

  test.each([
    "spec:\n  nodeName: n1\n",
    "# Saved with CR alone.\rkind:\rspec:\r  nodeName: n1\r",
    "\uFEFF---\r\nkind: Pod\r\nmetadata:\r\nspec:\r\n  nodeName: n1\r\n  containers:\r\n  volumes:\r\n",
    "---\nspec: { nodeName: n1 }\n---\n",
    '{\n\t"spec": { "nodeName": "n1" }\n}',
  ])("reads the template %j", (text) => {
    const pod = podFor(
      { application: "job", template: readTemplate(file(text)), image: "image" },
      requests("1")[0],
      {},
    );
    expect(pod.spec).toMatchObject({ nodeName: "n1", containers: [{ name: "executor" }] });
  });

  test.each([
    ["", "must be a Pod"],
    ["spec: [", /cannot be read.*line 1/],
    ["spec: {}\n---\nspec: {}", "holds 2 documents"],
    ["kind: Deployment", "is a Deployment"],
    ["nodeSelector: {}", '"nodeSelector" at its top'],
    ["spec: { containers: { name: a } }", "list of mappings as spec.containers"],
    ["spec: { containers: [{ command: [sh] }] }", "a command"],
  ])("refuses the template %j", async (text, message) => {
    await expect(Pool.open({ cluster: "kubernetes", kubernetes: { podTemplate: file(text) } })).rejects.toThrow(
      message,
    );
  });

  const context = "contexts: [{ name: test, context: { cluster: test } }]\ncurrent-context: test";
  const config = `clusters: [{ name: test, cluster: { server: "https://127.0.0.1:1" } }]\n${context}`;

  test.each([
    [config, { context: "tset" }, /no cluster for the context "tset".*one of: test/],
    [config, {}, /need an image/],
    ["users: [{ token: hidden", {}, /^Cannot read the kubeconfig (?!.*hidden)/s],
  ])("refuses the kubeconfig %j with %j", async (text, kubernetes, message) => {
    vi.stubEnv("KUBECONFIG", file(text));
    await expect(Pool.open({ cluster: "kubernetes", kubernetes })).rejects.toThrow(message);
  });
});

describe("Slurm", () => {
  test.each([
    ["OUT_OF_MEMORY", "", "out-of-memory", "executorMemory"],
    ["FAILED", "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.batch.", "out-of-memory", "job 7"],
    ["TIMEOUT", "", "exited", "raise --time-limit"],
    ["NODE_FAIL", "", "node-lost", "NODE_FAIL"],
    ["FAILED", "srun: error: Unable to create step", "exited", "Unable to create step"],
    [undefined, undefined, "exited", "has left the queue"],
  ])("reads the state %s", (state, output, reason, words) => {
    expect(lossOfJob("7", state, { folder, output })).toEqual({ reason, message: expect.stringContaining(words) });
  });

  const pending = (reason, partition = "main") => whyHopeless({ id: "7", state: "PENDING", reason, partition });

  test.each([
    ["AssocMaxWallDurationPerJobLimit", "Lower --time-limit"],
    ["QOSMaxCpuMinutesPerJobLimit", "Lower --time-limit"],
    ["AssocMaxMemPerNode", "Lower --executor-memory"],
    ["MaxMemPerLimit", "Lower --executor-memory"],
    ["QOSMaxNodePerJobLimit", "Make the group smaller"],
    ["AssocMaxGRESPerJob", "ask for less"],
    ["QOSNotAllowed", "--qos"],
    ["Job's QOS not permitted to use this partition (main allows normal not high)", "--qos"],
    ["DependencyNeverSatisfied", "depends on"],
  ])("gives up a job that is pending for %s, unless it has another partition", (reason, remedy) => {
    expect([pending(reason), pending(reason, "a,b")]).toEqual([expect.stringContaining(remedy), undefined]);
  });

  test("waits for the reasons that can clear", () => {
    const reasons = `QOSMaxJobsPerUserLimit QOSMaxNodePerUserLimit QOSMaxMemoryPerUser AssocMaxJobsLimit AssocGrpCpuLimit
      QOSGrpCPURunMinutesLimit MaxCpuPerAccount Dependency PartitionInactive JobArrayTaskLimit ReqNodeNotAvail None`;
    expect(reasons.split(/\s+/).filter((reason) => pending(reason))).toEqual([]);
  });

  test.each(["AssocGrpSubmitJobsLimit", "QOSGrpSubmitJobsLimit", "MaxSubmitJobsPerAccount"])(
    "gives other users ten minutes to make room under %s",
    (name) => {
      const limit = submitLimitOf(new Error(`sbatch failed: ${name}; Batch job submission failed.`));
      expect(neverFits(limit, 599_000)).toBeUndefined();
      expect(neverFits(limit, 600_000)).toMatchObject({
        code: "ENGINE_REFUSED",
        message: expect.stringContaining(name),
      });
    },
  );

  test("gives the remedy for a node that cannot see Node", () => {
    const { message } = lossOfExit({ status: 127, stderr: "n1 cannot see /opt/node\n" });
    expect(message).toMatch(/^n1 cannot see \/opt\/node\. Install Node and Heddle where/);
  });

  test("asks for devices for each executor", () => {
    const asked = (further, shape, sbatch = []) =>
      requestArguments({ sbatch }, { ...resource, ...further }, 4, shape).filter((each) => /gres|gpu/.test(each));
    expect(asked({ "yarn.io/gpu": 2, fpga: 1 }, "array")).toEqual(["--gres=gpu:2,fpga:1"]);
    expect(asked({ gpu: 2 }, "gang")).toEqual(["--gpus-per-task=2"]);
    expect(asked({ gpu: 2, fpga: 1 }, "gang")).toEqual(["--tres-per-task=gres/gpu:2,gres/fpga:1"]);
    expect(asked({}, "array", ["--gres=gpu:1"])).toEqual(["--gres=gpu:1"]);
    expect(() => asked({ fpga: 1 }, "array", ["--gres=gpu:1"])).toThrow("not both");
  });

  test("leaves the memory to a user who states it", () => {
    const args = requestArguments({ sbatch: ["--mem=8G"] }, resource, 4, "gang");
    expect(args.filter((argument) => argument.startsWith("--mem"))).toEqual(["--mem=8G"]);
  });

  test.each([
    [{ slurm: { sbatch: ["--qos", "high"] } }, "as one word"],
    [{ slurm: { sbatch: ["--qos high"] } }, "as one word"],
    [{ slurm: { sbatch: ["--job-name=mine"] } }, "cannot be given --job-name"],
    [{ gangTimeoutMs: 0 }, "above 0"],
    [{}, "sinfo is not on the PATH"],
  ])("refuses %j", async (options, message) => {
    vi.stubEnv("PATH", folder);
    await expect(Pool.open({ cluster: "slurm", ...options })).rejects.toThrow(message);
  });
});
