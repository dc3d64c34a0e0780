import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { tool } from "../tools.js";
import type { ControlPlane } from "./kubernetes-cluster.js";
import { BARE_IMAGE, IMAGE, sandboxFor } from "./pod-sandbox.js";

const NODE = "node-1";

interface Run {
  readonly done: Promise<void>;
  child?: ChildProcess;
  /** What to report instead of how the process ended. */
  verdict?: { status?: object; terminated?: object };
  log: string;
}

/** Stands in for a kubelet: it runs the first container of each pod that the scheduler gives its node. */
export class Kubelet {
  readonly #runs = new Map<string, Run>();
  /** By namespace, the pods for which a pull of the image fails, as it does when a registry throttles a node. */
  readonly failingPulls = new Map<string, (name: string) => boolean>();
  #loop: Promise<void> | undefined;
  #stopped = false;

  constructor(private readonly plane: ControlPlane) {}

  async start(): Promise<void> {
    const capacity = { cpu: "64", memory: "128Gi", pods: "110" };
    await this.plane.apply("", { kind: "Node", metadata: { name: NODE }, status: { capacity, allocatable: capacity } });
    this.#loop = (async () => {
      for (; !this.#stopped; await setTimeout(250)) await this.#sync();
    })();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#loop;
    for (const { child } of this.#runs.values()) child?.kill("SIGKILL");
    await Promise.all([...this.#runs.values()].map(({ done }) => done));
  }

  log = (pod): string => this.#runs.get(pod.metadata.uid)?.log ?? "";

  /** Kills a pod's processes, as the kernel or a kubelet that is short of memory would. */
  kill(pod, verdict: Run["verdict"] = {}): void {
    const run = this.#runs.get(pod.metadata.uid);
    Object.assign(run, { verdict }).child.kill("SIGKILL");
  }

  /** Runs another command with a pod's files and environment. */
  async exec(pod, command: readonly string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    const { args, env } = await sandboxFor(this.plane, pod, this.#folderOf(pod));
    const child = spawn(tool("kubernetes", "bin/bwrap"), [...args, ...command], { env });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) child[stream].on("data", (chunk) => (output[stream] += chunk));
    return { code: (await once(child, "close"))[0], ...output };
  }

  #folderOf = (pod) => join(this.plane.daemons.folder, "pods", pod.metadata.uid);

  async #sync(): Promise<void> {
    const { items } = await this.plane.call("GET", `/api/v1/pods?fieldSelector=spec.nodeName=${NODE}`);
    const wanted = new Set(items.map(({ metadata }) => !metadata.deletionTimestamp && metadata.uid));
    for (const [uid, { child }] of this.#runs) if (!wanted.has(uid)) child?.kill("SIGKILL");
    for (const pod of items) {
      const { uid, deletionTimestamp } = pod.metadata;
      if (deletionTimestamp) {
        this.#runs.get(uid)?.done.then(() => this.#call("DELETE", pod, "?gracePeriodSeconds=0"));
        if (!this.#runs.has(uid)) await this.#call("DELETE", pod, "?gracePeriodSeconds=0");
      } else if (!this.#runs.has(uid)) {
        const run: Run = { log: "", done: Promise.resolve().then(() => this.#run(pod, run)) };
        this.#runs.set(uid, run);
      }
    }
  }

  /** The pod may be gone by now. */
  async #call(method: string, { metadata }, suffix: string, body?: object): Promise<void> {
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}${suffix}`;
    await this.plane.call(method, path, body).catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  async #run(pod, run: Run): Promise<void> {
    const [{ name, image, terminationMessagePolicy }] = pod.spec.containers;
    const report = (phase: string, state: object, more = {}) => {
      const containerStatuses = [{ name, image, imageID: "", ready: phase === "Running", restartCount: 0, state }];
      const status = { phase, podIP: "127.0.0.1", containerStatuses, ...more };
      return this.#call("PATCH", pod, "/status", { status });
    };
    if ((image !== IMAGE && image !== BARE_IMAGE) || this.failingPulls.get(pod.metadata.namespace)?.(pod.metadata.name))
      return report("Pending", {
        waiting: { reason: "ImagePullBackOff", message: `Back-off pulling image "${image}"` },
      });
    await report("Pending", { waiting: { reason: "ContainerCreating" } });
    const sandbox = await sandboxFor(this.plane, pod, this.#folderOf(pod)).catch((error) => this.#warn(pod, error));
    if (!sandbox || this.#stopped) return;
    await report("Running", { running: {} });
    const { args, command, env } = sandbox;
    const child = spawn(tool("kubernetes", "bin/bwrap"), [...args, ...command], {
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    run.child = child;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (run.log += chunk));
    const exitCode = (await once(child, "close"))[0] ?? 137;
    rmSync(this.#folderOf(pod), { recursive: true, force: true });
    // A kubelet keeps at most 80 lines and 2048 bytes.
    const tail = run.log.split("\n").slice(-80).join("\n").slice(-2048);
    const message = exitCode && terminationMessagePolicy === "FallbackToLogsOnError" ? tail : undefined;
    const terminated = { exitCode, reason: exitCode ? "Error" : "Completed", message, ...run.verdict?.terminated };
    await report(exitCode ? "Failed" : "Succeeded", { terminated }, run.verdict?.status);
  }

  async #warn({ metadata: { name, namespace } }, error): Promise<undefined> {
    if (error.status !== 404) throw error;
    const message = `MountVolume.SetUp failed: ${JSON.parse(error.message).message}`;
    const event = { type: "Warning", reason: "FailedMount", message, involvedObject: { kind: "Pod", name, namespace } };
    await this.plane.apply(namespace, { kind: "Event", metadata: { generateName: name }, ...event });
  }
}
