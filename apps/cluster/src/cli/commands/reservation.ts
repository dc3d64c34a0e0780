import { type Command, Option } from "commander";
import { clusterCommand } from "../flags/cluster-command.js";
import { duration, memory, resourceText, wholeNumber } from "../flags/values.js";
import type { PlanFlags } from "../reservation/plan-case.js";

const ZONE = ["--tz <zone>", "the zone that times are read and shown in (default: this machine's)"] as const;

/** What a request says. An update changes only what is given. */
function addRequestFlags(command: Command, isNew: boolean): void {
  const initially = (value: string) => (isNew ? ` (default: ${value})` : "");
  command
    .addOption(
      new Option("--deadline <time>", "it ends by then: 06:00, +2h, 2027-02-01T06:00").makeOptionMandatory(isNew),
    )
    .addOption(
      new Option("--duration <duration>", "how long: 20m, 1h30m").argParser(duration).makeOptionMandatory(isNew),
    )
    .option("--arrival <time>", `it begins no earlier: 22:00, "tomorrow 6pm"${initially("now")}`)
    .option("--executors <n>", `how many containers${initially("1")}`, wholeNumber(1, 10_000))
    .option("--executor-memory <amount>", `memory for each${initially("1Gi")}`, memory)
    .option("--executor-resources <list>", "what else each holds, such as gpu=1", resourceText)
    .option("--gang <n>", `how many must run together${initially("all")}`, wholeNumber(1, 10_000))
    .option("--every <duration>", "repeat it until it is deleted: 1h, 1d", duration)
    .option("--name <name>", "a label for lists")
    .option(...ZONE);
}

export function register(program: Command): void {
  const reservation = program.command("reservation").description("book capacity ahead of time");
  const add = (usage: string, description: string, action: "submit" | "list" | "update" | "remove") =>
    clusterCommand(reservation, usage, description, async (client, argument, command) =>
      (await import("../reservation/live.js"))[action](client, argument, command),
    );

  const submit = add("submit", "Book containers between an arrival and a deadline", "submit");
  addRequestFlags(submit.option("--queue <queue>", "a reservable queue (default: the only one, or default)"), true);
  submit.option("--id <id>", "retry a submission that got no answer, with the id that its error gave");
  add("list", "Show the reservations that have not ended, with a timeline", "list")
    .option("--queue <queue>", "only this queue's")
    .option(...ZONE);
  addRequestFlags(add("update <id>", "Place a reservation afresh; if that is refused, it stays", "update"), false);
  add("delete <id>", "Give up a reservation", "remove");

  reservation
    .command("plan")
    .description("show where a request would be placed, without a cluster")
    .argument("<case>", "a JSON file with a plan, its existing load and a request")
    .option("--arrival <time>", 'try another arrival: now, 22:00, "tomorrow 6pm", 2027-01-31T22:00')
    .option("--deadline <time>", "try another deadline: 06:00, +2h, 2027-02-01T06:00+01:00")
    .option("--duration <duration>", "try another duration for every stage: 20m, 1h30m", duration)
    .option(...ZONE)
    .option("--json", "print one JSON value")
    .action(async (file: string, flags: PlanFlags, command: Command) => {
      const { planCase } = await import("../reservation/plan-case.js");
      await planCase(file, flags, command);
    });
}
