import { type Command, InvalidArgumentError, Option } from "commander";
import { moment } from "../flags/history.js";
import { wholeNumber } from "../flags/values.js";
import type { SnapshotFlags } from "../simulate/snapshot.js";
import type { WorkloadFlags } from "../simulate/workload.js";

function positive(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 0.8.");
}

function upToTwo(file: string, earlier: readonly string[] = []): string[] {
  if (earlier.length < 2) return [...earlier, file];
  throw new InvalidArgumentError("At most two can be compared.");
}

export function register(program: Command): void {
  const simulate = program.command("simulate").description("see what the scheduler would do, without a cluster");

  simulate
    .command("preemption <scenario>")
    .description("run one round of preemption over a JSON scenario in Hadoop's notation, and explain each victim")
    .option("--json", "print one JSON value")
    .action(async (file: string, flags: { json?: boolean }) =>
      (await import("../simulate/preemption.js")).preemption(file, flags),
    );

  simulate
    .command("workload [file]")
    .description("replay a workload file, an SLS trace or generated jobs, and report how each queue fares")
    .option("--config <file>", "the queues; give it twice to compare two (default: one queue)", upToTwo)
    .option("--site <file>", "a yarn-site.xml to layer the queues over")
    .option("--nodes <n>", "how many nodes, in place of the workload's", wholeNumber(1, 100_000))
    .option("--node-resources <list>", "what each node has, such as memory=32Gi,vcores=16")
    .option("--seed <n>", "generate the jobs from this seed, instead of reading a file", wholeNumber(0, 2 ** 31 - 1))
    .option("--hours <n>", "for how long generated jobs arrive (default: 6)", positive)
    .option("--load <share>", "how much of the cluster generated jobs ask for (default: 0.7)", positive)
    .option("--html <file>", "also write a page with plots")
    .option("--json", "print one JSON value")
    .action(async (file: string | undefined, flags: WorkloadFlags, command: Command) => {
      if ((file === undefined) === (flags.seed === undefined)) command.error("error: give either a file or --seed");
      if (file !== undefined && (flags.hours ?? flags.load)) command.error("error: --hours and --load go with --seed");
      await (await import("../simulate/workload.js")).workload(file, flags);
    });

  program
    .command("snapshot")
    .description("print a cluster's nodes and applications as a workload, to replay under other queues")
    .option("--cluster <url>", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--state <dir>", "the manager's state folder (default: HEDDLE_STATE, or ~/.heddle)")
    .addOption(
      new Option("--since <time>", "record what was submitted within this long (default: the last 1,000)")
        .argParser(moment)
        .conflicts("fromYarn"),
    )
    .option("--from-yarn <url>", "ask this YARN resource manager instead, such as http://host:8088")
    .option("--json", "print one JSON value, as it does anyway")
    .action(async (flags: SnapshotFlags) => (await import("../simulate/snapshot.js")).snapshot(flags));
}
