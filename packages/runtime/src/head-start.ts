// This is loaded before anything else of a job, so it imports little.
import { availableParallelism } from "node:os";
import { furtherKinds } from "./devices.js";
import { keepStandbys } from "./launchers/local/standby.js";
import { executorResourceOf, resolveOptions } from "./options.js";
import { regionalEnv } from "./regional.js";

/** How many are started on a guess, when only the script can say how many it wants. */
const MOST_GUESSED = 8;

function startUpTo(most: number, entry: URL): void {
  try {
    const { cluster = "local", executors = MOST_GUESSED, ...options } = resolveOptions({});
    const resource = executorResourceOf(options);
    // An executor is told of its devices as it starts.
    if (cluster !== "local" || furtherKinds(resource).length > 0) return;
    keepStandbys(Math.min(executors, most), entry, resource, regionalEnv());
  } catch {
    // The script may never need executors. If it does, connect() meets the same trouble and explains it.
  }
}

/**
 * Starts the local executors that the script is likely to ask for, so that they load while it does. The first pool takes
 * those that suit it, and the rest are ended. `entry` calls `awaitRequest()` and then `runExecutor()`.
 *
 * Everything waits for the driver, so one core is left to it. The returned function starts an executor for that one too.
 */
export function startExecutorsEarly(entry: URL): () => void {
  const cores = availableParallelism();
  startUpTo(cores - 1, entry);
  return () => startUpTo(cores, entry);
}
