import { messageOf, type Options, parseDuration } from "@heddle/base";
import { parseMemory, parseResource, type Resource } from "@heddle/resources";
import type { Launcher } from "./launcher.js";
import type { Booking, LauncherKind, LaunchOptions } from "./launchers/kind.js";
import * as kinds from "./launchers/kinds.js";
import { type AnySchema, invalidOption, resolve, rulesOf, type Schema, text, whole } from "./schema.js";

export type { HeldSlot, Slot, Wish } from "./launchers/kind.js";
export { type AnySchema, isSetting, type Setting } from "./schema.js";

export interface DriverOptions {
  /** The address that the driver binds; `0.0.0.0` is all. Default: `HEDDLE_DRIVER_HOST`, or loopback. */
  readonly host?: string;
  /** The name or address that executors dial. Default: `HEDDLE_DRIVER_ADVERTISED_HOST`, or `host`; for all, this machine's name. */
  readonly advertisedHost?: string;
  /** Default: `HEDDLE_DRIVER_PORT`, or a free one. */
  readonly port?: number;
}

interface CommonOptions extends LaunchOptions {
  /**
   * `local` (child processes), `inline` (this process), `kubernetes`, `slurm`, `yarn`, a manager's URL or a launcher.
   * Default: `HEDDLE_CLUSTER`, or `local`.
   */
  readonly cluster?: string | Launcher;
  /** The most executors; each runs one task at a time. Default: `HEDDLE_EXECUTORS`, or as many as the cluster has cores for; on Kubernetes and Slurm, 2. */
  readonly executors?: number;
  /** How many to hold on a shared cluster even when they are idle. Default: `HEDDLE_MIN_EXECUTORS`, or none. */
  readonly minExecutors?: number;
  /** How many parts data is cut into by default. Default: `HEDDLE_PARALLELISM`, or 8, or more for more `executors`. */
  readonly parallelism?: number;
  /** Memory for each executor, in MiB or with a unit (`2Gi`). Default: `HEDDLE_EXECUTOR_MEMORY`, or `1Gi`. */
  readonly executorMemory?: number | string;
  /**
   * What else each executor needs, such as `{ gpu: 1 }` or `"gpu=1,vcores=4"`. Its environment says which devices are its
   * own. Default: `HEDDLE_EXECUTOR_RESOURCES`, or one vcore.
   */
  readonly executorResources?: Readonly<Record<string, number>> | string;
  /** The application's name on the cluster. Default: the script's file name. */
  readonly name?: string;
  /** Where executors find the driver. Default: loopback; on Kubernetes, Slurm and YARN, its address on the way to them. */
  readonly driver?: DriverOptions;
}

type OwnOf<Kind> = Kind extends LauncherKind<infer Own> ? Own : never;
type Kinds = typeof kinds;

/** Each launcher's own options, under its name. */
type LaunchersOptions = {
  readonly [Name in keyof Kinds as [OwnOf<Kinds[Name]>] extends [never] ? never : Name]?: OwnOf<Kinds[Name]>;
};

export interface PoolOptions extends CommonOptions, LaunchersOptions {}

export const DEFAULT_MEMORY = "1Gi";

export const KINDS = kinds as Readonly<Record<string, LauncherKind<unknown>>>;
const NAMES = Object.keys(KINDS).filter((name) => name !== "manager");

export const isManager = (cluster: unknown): cluster is string =>
  typeof cluster === "string" && /^https?:\/\//i.test(cluster);

export const kindOf = (cluster: string) => KINDS[isManager(cluster) ? "manager" : cluster] as LauncherKind<unknown>;

/** Amounts by kind, from an object or from a list such as `gpu=1`. */
function readAmounts(given: unknown, name: string): Record<string, number> {
  const entries = typeof given === "object" ? Object.entries(Object(given)).map((entry) => entry.join("=")) : [given];
  if (entries.length === 0) return {};
  try {
    const { "memory-mb": memory, vcores, ...others } = parseResource(entries.join(), { "memory-mb": -1, vcores: 1 });
    if (memory >= 0) throw invalidOption("Give memory as executorMemory, or --executor-memory.");
    if (vcores < 1) throw invalidOption("An executor needs at least one vcore.");
    return { vcores, ...Object.fromEntries(Object.entries(others).filter(([, amount]) => amount > 0)) };
  } catch (error) {
    const form = "must give a whole amount of each kind, such as gpu=1";
    throw invalidOption(`${name} ${form}. ${messageOf(error).replace(/ Write it like .*/, "")}`);
  }
}

