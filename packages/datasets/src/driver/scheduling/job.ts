import { HeddleError } from "@heddle/base";
import { framesOf } from "../../error.js";
import type { ResultOptions } from "../../executor/messages.js";
import type { ResultPart } from "../../executor/result-part.js";
import type { StagePlan } from "../../plan/stages.js";
import type { TrackedJob, TrackedTask } from "../tracker/commands.js";

/** A request for some partitions of a stage, and where their records go. */
export interface JobRequest extends TrackedJob<StagePlan> {
  readonly signal?: AbortSignal;
  /** An attempt at a partition is starting. Unless it is a copy, any earlier one will deliver nothing more. */
  begin(task: Task): Omit<ResultOptions, "streaming">;
  /** A returned promise holds the task back. Throwing fails the job. */
  receive(task: Task, part: ResultPart): Promise<void> | undefined;
  /** This is the one attempt at its partition that counts. */
  accept?(task: Task): void;
}

export interface Job extends JobRequest {
  settle(error?: unknown): void;
}

export type Task = TrackedTask<StagePlan, Job>;

/** The error of a job whose task has used up its attempts. Its stack is the task's, which names the user's line. */
export function taskFailure({ stage, partition }: Task, times: number, cause: Error): HeddleError {
  const { description } = stage.trace(partition);
  const where = `partition ${partition}${description ? ` (${description})` : ""} of ${stage.name}`;
  const isOurs = cause.name === "HeddleError" && "code" in cause;
  const frames = framesOf(cause);
  const location = isOurs || frames.length === 0 ? "" : `\n  ${frames[0]?.trim()}`;
  const error = new HeddleError(
    isOurs ? String(cause.code) : "TASK_FAILED",
    `${isOurs ? cause.message : `${cause.name}: ${cause.message}`}${location}\n  in ${where}${times > 1 ? `, which failed ${times} times` : ""}`,
    { cause },
  );
  error.stack = [`${error.name}: ${error.message}`, ...(isOurs ? [] : frames)].join("\n");
  return error;
}
