import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { BenchError } from "./error.js";
import { ProcessTree, type Usage } from "./process-tree.js";

export const BENCH = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(BENCH, "..");
export const WORK = join(BENCH, ".work");

const LIMIT_MINUTES = 120;

export type Command = readonly [program: string, ...args: string[]];

export interface CommandOptions {
  /** The command's TMPDIR. */
  readonly scratch: string;
  readonly signal: AbortSignal;
  readonly env?: Readonly<Record<string, string>>;
  readonly onLine?: (text: string) => void;
}

export interface Completed extends Usage {
  readonly wallSeconds: number;
  /** Standard output, each line with its time since the start. */
  readonly lines: readonly { readonly text: string; readonly seconds: number }[];
}

/** Runs a command from the repository's root and measures it. However this settles, none of its processes is left. */
export async function runCommand(command: Command, options: CommandOptions): Promise<Completed> {
  const { scratch, signal, env, onLine } = options;
  signal.throwIfAborted();
  const [program, ...args] = command;
  // The caller's own cluster and settings must not leak into a measurement.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(HEDDLE|SPARK|HADOOP)_/.test(name));
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...Object.fromEntries(inherited), TMPDIR: scratch, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  if (child.pid === undefined) {
    const [error] = await once(child, "error");
    throw new BenchError("COMMAND_FAILED", `Cannot start ${program}: ${error.message}`);
  }

  const tree = new ProcessTree(child.pid);
  const lines: Completed["lines"][number][] = [];
  createInterface(child.stdout).on("line", (text) => {
    lines.push({ text, seconds: elapsed() });
    onLine?.(text);
  });
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-4000);
  });

  const closed = once(child, "close");
  const limit = setTimeout(() => {
    errors += `\nStopped after ${LIMIT_MINUTES} minutes.`;
    child.kill("SIGKILL");
  }, LIMIT_MINUTES * 60_000);
  await Promise.allSettled([once(child, "exit", { signal })]);
  const wallSeconds = elapsed();
  clearTimeout(limit);
  const usage = await tree.end();
  await closed;

  signal.throwIfAborted();
  if (child.exitCode !== 0) {
    const ending = child.signalCode ?? `exit code ${child.exitCode}`;
    throw new BenchError("COMMAND_FAILED", `${command.join(" ")}\nended with ${ending}:\n${errors.trimEnd()}`);
  }
  return { ...usage, wallSeconds, lines };
}
