import { hasCode } from "@heddle/base";
import { startExecutorsEarly } from "@heddle/runtime/head-start";
import {
  isManager,
  kindOf,
  type PoolOptions,
  type RunOptions,
  resolveOptions,
  setRunOptions,
} from "@heddle/runtime/options";
import type { Command } from "commander";
import { STANDBY_ENTRY } from "../../own-packages.js";
import type { DetachFlags } from "../detach/run.js";
import { withMasterFlags } from "../flags/master.js";
import { addPoolFlags } from "../flags/pool.js";
import { addSlotFlags } from "../flags/schedule.js";
import { memory } from "../flags/values.js";

interface RunFlags extends DetachFlags {
  readonly detach?: boolean;
  readonly report?: string;
  readonly profile?: boolean;
  readonly profileFile?: string;
  readonly ui?: boolean;
}

/** Where no cluster is named, a flag of queues sends the job to the manager that the other commands would find. */
async function withManagerFor(given: PoolOptions, command: Command): Promise<RunOptions> {
  const managerFlags = (["queue", "priority", "label"] as const).flatMap((name) =>
    given[name] === undefined ? [] : `--${name}`,
  );
  if (managerFlags.length === 0) return given;
  if (given.cluster && !kindOf(given.cluster as string).hasQueues)
    command.error(`error: ${managerFlags[0]} needs a manager or YARN, not --cluster ${given.cluster}`);
  const { findManager, throughRestarts } = await import("@heddle/client/protocol");
  try {
    return {
      ...given,
      managerFlags,
      cluster: resolveOptions(given).cluster ?? (await throughRestarts({}, async () => findManager({}).url)),
    };
  } catch (error) {
    // The script may name a manager itself. If it does not, connect() refuses.
    if (hasCode(error, "NO_MANAGER")) return { ...given, managerFlags };
    throw error;
  }
}

async function run(job: string, args: string[], given: PoolOptions, flags: RunFlags, command: Command): Promise<void> {
  const isWatched = flags.ui || flags.report !== undefined;
  if (flags.detach && isWatched)
    command.error("error: --ui and --report need the driver here. `heddle dashboard` shows a detached job's page");
  const isProfiled = flags.profile || flags.profileFile !== undefined;
  if (flags.detach && isProfiled) command.error("error: --profile needs the driver here. Leave out --detach");
  if (flags.detach)
    return (await import("../detach/run.js")).runDetached(job, args, resolveOptions(given), flags, command);
  if ((flags.driverMemory ?? flags.env ?? flags.attempts ?? flags.rerun) !== undefined) {
    command.error("error: --driver-memory, --env, --attempts and --rerun are for --detach");
  }
  if ((flags.every ?? flags.arrival) !== undefined) command.error("error: --every and --arrival are for --detach");
  const onFailure = isWatched ? await (await import("../run/watch.js")).watchRun(job, flags) : undefined;
  if (isProfiled) (await import("../run/profile.js")).keepProfile(job, flags.profileFile);
  let options: RunOptions = given;
  if ((flags.deadline ?? flags.duration ?? flags.reservation ?? flags.onLate ?? flags.tz) !== undefined) {
    const { enterReservation } = await import("../reservation/deadline.js");
    options = await enterReservation(job, resolveOptions(given), flags, command);
  } else options = await withManagerFor(given, command);
  setRunOptions({ ...options, endsWithScript: true });
  const startTheRest = startExecutorsEarly(STANDBY_ENTRY);
  if (isManager(options.cluster)) (await import("@heddle/client/protocol")).setDefaultManager(options.cluster);
  const { runScript } = await import("../run/script.js");
  startTheRest();
  await runScript(job, args, onFailure);
}

export function register(program: Command): void {
  const command = program
    .command("run")
    .description("run a TypeScript or JavaScript job")
    .usage("<job> [options] [-- args...]")
    .argument("<job>", "the script")
    .argument("[args...]", "what the script finds in process.argv.slice(2)");
  const poolOptions = addPoolFlags(command);
  command
    .option("--ui", "serve the job's page on this machine while it runs, and print a link to it")
    .option("--report <file>", "write the job's page to FILE.html, or its figures to FILE.json, even on failure")
    .option("--profile", "print the hottest lines of all executors, and write JOB.cpuprofile for Chrome's DevTools")
    .option("--profile-file <file>", "the same, with another name for that file");
  addSlotFlags(command, { every: "with --detach: " })
    .option("--detach", "run the driver in the cluster, and print the application's id")
    .option("--driver-memory <amount>", "with --detach: the driver's memory (default: 1Gi)", memory);
  withMasterFlags(command, "with --detach: ").action((job, args, flags) =>
    run(job, args, poolOptions(), flags, command),
  );
}
