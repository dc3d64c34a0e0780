import { Command } from "commander";
import { register as registerApps } from "./commands/apps.js";
import { register as registerBackup } from "./commands/backup.js";
import { register as registerCapacity } from "./commands/capacity.js";
import { register as registerDashboard } from "./commands/dashboard.js";
import { register as registerHistory } from "./commands/history.js";
import { register as registerInit } from "./commands/init.js";
import { register as registerInspect } from "./commands/inspect.js";
import { register as registerQueues } from "./commands/queues.js";
import { register as registerReservation } from "./commands/reservation.js";
import { register as registerRun } from "./commands/run.js";
import { register as registerSchedules } from "./commands/schedules.js";
import { register as registerSimulate } from "./commands/simulate.js";
import { register as registerSubmit } from "./commands/submit.js";
import { register as registerTokens } from "./commands/tokens.js";
import { register as registerUp } from "./commands/up.js";
import { addExamples } from "./examples.js";

export function createProgram(): Command {
  const program = new Command("heddle")
    .description("Run ordinary TypeScript on every core of one machine or of many")
    .version("0.1.0")
    .showHelpAfterError("Add --help for the options.")
    .exitOverride();

  registerRun(program);
  registerInspect(program);
  registerSubmit(program);
  registerUp(program);
  registerApps(program);
  registerHistory(program);
  registerSchedules(program);
  registerDashboard(program);
  registerQueues(program);
  registerTokens(program);
  registerBackup(program);
  registerCapacity(program);
  registerSimulate(program);
  registerReservation(program);
  registerInit(program);

  addExamples(program);
  return program;
}
