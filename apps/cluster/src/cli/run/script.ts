import { channel } from "node:diagnostics_channel";
import { realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { HeddleError } from "@heddle/base";
import { registerLoader } from "@heddle/closures/loader";
// Loaded now, since whatever is imported after the loader is registered must go through its thread.
import "../../heddle.entry.js";
import { ownPackages } from "../../own-packages.js";

const aliases = ownPackages();
const OWN_FOLDERS = Object.values(aliases).map((file) => new URL(".", file).href);

/** Heddle's errors explain themselves, so they are shown with the script's frames only. */
function describe(error: unknown): unknown {
  if (!(error instanceof HeddleError)) return error;
  const isUsers = (line: string) =>
    /^\s+at .*[\\/]/.test(line) &&
    !/node:|node_modules/.test(line) &&
    !OWN_FOLDERS.some((folder) => line.includes(folder)) &&
    !error.message.includes(line.trim());
  return [`heddle: ${error.message} [${error.code}]`, ...(error.stack ?? "").split("\n").filter(isUsers)].join("\n");
}

export function checkJob(job: string): void {
  if (!statSync(job, { throwIfNoEntry: false })?.isFile()) {
    throw new HeddleError("JOB_NOT_FOUND", `${job} is not a file. Give the path of a .ts or .js script.`);
  }
}

/** Runs a script in this process as Node would run it as the main module, but with TypeScript and Heddle at hand. */
export async function runScript(
  job: string,
  args: readonly string[],
  onFailure?: (error: unknown) => void,
): Promise<void> {
  function fail(error: unknown): never {
    onFailure?.(error);
    channel("heddle:failure").publish(error);
    console.error(describe(error));
    process.exit(1);
  }
  checkJob(job);
  const path = realpathSync(job);
  process.argv.splice(1, process.argv.length, path, ...args);
  registerLoader({ aliases, entry: path });
  // A reader that has had enough, as `head` has, ends the job.
  process.stdout.on("error", (error) => (error.code === "EPIPE" ? process.exit() : fail(error)));
  process.on("uncaughtException", (error) => {
    if (process.listenerCount("uncaughtException") === 1) fail(error);
  });
  await import(pathToFileURL(path).href).catch(fail);
}
