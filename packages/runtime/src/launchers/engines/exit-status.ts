import { constants } from "node:os";
import { executorLoss } from "../../executor-command.js";
import type { ExecutorLoss } from "../../launcher.js";

/** Shells and container runtimes report the end by signal N as the status 128 + N. */
export function lossFromStatus(status: number, lastWords: string): ExecutorLoss {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0] ?? null;
  return executorLoss({ code: signal ? null : status, signal }, lastWords);
}

export const outOfMemory = (how: string): ExecutorLoss => ({
  reason: "out-of-memory",
  message: `it ran out of memory (${how}); raise executorMemory or use more partitions`,
});
