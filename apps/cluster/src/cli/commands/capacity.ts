import { parseResource, type Resource } from "@heddle/resources";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { CheckFlags, ConvertFlags, DiffFlags, ExplainFlags } from "../capacity/flags.js";
import { flagValue } from "../flags/values.js";

const resource = flagValue((text) => parseResource(text));

function partition(text: string, earlier: Readonly<Record<string, Resource>> = {}): Record<string, Resource> {
  const [, label, amounts = ""] = /^([\w-]+):(.*)$/.exec(text) ?? [];
  if (label === undefined) throw new InvalidArgumentError("Write it like gpu:memory=256Gi,vcores=64.");
  if (Object.hasOwn(earlier, label)) throw new InvalidArgumentError(`The label ${label} is given twice.`);
  return { ...earlier, [label]: resource(amounts) };
}

function percentage(text: string): number {
  const [, digits, sign] = /^(\d+(?:\.\d+)?) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits);
  // A bare 0.1 could be a tenth or a thousandth.
  if (value <= 100 && (sign || value === 0 || value >= 1)) return value;
  throw new InvalidArgumentError("Give a percentage from 0% to 100%, such as 10%.");
}

const withCluster = (command: Command, required: boolean): Command =>
  command
    .addOption(
      new Option("--resources <amounts>", "the nodes without a label, in all: memory=1Ti,vcores=256")
        .argParser(resource)
        .makeOptionMandatory(required),
    )
    .option("--partition <label:amounts>", "the nodes of one label; repeat for each", partition)
    .option("--site <file>", "a yarn-site.xml to layer the file over")
    .option("--json", "print one JSON value");

const formatOption = () =>
  new Option("--format <format>", "github prints workflow annotations").choices(["text", "github"]).conflicts("json");

export function register(program: Command): void {
  const capacity = program
    .command("capacity")
    .description("check, explain, compare and convert queue files (Hadoop XML, YAML, Ambari, EMR, scheduler-conf)");

  withCluster(capacity.command("check <file>"), false)
    .description("list what Hadoop would refuse, and what it would accept to your cost")
    .option("--strict", "fail on warnings too")
    .addOption(formatOption())
    .action(async (file: string, flags: CheckFlags, command: Command) => {
      if (flags.partition && !flags.resources) command.error("error: --partition needs --resources too");
      await (await import("../capacity/check.js")).check(file, flags);
    });

  withCluster(capacity.command("explain <file> [queue]"), true)
    .description("show each queue's guarantee and maximum or, for one queue, the steps that give them")
    .option("--queue <queue>", "the same as naming the queue after the file")
    .action(async (file: string, queue: string | undefined, flags: ExplainFlags) =>
      (await import("../capacity/explain.js")).explain(file, { queue, ...flags }),
    );

  withCluster(capacity.command("diff <old> <new>"), true)
    .description("show who gains and loses, and what a refresh would refuse")
    .option("--max-loss <percent>", "fail if any queue loses more than this part of its guarantee", percentage)
    .addOption(formatOption())
    .action(async (older: string, newer: string, flags: DiffFlags) =>
      (await import("../capacity/diff.js")).diff(older, newer, flags),
    );

  capacity
    .command("convert <file>")
    .description("write the YAML form as Hadoop's XML, or any other form as YAML")
    .addOption(new Option("--to <form>", "the form to write").choices(["xml", "yaml"]))
    .option("-o, --output <file>", "write here rather than to standard output")
    .option("--force", "replace the output file if it exists")
    .option("--site <file>", "a yarn-site.xml to layer the file over")
    .action(async (file: string, flags: ConvertFlags) => (await import("../capacity/convert.js")).convert(file, flags));
}
