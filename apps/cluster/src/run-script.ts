import { realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { registerLoader } from "@heddle/closures/loader";
import { ClusterError } from "./error.js";
// Loaded now, since whatever is imported after the loader is registered must go through its thread.
import "./heddle.entry.js";
import { ownPackages } from "./own-packages.js";

const OWN_ERROR = /^(Dataset|Group|Closure|Runtime|Client|Transport|Resource|Capacity\w*)Error$/;
const OWN_FOLDER = new URL(".", import.meta.url).pathname;

/** Heddle's errors explain themselves, so they are shown with the script's frames only. */
function describe(error: unknown): unknown {
  if (!(error instanceof Error && OWN_ERROR.test(error.name) && "code" in error)) return error;
  const isUsers = (line: string) =>
    /^\s+at .*[\\/]/.test(line) &&
    !line.includes("node:") &&
    !line.includes(OWN_FOLDER) &&
    !error.message.includes(line.trim());
  return [`heddle: ${error.message} [${error.code}]`, ...(error.stack ?? "").split("\n").filter(isUsers)].join("\n");
}

function fail(error: unknown): never {
  console.error(describe(error));
  process.exit(1);
}

/** Runs a script in this process as Node would run it as the main module, but with TypeScript and Heddle at hand. */
export async function runScript(job: string, args: readonly string[]): Promise<void> {
  if (!statSync(job, { throwIfNoEntry: false })?.isFile()) {
    throw new ClusterError("JOB_NOT_FOUND", `${job} is not a file. Give the path of a .ts or .js script.`);
  }
  const path = realpathSync(job);
  process.argv.splice(1, process.argv.length, path, ...args);
  registerLoader({ aliases: ownPackages() });
  process.on("uncaughtException", (error) => {
    // The reader has had enough, as `head` does.
    if ("code" in error && error.code === "EPIPE" && process.stdout.errored === error) process.exit();
    if (process.listenerCount("uncaughtException") === 1) fail(error);
  });
  await import(pathToFileURL(path).href).catch(fail);
}
