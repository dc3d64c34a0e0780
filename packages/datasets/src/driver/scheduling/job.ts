import { hasCode } from "@heddle/base";
import { framesOf, summaryOf } from "../../error.js";
import type { Culprit, ResultOptions } from "../../executor/messages.js";
import type { ResultPart } from "../../executor/result-part.js";
import { isCode } from "../../plan/operators.js";
import type { TrackedJob, TrackedTask } from "../tracker/commands.js";
import type { StageRun } from "./stage-run.js";
import { fieldsOf, linesOf, TaskError } from "./task-error.js";

/** A request for some partitions of a stage, and where their records go. */
export interface JobRequest {
  readonly partitions: readonly number[];
  readonly streaming?: boolean;
  readonly inputsOnly?: boolean;
  readonly signal?: AbortSignal;
  /** An attempt at a partition is starting. Unless it is a copy, any earlier one will deliver nothing more. */
  begin?(task: Task): Omit<ResultOptions, "streaming"> | undefined;
  /** A returned promise holds the task back. Throwing fails the job. */
  receive?(task: Task, part: ResultPart): Promise<void> | undefined;
  /** This is the one attempt at its partition that counts. */
  accept?(task: Task): void;
}

export interface Job extends Omit<JobRequest, "streaming">, TrackedJob<StageRun> {
  readonly stages: readonly StageRun[];
  settle(error?: unknown): void;
}

export type Task = TrackedTask<StageRun, Job>;

/** The file that a task had got to when it threw, and the record. */
export const circumstances = new WeakMap<Error, { readonly input?: string; readonly culprit?: Culprit }>();

/** What to do about a path that executors may lack, if that could be the cause and the cluster has advice. */
function adviceOn(cause: Error, filesAdvice: string | undefined): string {
  if (!filesAdvice || !("unseenPath" in cause)) return "";
  return `\n  ${hasCode(cause, "FILE_CHANGED") ? "If it has not changed, executors lack it. " : ""}${filesAdvice}`;
}

/** Heddle's errors that tell of what a user's function threw, which is their cause. */
const TELLING = ["MAP_ASYNC_FAILED", "TOO_MANY_BAD_RECORDS"];

/** The function of the `mapAsync` that failed. A timeout or a thrown `Response` has no frame that would name it. */
function functionBehind(error: Error, { stage }: StageRun): string | undefined {
  for (const { operator } of stage.nodes)
    if (operator.kind === "mapAsync" && operator.pace.id === Object(error).pace && isCode(operator.fn))
      return operator.fn.source && `    at the function given to mapAsync() (${operator.fn.source.position})`;
  return undefined;
}

/** The error of a job whose task has used up its attempts. Its stack is the task's, which names the user's line. */
export function taskFailure({ stage, partition }: Task, times: number, cause: Error, filesAdvice?: string): TaskError {
  const { input: description = stage.describe(partition), culprit } = circumstances.get(cause) ?? {};
  const where = `partition ${partition}${description ? ` (${description})` : ""} of ${stage.figures.name}`;
  const isOurs = cause.name === "HeddleError" && "code" in cause;
  const thrown = isOurs && hasCode(cause, ...TELLING) ? (cause.cause ?? cause) : cause;
  const frames = thrown instanceof Error && !(isOurs && thrown === cause) ? framesOf(thrown) : [];
  const frame = isOurs ? (/^ +at /m.test(cause.message) ? undefined : functionBehind(cause, stage)) : frames[0];
  const location = frame ? `\n  ${frame.trim()}` : "";
  const error = new TaskError(
    isOurs ? String(cause.code) : "TASK_FAILED",
    `${summaryOf(cause)}${location}${culprit ? linesOf(culprit) : ""}\n  in ${where}${times > 1 ? `, which failed ${times} times` : ""}${adviceOn(cause, filesAdvice)}`,
    { cause: thrown },
  );
  error.stack = [`${error.name}: ${error.message}`, ...frames].join("\n");
  return Object.assign(error, culprit && fieldsOf(culprit));
}
