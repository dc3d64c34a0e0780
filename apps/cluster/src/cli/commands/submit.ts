import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { HeddleError } from "@heddle/base";
import { parseResource } from "@heddle/resources";
import { type Command, Option } from "commander";
import { type MasterFlags, withMasterFlags } from "../flags/master.js";
import { addSlotFlags, type ScheduleFlags } from "../flags/schedule.js";
import { memory, resourceText, wholeNumber } from "../flags/values.js";

interface SubmitFlags extends MasterFlags, ScheduleFlags {
  readonly cluster?: string;
  readonly state?: string;
  readonly ca?: string;
  readonly json?: boolean;
  readonly follow?: boolean;
  readonly name?: string;
  readonly queue: string;
  readonly priority?: number;
  readonly label?: string;
  readonly reservation?: string;
  readonly tag?: string[];
  readonly memory?: number;
  readonly vcores: number;
  readonly resources?: string;
}

async function submit(command: string[], flags: SubmitFlags, parsed: Command): Promise<void> {
  const { cluster, state, ca, name = basename(command[0] ?? ""), queue, priority, label, env = {}, vcores } = flags;
  const follower = flags.follow ? randomUUID() : undefined;
  const usual = { "memory-mb": flags.memory ?? 1024, vcores };
  const master = {
    ...{ name, queue, priority, label, command, env, follower },
    reservationId: flags.reservation,
    tags: flags.tag,
    resource: flags.resources === undefined ? usual : parseResource(flags.resources, usual),
    killIfLate: flags.onLate && flags.onLate === "kill",
    maxAttempts: flags.attempts,
    rerun: flags.rerun,
  };
  const print = (id: string) => console.log(flags.json ? JSON.stringify({ id }) : id);
  if ((flags.every ?? flags.deadline ?? flags.duration ?? flags.arrival) !== undefined) {
    const { slotsOf, submitSchedule } = await import("../detach/schedule.js");
    return print(await submitSchedule({ cluster, state, ca }, slotsOf(flags, parsed), master));
  }
  const { submitMaster } = await import("../detach/submit.js");
  const id = await submitMaster({ cluster, state, ca }, () => master);
  if (!flags.follow) return print(id);
  console.error(`heddle: Submitted ${id}. It goes on if you stop following it.`);
  const [{ createClient }, { followLogs }] = await Promise.all([import("@heddle/client"), import("../follow-logs.js")]);
  const { application, isWhole } = await followLogs(createClient({ cluster, state, ca }), id, follower);
  const { finalStatus, diagnostics, diagnosticsSummary } = application;
  // The last words that a failure's diagnostics quote have just been printed.
  const cause = diagnosticsSummary ?? diagnostics;
  if (finalStatus !== "SUCCEEDED") throw new HeddleError(`APPLICATION_${finalStatus}`, `${id} has ended. ${cause}`);
  if (!isWhole)
    throw new HeddleError("OUTPUT_INCOMPLETE", `${id} has succeeded, but not all of its output reached you.`);
}

export function register(program: Command): void {
  const command = program
    .command("submit")
    .description("run any program in a container, and print its application's id")
    .usage("[options] -- command [args...]")
    .argument("<command...>", "a program on the workers, and its arguments; no shell reads them")
    .option("--name <name>", "the application's name (default: the program's)")
    .option("--queue <queue>", "the queue", "default")
    .option("--memory <amount>", "its memory, in MiB or with a unit (default: 1Gi)", memory)
    .option("--vcores <n>", "its cores", wholeNumber(1, 2 ** 16), 1)
    .option("--resources <list>", "what else it needs of a worker, such as gpu=1", resourceText)
    .option("--priority <n>", "larger goes first within the queue (default: the queue's)", wholeNumber(0, 2 ** 31 - 1))
    .option("--label <label>", "run on a worker with this label (default: the queue's)")
    .option("--tag <tag>", "a tag to find it by; repeatable", (tag, tags: string[] = []) => [...tags, tag]);
  withMasterFlags(addSlotFlags(command, { slot: "with --every: " }))
    .addOption(
      new Option("-f, --follow", "print its output until it ends, and fail if it does").conflicts(["json", "every"]),
    )
    .option("--cluster <url>", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--state <dir>", "the manager's state folder (default: HEDDLE_STATE, or ~/.heddle)")
    .option("--ca <file>", "trust this certificate authority, in PEM (default: HEDDLE_CA, or the login's)")
    .option("--json", "print one JSON value")
    .action(submit);
}
