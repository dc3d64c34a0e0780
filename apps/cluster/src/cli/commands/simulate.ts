import { messageOf } from "@heddle/base";
import { type Command, InvalidArgumentError } from "commander";
import { moment } from "../flags/history.js";
import { collect, duration, wholeNumber } from "../flags/values.js";
import type { SizeFlags } from "../simulate/size.js";
import type { SnapshotFlags } from "../simulate/snapshot.js";
import type { TuneFlags } from "../simulate/tune.js";
import type { WorkloadFlags } from "../simulate/workload.js";

function positive(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 0.8.");
}

function upToTwo(file: string, earlier: readonly string[] = []): string[] {
  if (earlier.length < 2) return [...earlier, file];
  throw new InvalidArgumentError("At most two can be compared.");
}

function onlyOne(file: string, earlier: string | undefined): string {
  if (earlier === undefined) return file;
  throw new InvalidArgumentError("A search starts from one file.");
}

/** Adds the flags that both searches have. A goal that cannot be read is a wrong call. */
const searching = (command: Command): Command =>
  command
    .requiredOption("--goal <goal>", 'a limit to meet, such as "root.adhoc.wait.p95<60s"; repeat it for each', collect)
    .option("--site <file>", "a yarn-site.xml to layer the queues over")
    .option("--nodes <n>", "how many nodes, in place of the workload's", wholeNumber(1, 100_000))
    .option("--node-resources <list>", "what each node has, such as memory=32Gi,vcores=16")
    .option("--budget <time>", "how long to search at most (default: 90s)", duration)
    .option("--executors <n>", "how many replays run at once (default: one for each core)", wholeNumber(1, 1024))
    .option("--html <file>", "also write a page with charts")
    .option("--json", "print one JSON value")
    .hook("preAction", async () => {
      const { parseGoal } = await import("@heddle/mock-scheduler/internal");
      try {
        for (const goal of command.opts().goal) parseGoal(goal);
      } catch (error) {
        command.error(`error: ${messageOf(error)}`);
      }
    });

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
    .option("--top <n>", "how many jobs, users and limits to list", wholeNumber(1, 1_000_000), 10)
    .option("--html <file>", "also write a page with charts")
    .option("--json", "print one JSON value")
    .action(async (file: string | undefined, flags: WorkloadFlags, command: Command) => {
      if ((file === undefined) === (flags.seed === undefined)) command.error("error: give either a file or --seed");
      if (file !== undefined && (flags.hours ?? flags.load)) command.error("error: --hours and --load go with --seed");
      await (await import("../simulate/workload.js")).workload(file, flags);
    });

  const tune = simulate
    .command("tune <workload>")
    .description("find the smallest change of queues with which a workload meets some goals")
    .requiredOption("--config <file>", "the queues as they are", onlyOne)
    .option("--out <file>", "where to write the changed queues (default: standard output)")
    .option(
      "--keep <setting>",
      "leave alone every property whose name has this, such as root.etl or capacity",
      collect,
    );
  searching(tune).action(async (file: string, flags: TuneFlags) =>
    (await import("../simulate/tune.js")).tune(file, flags),
  );

  const size = simulate
    .command("size <workload>")
    .description("find the fewest nodes on which a workload meets some goals")
    .option("--config <file>", "the queues (default: one queue)", onlyOne);
  searching(size).action(async (file: string, flags: SizeFlags) =>
    (await import("../simulate/size.js")).size(file, flags),
  );

  program
    .command("snapshot")
    .description("print a cluster's nodes and applications as a workload, to replay under other queues")
    .option("--cluster <url>", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--state <dir>", "the manager's state folder (default: HEDDLE_STATE, or ~/.heddle)")
    .option(
      "--since <time>",
      "record what was submitted within this long (default: the last 1,000, or all of YARN's)",
      moment,
    )
    .option("--from-yarn <url>", "ask this YARN resource manager instead, such as http://host:8088")
    .option("--json", "print one JSON value, as it does anyway")
    .action(async (flags: SnapshotFlags) => (await import("../simulate/snapshot.js")).snapshot(flags));
}
