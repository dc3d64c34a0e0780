import { channel } from "node:diagnostics_channel";
import { realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { causesOf, excerpt, HeddleError, hasCode, plainText } from "@heddle/base";
import { registerLoader } from "@heddle/closures/loader";
// Loaded now, since whatever is imported after the loader is registered must go through its thread.
import "../../heddle.entry.js";
import { ownPackages } from "../../own-packages.js";

const aliases = ownPackages();
const OWN_FOLDERS = Object.values(aliases).map((file) => new URL(".", file).href);

/** The errors whose causes are the user's own. */
const OF_USERS_CODE = ["TASK_FAILED", "MAP_ASYNC_FAILED", "MEMBER_FAILED", "TOO_MANY_BAD_RECORDS"];

const isUsers = (line: string) =>
  /^\s+at .*[\\/]/.test(line) &&
  !/node:|node_modules/.test(line) &&
  !OWN_FOLDERS.some((folder) => line.includes(folder));

/** Heddle's errors explain themselves, so they are shown with the script's frames only, and the causes that add to them. */
function describe(error: unknown): unknown {
  if (!(error instanceof HeddleError)) return error;
  let text = `heddle: ${error.message} [${error.code}]`;
  for (const each of hasCode(error, ...OF_USERS_CODE) ? causesOf(error) : [error]) {
    const { stack = "", code = "" } = Object(each);
    const frames = String(stack)
      .split("\n")
      .filter((line) => isUsers(line) && !text.includes(line.trim()));
    const message =
      each instanceof Error ? each.message || String(code) : typeof each === "string" ? each : excerpt(each);
    if (each !== error && (frames.length > 0 || !text.includes(message)))
      text += `\nCaused by: ${plainText(each instanceof Error ? `${each.name}: ${message}` : message)}`;
    text = [text, ...frames].join("\n");
  }
  return text;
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
