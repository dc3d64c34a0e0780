import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { FileOutput, type HireJanitor } from "./commit/file-output.js";
import type { Destination } from "./commit/saving.js";
import type { FileType } from "./formats/output/file-type.js";

/** The janitor waits beside this process during a commit, so that even SIGKILL leaves one whole output and nothing else. */
const hireJanitor: HireJanitor = (recipe, commit) => {
  const entry = fileURLToPath(new URL("./commit-janitor.entry.js", import.meta.url));
  // In a session of its own, so that it outlives Ctrl-C and a closed terminal.
  const child = spawn(process.execPath, [entry], { stdio: ["pipe", "ignore", "ignore"], detached: true });
  child.on("error", () => {});
  // Not as an argument, since the recipe may hold secrets.
  child.stdin?.on("error", () => {}).write(JSON.stringify({ recipe, commit }));
  return () => void child.kill("SIGKILL");
};

/** The output format of one save to files. `job` is given by whoever must be able to clean up after this process. */
export const fileOutput = (destination: Destination, type: FileType, job?: string): FileOutput =>
  new FileOutput(destination, type, hireJanitor, job);
