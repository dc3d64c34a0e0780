import { roughDuration } from "@heddle/base";
import type { WorkloadFigures, WorkloadResult } from "@heddle/mock-scheduler";
import { formatMemory } from "@heddle/resources";
import { percent } from "../capacity/layout.js";

/** A workload's result under one set of queues and nodes. */
export interface Run extends WorkloadResult {
  readonly name: string;
}

export const time = (seconds: number | null): string =>
  seconds === null ? "-" : seconds === 0 ? "0" : roughDuration(1000 * seconds);

/** Null stands for a job that never finished. */
export function amount(value: number | null, unit: "seconds" | "count" | "percent" | "MiB"): string {
  if (value === null) return "never";
  if (unit === "seconds") return time(value);
  return unit === "MiB"
    ? formatMemory(value > 10_240 ? 1024 * Math.round(value / 1024) : value)
    : unit === "percent"
      ? percent(value / 100)
      : String(Math.round(10 * value) / 10);
}

export const queuesOf = (runs: readonly Run[]): string[] =>
  [...new Set(runs.flatMap((run) => Object.keys(run.queues)))].sort();

export const figuresOf = ({ queues }: Run, queue: string): WorkloadFigures | undefined =>
  Object.hasOwn(queues, queue) ? queues[queue] : undefined;
