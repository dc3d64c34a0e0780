import { gate, HeddleError } from "@heddle/base";

/** Where in a scenario something is wrong. Lines and columns count from 1, within the part's own text. */
export interface Position {
  /** `labels`, `nodes`, `queues` or `apps`, `script`, or a file's path. */
  readonly part: string;
  readonly line: number;
  readonly column: number;
}

type MockSchedulerErrorCode =
  | "BUDGET_TOO_SMALL"
  | "FILE_UNREADABLE"
  | "INVALID_ARGUMENT"
  | "INVALID_GOAL"
  | "INVALID_JSON"
  | "INVALID_SCENARIO"
  | "INVALID_WORKLOAD"
  | "INVALID_NOTATION"
  | "INVALID_SETTING"
  | "UNKNOWN_QUEUE"
  | "UNKNOWN_NODE"
  | "UNKNOWN_JOB"
  | "INVALID_SCRIPT"
  | "EXPECTATION_FAILED"
  | "REFRESH_REFUSED"
  | "SCENARIO_TOO_LARGE";

/** A scenario that cannot be read or run. */
export class MockSchedulerError extends HeddleError<MockSchedulerErrorCode> {
  override readonly name = "MockSchedulerError";

  constructor(
    code: MockSchedulerErrorCode,
    message: string,
    readonly position?: Position,
  ) {
    super(code, message);
  }
}

export const checks = gate((message) => new MockSchedulerError("INVALID_ARGUMENT", message));
