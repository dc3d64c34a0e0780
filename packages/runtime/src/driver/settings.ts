import { basename } from "node:path";
import { HeddleError } from "@heddle/base";
import { fitsIn, formatMemory, formatResource, type Resource } from "@heddle/resources";
import type { Launcher } from "../launcher.js";
import {
  type DriverOptions,
  executorResourceOf,
  isManager,
  kindOf,
  type PoolOptions,
  resolveOptions,
} from "../options.js";
import { invalidOption } from "../schema.js";

const MIN_MEMORY_MB = 128;
/** Less than the least memory, were that given in bytes by mistake. */
const MAX_MEMORY_MB = 2 ** 26;

export interface PoolSettings {
  readonly launcher: Launcher;
  /** The cluster as it was named; a URL is cut down to its origin. */
  readonly cluster: string | Launcher;
  readonly name: string;
  readonly executors: number | undefined;
  readonly minExecutors: number;
  readonly parallelism: number | undefined;
  readonly resource: Resource;
  readonly driver: DriverOptions | undefined;
}

const originOf = (cluster: string | Launcher = "local") =>
  isManager(cluster) ? new URL(cluster).origin.replace(/\/\/localhost\b(?![.-])/, "//127.0.0.1") : cluster;

/** Whether work that asks for `options` can run on a pool that is open already. */
export function suits({ cluster, resource }: PoolSettings, options: PoolOptions): boolean {
  if (cluster !== originOf(resolveOptions(options).cluster)) return false;
  const { executorMemory = resource["memory-mb"], executorResources } = options;
  if (fitsIn(executorResourceOf({ executorMemory, executorResources }), resource)) return true;
  if (typeof cluster !== "string" || !kindOf(cluster).hasQueues) return false;
  // A second application could wait for ever for room that the first one holds.
  const held = `This script already holds executors of ${formatResource(resource)} on ${cluster}.`;
  throw invalidOption(`${held} Give the larger executorMemory or executorResources to connect(), or close() first.`);
}

/** Checks the options, fills in what they leave out, and loads the launcher. */
export async function settle(given: PoolOptions, service?: URL): Promise<PoolSettings> {
  const options = resolveOptions(given);
  const { cluster = "local", name = basename(process.argv[1] ?? "heddle"), executors, driver } = options;
  const resource = executorResourceOf(options);
  const memory = resource["memory-mb"];
  if (memory < MIN_MEMORY_MB || memory > MAX_MEMORY_MB) {
    const bounds = `at least ${MIN_MEMORY_MB}Mi and at most ${formatMemory(MAX_MEMORY_MB)}`;
    throw invalidOption(`executorMemory must be ${bounds}, not ${formatMemory(memory)}. A bare number is MiB.`);
  }
  if ((options.minExecutors ?? 0) > (executors ?? Number.POSITIVE_INFINITY))
    throw invalidOption(
      `minExecutors, ${options.minExecutors}, is more than executors, ${executors}, which is the most.`,
    );
  const [flag] = options.managerFlags ?? [];
  if (flag && !(typeof cluster === "string" && kindOf(cluster).hasQueues)) {
    const remedy = "Run `heddle login URL`, give a manager's address with --cluster, or leave the flag out.";
    throw new HeddleError("NO_MANAGER", `${flag} needs a manager, and this job would run without one. ${remedy}`);
  }
  const launcher =
    typeof cluster === "string"
      ? await kindOf(cluster).open({ ...options, cluster, service }, Object(options)[cluster])
      : cluster;
  return {
    launcher,
    cluster: originOf(cluster),
    name,
    executors,
    // Room that was booked for the job is its own, and taking it back from borrowers would cost it time.
    minExecutors: options.minExecutors ?? (options.reservationId || options.isReserved ? (executors ?? 0) : 0),
    parallelism: options.parallelism,
    driver,
    resource,
  };
}
