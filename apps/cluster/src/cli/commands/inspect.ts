import { type Command, Option } from "commander";
import { collect, wholeNumber } from "../flags/values.js";
import type { InspectFlags } from "../inspect/flags.js";

const oneOf = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices);

export function register(program: Command): void {
  program
    .command("inspect")
    .description("show Delta tables and those in CSV, JSON Lines or Parquet files, with their types and values")
    .argument("<path>", "a file, a folder or a glob, on any store")
    .option("--types", "print only a schema, to paste into a job")
    .addOption(new Option("--json", "print it all as one JSON value").conflicts("types"))
    .addOption(
      oneOf("--format <name>", "what the files hold (default: by their names and bytes)", [
        "csv",
        "jsonLines",
        "parquet",
      ]),
    )
    .option("--history <count>", "how many of a Delta table's latest commits to show", wholeNumber(0, 2 ** 31), 5)
    .option("--cluster <name>", "where to read them, as for run (default: this machine)")
    .option("--executors <count>", "how many executors read them (default: one for each core)", wholeNumber(1, 100_000))
    .optionsGroup("How the files are written:")
    .option("--encoding <label>", "such as windows-1252 or utf-16le (default: UTF-8)")
    .option("--separator <character>", "what stands between fields; \\t is a tab (default: each file's own)", (text) =>
      text === "\\t" ? "\t" : text,
    )
    .option("--skip-lines <count>", "how many lines are above the header", wholeNumber(0, 2 ** 31))
    .option("--header <names>", "the columns of files without a header, such as id,name", (text) => text.split(","))
    .option("--no-header", "the files have no header, and the columns are numbered")
    .option("--no-quoting", "a quote is plain text")
    .addOption(oneOf("--escape <character>", "what stands before a quote inside quotes", ['"', "\\"]))
    .addOption(oneOf("--decimal-mark <character>", "what stands before a number's fraction", [".", ","]))
    .addOption(oneOf("--date-order <order>", "the order in a date such as 03/04/2024", ["dmy", "mdy", "ymd"]))
    .option(
      "--two-digit-years-from <year>",
      "the first year that two digits may stand for, such as 1950",
      wholeNumber(1000, 9900),
    )
    .option("--time-zone <name>", "of the timestamps that name none, such as Europe/Berlin (default: UTC)")
    .option("--nulls <text>", "a text that stands for null, such as NA; may be repeated", collect)
    .addOption(
      oneOf("--date-overflow <result>", "what an infinite date in Parquet becomes", ["error", "nearest", "null"]),
    )
    .action(async (path: string, flags: InspectFlags) => (await import("../inspect/inspect.js")).inspect(path, flags));
}
