import { HeddleError, oneLine } from "@heddle/base";
import { type CapacityConfig, CapacityConfigError, loadConfig } from "@heddle/capacity-config";
import { printAside, tally } from "../capacity/diagnostics.js";

/** Loads a queue file for a manager. Its errors, or else its warnings, go to standard error. */
export async function readQueues(file: string, site: string | undefined): Promise<CapacityConfig> {
  try {
    const config = await loadConfig(file, { site });
    printAside(config.warnings);
    return config;
  } catch (cause) {
    if (!(cause instanceof CapacityConfigError)) throw cause;
    printAside(cause.diagnostics.filter(({ severity }) => severity === "error"));
    throw new HeddleError(cause.code, oneLine(`${file} does not load: ${tally(cause.diagnostics)}.`), { cause });
  }
}