/** All that one executor asks for. */
export const executorResourceOf = ({ executorMemory, executorResources }: PoolOptions): Resource => ({
  "memory-mb": parseMemory(executorMemory ?? DEFAULT_MEMORY),
  vcores: 1,
  ...readAmounts(executorResources ?? {}, "executorResources"),
});

const COMMON: Schema<CommonOptions> = {
  cluster: {
    read(given) {
      if (typeof given === "object") return given as Launcher;
      if (NAMES.includes(String(given)) || (isManager(given) && URL.canParse(given))) return String(given);
      const choices = `${NAMES.join(", ")} or a manager's URL, such as http://127.0.0.1:8088`;
      throw invalidOption(`"${given}" is not a cluster. Use ${choices}.`);
    },
    variable: "CLUSTER",
    flag: ["--cluster <cluster>", `${NAMES.join(", ")} or a manager's URL (default: HEDDLE_CLUSTER, or local)`],
  },
  executors: {
    read: whole(1, 10_000),
    variable: "EXECUTORS",
    flag: ["--executors <n>", "the most executors (default: one for each core; on Kubernetes and Slurm, 2)"],
  },
  minExecutors: {
    read: whole(0, 10_000),
    variable: "MIN_EXECUTORS",
    flag: ["--min-executors <n>", "how many to hold on a shared cluster even when idle (default: none)"],
  },
  parallelism: {
    read: whole(1, 100_000),
    variable: "PARALLELISM",
    flag: ["--parallelism <n>", "how many parts data is cut into by default (default: 8, or more for more executors)"],
  },
  executorMemory: {
    read: (given) => parseMemory(given as string),
    variable: "EXECUTOR_MEMORY",
    flag: ["--executor-memory <amount>", "memory for each, in MiB or with a unit (default: 1Gi)"],
  },
  executorResources: {
    read: readAmounts,
    variable: "EXECUTOR_RESOURCES",
    flag: ["--executor-resources <list>", "what else each needs, such as gpu=1 or gpu=1,vcores=4"],
  },
  queue: { read: text, variable: "QUEUE", flag: ["--queue <queue>", "the manager's queue, or YARN's"] },
  priority: {
    read: whole(-(2 ** 31), 2 ** 31 - 1),
    variable: "PRIORITY",
    flag: ["--priority <n>", "larger goes first within the queue (default: the queue's)"],
  },
  label: {
    read: text,
    variable: "LABEL",
    flag: ["--label <label>", "run on the nodes with this label (default: the queue's)"],
  },
  gangTimeoutMs: {
    read(given, name) {
      if (Number(given) > 0) return Number(given);
      throw invalidOption(`${name} must be a number above 0, not ${given}.`);
    },
    variable: "GANG_TIMEOUT_MS",
    flag: ["--gang-timeout <duration>", "how long an engine such as Slurm gets to start a whole group (default: 10m)"],
    fromFlag: (text) => parseDuration(text),
  },
  scratch: { read: text },
  name: { read: text },
  driver: {
    host: {
      read: text,
      variable: "DRIVER_HOST",
      flag: [
        "--driver-host <address>",
        "the address that the driver binds (default: loopback, or the one that faces the cluster)",
      ],
    },
    advertisedHost: {
      read: text,
      variable: "DRIVER_ADVERTISED_HOST",
      flag: [
        "--driver-advertised-host <host>",
        "what executors dial (default: that address; for 0.0.0.0, this machine's name)",
      ],
    },
    port: {
      read: whole(0, 65_535),
      variable: "DRIVER_PORT",
      flag: ["--driver-port <port>", "the driver's port (default: a free one)"],
    },
  },
};

/** The one schema of a pool's options: what `connect()` checks, what the environment may give, and `heddle run`'s flags. */
export const POOL_SCHEMA = Object.assign(
  { ...COMMON },
  ...Object.entries(KINDS).map(([name, { schema }]) => schema && { [name]: schema }),
) as Schema<PoolOptions> & AnySchema;

export const POOL_OPTIONS: Options<PoolOptions> = rulesOf<PoolOptions>(POOL_SCHEMA);

export type RunOptions = PoolOptions & Booking;

let ofRun: RunOptions = {};

/** `heddle run` hands its script these, which every pool takes for what it is not given. */
export function setRunOptions(options: RunOptions): void {
  ofRun = options;
}

/** Checks options, and fills them in from those of the run, and then from the environment. */
export const resolveOptions = (given: PoolOptions): RunOptions => ({
  ...ofRun,
  ...resolve<PoolOptions>(POOL_SCHEMA, [given, ofRun]),
});
