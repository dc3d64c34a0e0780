import { tmpdir } from "node:os";
import { basename } from "node:path";
import { HeddleError, type Options } from "@heddle/base";
import { formatMemory, parseMemory, type Resource } from "@heddle/resources";
import type { Launcher } from "../launcher.js";
import type { EngineOptions } from "../launchers/engines/options.js";
import { localLauncher } from "../launchers/local/launcher.js";
import { type DriverAddress, type DriverOptions, driverAddress } from "./address.js";

const MIN_MEMORY_MB = 128;
/** Less than the least memory, were that given in bytes by mistake. */
const MAX_MEMORY_MB = 2 ** 26;
const MAX_EXECUTORS = 10_000;

export interface PoolOptions extends EngineOptions {
  /**
   * `local` (child processes), `inline` (this process), `kubernetes`, `slurm`, a manager's URL or a launcher.
   * Default: `HEDDLE_CLUSTER`, or `local`.
   */
  readonly cluster?: string | Launcher;
  /** How many executors; each runs one task at a time. Default: `HEDDLE_EXECUTORS`, or as many as the cluster has cores for; on Kubernetes and Slurm, 2. */
  readonly executors?: number;
  /** Memory for each executor, in MiB or with a unit (`2Gi`). Default: `HEDDLE_EXECUTOR_MEMORY`, or `1Gi`. */
  readonly executorMemory?: number | string;
  /** Where `local` and `inline` executors keep shuffle and spill files. Default: `TMPDIR`. */
  readonly scratch?: string;
  /** The manager's queue. Default: `HEDDLE_QUEUE`, or the default queue. */
  readonly queue?: string;
  /** Larger goes first within the manager's queue. Default: `HEDDLE_PRIORITY`, or the queue's. */
  readonly priority?: number;
  /** The label of the manager's workers to run on. Default: `HEDDLE_LABEL`, or the queue's. */
  readonly label?: string;
  /** The application's name on the cluster. Default: the script's file name. */
  readonly name?: string;
  /** Where executors find the driver. Default: loopback; on Kubernetes and Slurm, its address on the way to them. */
  readonly driver?: DriverOptions;
}

export const POOL_OPTIONS: Options<PoolOptions> = {
  cluster: "any",
  executors: "any",
  executorMemory: "any",
  scratch: "any",
  queue: "any",
  priority: "any",
  label: "any",
  name: "any",
  gangTimeoutMs: "any",
  driver: { host: "any", advertisedHost: "any", port: "any" },
  kubernetes: { image: "any", namespace: "any", context: "any", serviceAccount: "any", podTemplate: "any" },
  slurm: { partition: "any", account: "any", timeLimit: "any", sbatch: "any", folder: "any" },
};

export interface PoolSettings {
  readonly launcher: Launcher;
  /** The cluster as it was named; a URL is cut down to its origin. */
  readonly cluster: string | Launcher;
  readonly inline: boolean;
  /** Whether the launcher's offer is all that the cluster can hold, rather than advice. */
  readonly bounded: boolean;
  readonly name: string;
  readonly executors: number | undefined;
  readonly resource: Resource;
  readonly driver: DriverAddress;
}

const clusterOf = ({ cluster }: PoolOptions) => cluster ?? (process.env.HEDDLE_CLUSTER || "local");
const isUrl = (cluster: string | Launcher): cluster is string => typeof cluster === "string" && URL.canParse(cluster);
const originOf = (cluster: string | Launcher) =>
  isUrl(cluster) ? new URL(cluster).origin.replace(/\/\/localhost\b(?![.-])/, "//127.0.0.1") : cluster;

/** Whether work that asks for `options` can run on a pool that is open already. */
export function suits({ cluster, bounded, resource }: PoolSettings, options: PoolOptions): boolean {
  if (cluster !== originOf(clusterOf(options))) return false;
  if (options.executorMemory === undefined || parseMemory(options.executorMemory) <= resource["memory-mb"]) return true;
  if (!bounded) return false;
  // A second application could wait for ever for room that the first one holds.
  const held = `This script already holds executors of ${formatMemory(resource["memory-mb"])} on ${cluster}.`;
  throw new HeddleError("INVALID_OPTION", `${held} Give the larger executorMemory to connect(), or close() first.`);
}

/** Checks the options and fills in what they leave out. */
export async function settle(options: PoolOptions): Promise<PoolSettings> {
  const { env } = process;
  const cluster = clusterOf(options);
  const executors = options.executors ?? (env.HEDDLE_EXECUTORS || undefined);
  const count = Number(executors ?? 1);
  if (!Number.isInteger(count) || count < 1 || count > MAX_EXECUTORS) {
    throw new HeddleError(
      "INVALID_OPTION",
      `executors must be a whole number from 1 to ${MAX_EXECUTORS}, not ${executors}.`,
    );
  }
  const memory = parseMemory(options.executorMemory ?? (env.HEDDLE_EXECUTOR_MEMORY || "1Gi"));
  if (memory < MIN_MEMORY_MB || memory > MAX_MEMORY_MB) {
    const message = `executorMemory must be at least ${MIN_MEMORY_MB}Mi and at most ${formatMemory(MAX_MEMORY_MB)}, not ${formatMemory(memory)}. A bare number is MiB.`;
    throw new HeddleError("INVALID_OPTION", message);
  }
  const driver = driverAddress(options.driver);
  return {
    driver,
    launcher: typeof cluster === "string" ? await launcherNamed(cluster, options) : cluster,
    cluster: originOf(cluster),
    inline: cluster === "inline",
    bounded: isUrl(cluster),
    name: options.name ?? basename(process.argv[1] ?? "heddle"),
    executors: executors === undefined ? undefined : count,
    resource: { "memory-mb": memory, vcores: 1 },
  };
}

function checkPriority(given: number | string | undefined): number | undefined {
  if (given === undefined || given === "") return undefined;
  const priority = Number(given);
  if (priority === (priority | 0)) return priority;
  throw new HeddleError("INVALID_OPTION", `priority must be a whole number of 32 bits, not ${given}.`);
}

async function launcherNamed(cluster: string, options: PoolOptions): Promise<Launcher> {
  const { scratch = tmpdir() } = options;
  if (cluster === "local") return localLauncher(scratch);
  if (cluster === "inline") return (await import("../launchers/inline/launcher.js")).inlineLauncher(scratch);
  if (cluster === "kubernetes") return (await import("../launchers/kubernetes/engine.js")).kubernetesLauncher(options);
  if (cluster === "slurm") return (await import("../launchers/slurm/engine.js")).slurmLauncher(options);
  if (/^https?:\/\//i.test(cluster)) {
    const { managerLauncher } = await import("../launchers/manager/launcher.js");
    const { env } = process;
    const { queue = env.HEDDLE_QUEUE || undefined, label = env.HEDDLE_LABEL || undefined } = options;
    const killIfLate = env.HEDDLE_ON_LATE ? env.HEDDLE_ON_LATE === "kill" : undefined;
    return managerLauncher(cluster, {
      queue,
      label,
      reservationId: env.HEDDLE_RESERVATION,
      killIfLate,
      priority: checkPriority(options.priority ?? env.HEDDLE_PRIORITY),
    });
  }
  const message = `"${cluster}" is not a cluster. Use local, inline, kubernetes, slurm or a manager's URL, such as http://127.0.0.1:8088.`;
  throw new HeddleError("INVALID_OPTION", message);
}
