import { fileURLToPath } from "node:url";
import type { Resource } from "@heddle/resources";
import type { ExecutorLoss } from "./launcher.js";

/** The rest is for the young generation, for buffers and for Node itself. */
const OLD_GENERATION_SHARE = 0.65;

/** An executor that cannot connect has only its exit to say so. This is EX_UNAVAILABLE, of sysexits.h. */
export const DRIVER_UNREACHABLE_STATUS = 69;

/** The entry for executors that see the driver's files. */
export const EXECUTOR_ENTRY = new URL("./executor.entry.js", import.meta.url);

export const YARN_EXECUTOR_ENTRY = new URL("./yarn-executor.entry.js", import.meta.url);

export const JANITOR_ENTRY = new URL("./janitor.entry.js", import.meta.url);

/** The command that starts an executor, with a heap that fits `resource`. */
export function executorCommand(entry: URL, resource: Resource): { command: string; args: string[] } {
  return { command: process.execPath, args: [...nodeFlags(resource), fileURLToPath(entry)] };
}

export function nodeFlags(resource: Resource): string[] {
  const memory = resource["memory-mb"];
  const semiSpace = Math.min(32, Math.max(4, 2 ** Math.floor(Math.log2(memory / 32))));
  return [
    `--max-old-space-size=${Math.floor(memory * OLD_GENERATION_SHARE)}`,
    `--max-semi-space-size=${semiSpace}`,
    // Buffers come and go so fast that a heap which starts small would be collected in full many times a second.
    `--initial-old-space-size=${Math.min(256, Math.floor(memory / 4))}`,
    // An executor has one core, and helper threads would only wait for others' cores.
    "--single-threaded-gc",
  ];
}

/** Says why an executor ended, from its exit and the last of what it wrote to standard error. */
export function executorLoss(exit: { code: number | null; signal: string | null }, stderrTail: string): ExecutorLoss {
  if (
    exit.signal !== "SIGKILL" &&
    /JavaScript heap out of memory|Fatal JavaScript (out of memory|invalid size)/.test(stderrTail)
  ) {
    return { reason: "out-of-memory", message: "it ran out of memory; raise executorMemory or use more partitions" };
  }
  if (exit.code === DRIVER_UNREACHABLE_STATUS)
    return { reason: "driver-unreachable", message: stderrTail.trim().split("\n").at(-1) ?? "" };
  const how = exit.signal ? `it was ended by ${exit.signal}` : `it exited with code ${exit.code}`;
  const lastWords = stderrTail.trim().split("\n").slice(-12).join("\n");
  return { reason: "exited", message: lastWords ? `${how}, after writing:\n${lastWords}` : how };
}
