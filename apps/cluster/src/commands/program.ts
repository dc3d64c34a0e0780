import { Command } from "commander";
import { register as registerApps } from "./apps.js";
import { register as registerCapacity } from "./capacity.js";
import { register as registerDashboard } from "./dashboard.js";
import { addExamples } from "./examples.js";
import { register as registerInit } from "./init.js";
import { register as registerQueues } from "./queues.js";
import { register as registerReservation } from "./reservation.js";
import { register as registerRun } from "./run.js";
import { register as registerSimulate } from "./simulate.js";
import { register as registerSubmit } from "./submit.js";
import { register as registerTokens } from "./tokens.js";
import { register as registerUp } from "./up.js";

export function createProgram(): Command {
  const program = new Command("heddle")
    .description("Run ordinary TypeScript on every core of one machine or of many")
    .version("0.1.0")
    .showHelpAfterError("Add --help for the options.")
    .exitOverride();

  registerRun(program);
  registerSubmit(program);
  registerUp(program);
  registerApps(program);
  registerDashboard(program);
  registerQueues(program);
  registerTokens(program);
  registerCapacity(program);
  registerSimulate(program);
  registerReservation(program);
  registerInit(program);

  addExamples(program);
  return program;
}
