import type { Command } from "commander";

export function register(program: Command): void {
  const simulate = program.command("simulate").description("See what the scheduler would do, without a cluster");

  simulate
    .command("preemption <scenario>")
    .description("Run one round of preemption over a JSON scenario in Hadoop's notation, and explain each victim")
    .option("--json", "print one JSON value")
    .action(async (file: string, flags: { json?: boolean }) =>
      (await import("../simulate/preemption.js")).preemption(file, flags),
    );
}
