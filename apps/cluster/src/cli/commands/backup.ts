import type { Command } from "commander";
import { clusterCommand } from "../flags/cluster-command.js";

export function register(program: Command): void {
  clusterCommand(
    program,
    "backup <file>",
    "copy a running manager's state to a file, as the administrator",
    async (...given) => (await import("../backup/backup.js")).backup(...given),
  );
  program
    .command("restore")
    .description("put a backup in a state folder, while no manager runs on it")
    .argument("<file>", "what `heddle backup` wrote")
    .option("--state <dir>", "the manager's state folder (default: HEDDLE_STATE, or ~/.heddle)")
    .option(
      "--confirm <id...>",
      "tokens and schedules that are still good, and waiting applications that have not run since",
    )
    .option("--json", "print one JSON value")
    .action(async (file, flags) => (await import("../backup/restore.js")).restore(file, flags));
}
