import { type Command, InvalidArgumentError } from "commander";
import { ClusterError } from "../error.js";
import { parseDuration } from "../reservation/duration.js";
import type { PlanFlags } from "../reservation/plan-case.js";

function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw error instanceof ClusterError ? new InvalidArgumentError(error.message) : error;
  }
}

export function register(program: Command): void {
  const reservation = program.command("reservation").description("Book capacity ahead of time");

  reservation
    .command("plan")
    .description("Show where a request would be placed, without a cluster")
    .argument("<case>", "a JSON file with a plan, its existing load and a request")
    .option("--arrival <time>", 'try another arrival: now, 22:00, "tomorrow 6pm", 2027-01-31T22:00')
    .option("--deadline <time>", "try another deadline: 06:00, +2h, 2027-02-01T06:00+01:00")
    .option("--duration <duration>", "try another duration for every stage: 20m, 1h30m", duration)
    .option("--tz <zone>", "the zone that times are read and shown in (default: this machine's)")
    .option("--json", "print one JSON value")
    .action(async (file: string, flags: PlanFlags, command: Command) => {
      const { planCase } = await import("../reservation/plan-case.js");
      await planCase(file, flags, command);
    });
}
