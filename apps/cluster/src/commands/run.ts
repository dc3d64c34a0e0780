import { parseMemory, ResourceError } from "@heddle/resources";
import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "./whole-number.js";

interface RunFlags {
  readonly cluster?: string;
  readonly executors?: number;
  readonly executorMemory?: number;
  readonly queue?: string;
  readonly priority?: number;
  readonly label?: string;
}

function memory(text: string): number {
  try {
    return parseMemory(text);
  } catch (error) {
    throw error instanceof ResourceError ? new InvalidArgumentError(error.message) : error;
  }
}

function cluster(text: string): string {
  if (text === "local" || text === "inline" || (/^https?:\/\//i.test(text) && URL.canParse(text))) return text;
  throw new InvalidArgumentError("Give local, inline or a manager's URL, such as http://127.0.0.1:8088.");
}

async function run(job: string, args: string[], flags: RunFlags): Promise<void> {
  // connect() takes its defaults from these.
  const defaults = {
    HEDDLE_CLUSTER: flags.cluster,
    HEDDLE_EXECUTORS: flags.executors,
    HEDDLE_EXECUTOR_MEMORY: flags.executorMemory,
    HEDDLE_QUEUE: flags.queue,
    HEDDLE_PRIORITY: flags.priority,
    HEDDLE_LABEL: flags.label,
  };
  for (const [name, value] of Object.entries(defaults)) if (value !== undefined) process.env[name] = String(value);
  const { runScript } = await import("../run-script.js");
  await runScript(job, args);
}

export function register(program: Command): void {
  program
    .command("run")
    .description("run a TypeScript or JavaScript job")
    .usage("<job> [options] [-- args...]")
    .argument("<job>", "the script")
    .argument("[args...]", "what the script finds in process.argv.slice(2)")
    .option("--cluster <cluster>", "local, inline or a manager's URL (default: HEDDLE_CLUSTER, or local)", cluster)
    .option("--executors <n>", "how many executors (default: one for each core)", wholeNumber(1, 10_000))
    .option("--executor-memory <amount>", "memory for each, in MiB or with a unit (default: 1Gi)", memory)
    .option("--queue <queue>", "the manager's queue")
    .option("--priority <n>", "larger goes first within the queue (default: the queue's)", wholeNumber(0, 2 ** 31 - 1))
    .option("--label <label>", "run on the workers with this label (default: the queue's)")
    .action(run);
}
