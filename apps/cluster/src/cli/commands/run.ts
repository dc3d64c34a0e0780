import { type Command, InvalidArgumentError, Option } from "commander";
import type { DetachFlags } from "../detach/run.js";
import { withMasterFlags } from "../flags/master.js";
import { addEngineFlags } from "../flags/pool.js";
import { duration, memory } from "../flags/values.js";
import { wholeNumber } from "../flags/whole-number.js";

interface RunFlags extends DetachFlags {
  readonly detach?: boolean;
  readonly cluster?: string;
  readonly executors?: number;
  readonly executorMemory?: number;
  readonly queue?: string;
  readonly report?: string;
  readonly priority?: number;
  readonly label?: string;
}

function cluster(text: string): string {
  if (["local", "inline", "kubernetes", "slurm"].includes(text) || (/^https?:\/\//i.test(text) && URL.canParse(text)))
    return text;
  throw new InvalidArgumentError(
    "Give local, inline, kubernetes, slurm or a manager's URL, such as http://127.0.0.1:8088.",
  );
}

async function run(job: string, args: string[], flags: RunFlags, command: Command): Promise<void> {
  // connect() takes its defaults from these.
  const defaults = {
    HEDDLE_CLUSTER: flags.cluster,
    HEDDLE_EXECUTORS: flags.executors,
    HEDDLE_EXECUTOR_MEMORY: flags.executorMemory,
    HEDDLE_QUEUE: flags.queue,
    HEDDLE_PRIORITY: flags.priority,
    HEDDLE_LABEL: flags.label,
  };
  for (const [name, value] of Object.entries(defaults)) if (value !== undefined) process.env[name] = String(value);
  if (flags.detach) return (await import("../detach/run.js")).runDetached(job, args, flags, command);
  if ((flags.driverMemory ?? flags.env ?? flags.attempts) !== undefined) {
    command.error("error: --driver-memory, --env and --attempts are for --detach");
  }
  const onFailure =
    flags.report === undefined ? undefined : (await import("../run/report.js")).keepReport(flags.report, job);
  if ((flags.deadline ?? flags.duration ?? flags.reservation ?? flags.onLate ?? flags.tz) !== undefined) {
    const { enterReservation } = await import("../reservation/deadline.js");
    await enterReservation(job, flags, command);
  }
  const { runScript } = await import("../run/script.js");
  await runScript(job, args, onFailure);
}

export function register(program: Command): void {
  const command = program
    .command("run")
    .description("run a TypeScript or JavaScript job")
    .usage("<job> [options] [-- args...]")
    .argument("<job>", "the script")
    .argument("[args...]", "what the script finds in process.argv.slice(2)")
    .option(
      "--cluster <cluster>",
      "local, inline, kubernetes, slurm or a manager's URL (default: HEDDLE_CLUSTER, or local)",
      cluster,
    )
    .option(
      "--executors <n>",
      "how many executors (default: one for each core; on Kubernetes and Slurm, 2)",
      wholeNumber(1, 10_000),
    )
    .option("--executor-memory <amount>", "memory for each, in MiB or with a unit (default: 1Gi)", memory)
    .option("--queue <queue>", "the manager's queue")
    .option("--priority <n>", "larger goes first within the queue (default: the queue's)", wholeNumber(0, 2 ** 31 - 1))
    .option("--label <label>", "run on the workers with this label (default: the queue's)")
    .option("--report <file>", "write stages, times, spill and skipped records there as JSON, even on failure")
    .addOption(
      new Option("--deadline <time>", "reserve the earliest slot that ends by then: 06:00, +2h").conflicts("label"),
    )
    .option("--duration <duration>", "how long that slot is: 20m, 1h30m", duration)
    .option("--tz <zone>", "the zone that times are read and shown in (default: this machine's)")
    .addOption(new Option("--reservation <id>", "run in a reservation that exists").conflicts(["deadline", "duration"]))
    .addOption(
      new Option("--on-late <action>", "what happens at the deadline (default: the queue's, usually continue)").choices(
        ["continue", "kill"],
      ),
    )
    .addOption(
      new Option("--detach", "run the driver in the cluster, and print the application's id").conflicts("report"),
    )
    .option("--driver-memory <amount>", "with --detach: the driver's memory (default: 1Gi)", memory);
  withMasterFlags(command, "with --detach: ").action(run);
  addEngineFlags(command);
}
