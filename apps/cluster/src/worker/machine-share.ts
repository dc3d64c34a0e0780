import { availableParallelism, totalmem } from "node:os";
import type { Resource } from "@heddle/resources";

/** One worker's part of this machine, or of its container's memory limit: at least 1 vcore and 1Gi. */
export function machineShare(workers: number): Resource {
  const mebibytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2 ** 20;
  return {
    "memory-mb": Math.max(1, Math.floor(mebibytes / workers / 1024)) * 1024,
    vcores: Math.max(1, Math.floor(availableParallelism() / workers)),
  };
}
