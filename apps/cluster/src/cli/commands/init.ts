import { type Command, InvalidArgumentError } from "commander";
import type { InitFlags } from "../capacity/flags.js";

/** Reads `etl=70,adhoc=30` as each queue's capacity in the YAML form. */
function queueList(text: string): Map<string, string> {
  const queues = new Map<string, string>();
  let percent = 0;
  for (const entry of text.split(",").map((each) => each.trim())) {
    const [, name, amount = "1", suffix = "w"] = /^(\w[\w-]*)(?: ?= ?(\d+(?:\.\d+)?)([%w]?))?$/.exec(entry) ?? [];
    if (name === undefined) {
      throw new InvalidArgumentError(
        `${JSON.stringify(entry)} is not NAME=PERCENT or NAME=WEIGHTw. A name has letters, digits, "_" and "-".`,
      );
    }
    if (queues.has(name)) throw new InvalidArgumentError(`The queue ${name} is given twice.`);
    queues.set(name, amount + (suffix || "%"));
    if (suffix !== "w") percent += Number(amount);
  }
  const weighted = [...queues.values()].some((capacity) => capacity.endsWith("w"));
  if (weighted ? percent < 100 : Math.abs(percent - 100) <= 0.05) return queues;
  const remedy = weighted
    ? "which leaves nothing for the weights"
    : "not 100. Weights, as in etl=7w,adhoc=3w, need not add up";
  throw new InvalidArgumentError(`The percentages add up to ${Number(percent.toFixed(4))}, ${remedy}.`);
}

export function register(program: Command): void {
  program
    .command("init")
    .description("write a first queue file")
    .option("--queues <list>", "names and shares: etl=70,adhoc=30 (default: one queue, called default)", queueList)
    .option("-o, --output <file>", "where to write; a name ending in .xml gets Hadoop's form", "heddle.yaml")
    .option("--force", "replace the file if it exists")
    .action(async (flags: InitFlags) => (await import("../capacity/init.js")).init(flags));
}
