import { type Command, Option } from "commander";
import { wholeNumber } from "./whole-number.js";

/** Each flag, by the variable from which connect() and runGroup() take their default. */
const driverFlags = () => ({
  HEDDLE_DRIVER_HOST: new Option("--driver-host <address>", "the address that the driver binds (default: loopback)"),
  HEDDLE_DRIVER_ADVERTISED_HOST: new Option(
    "--driver-advertised-host <host>",
    "what executors dial (default: that address; for 0.0.0.0, this machine's name)",
  ),
  HEDDLE_DRIVER_PORT: new Option("--driver-port <port>", "the driver's port (default: a free one)").argParser(
    wholeNumber(0, 65_535),
  ),
});

/** Adds the flags of `heddle run` that matter once executors are on other machines. */
export function addEngineFlags(command: Command): void {
  const flags = Object.entries(driverFlags());
  for (const [, option] of flags) command.addOption(option.helpGroup("Executors on other machines:"));
  command.hook("preAction", () => {
    for (const [variable, option] of flags) {
      const value = command.getOptionValue(option.attributeName());
      if (value !== undefined) process.env[variable] = String(value);
    }
  });
}
