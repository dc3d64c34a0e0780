import { HeddleError } from "@heddle/base";

export type ClosureErrorCode =
  | "CANNOT_SEND"
  | "ASSIGNS_CAPTURED_VARIABLE"
  | "UNINITIALISED_VARIABLE"
  | "COMPARES_COPIES"
  | "UNKNOWN_CLASS"
  | "PACKAGE_UNAVAILABLE"
  | "PACKAGE_SETTINGS_DIFFER"
  | "INSPECTOR_UNAVAILABLE"
  | "BAD_PAYLOAD"
  | "INVALID_TSCONFIG"
  | "SYNTAX_ERROR";

export class ClosureError extends HeddleError<ClosureErrorCode> {
  override readonly name = "ClosureError";
  /** The way from the function to what was refused, such as `config.socket`; empty if no variable is to blame. */
  readonly path: string;
  readonly remedy: string;

  constructor(
    code: ClosureErrorCode,
    problem: string,
    remedy: string,
    options: { path?: string; cause?: unknown } = {},
  ) {
    super(
      code,
      `${problem.replace(/\.$/, "")}. ${remedy}`.trimEnd(),
      "cause" in options ? { cause: options.cause } : {},
    );
    this.path = options.path ?? "";
    this.remedy = remedy;
  }
}

/** Thrown where a value is found wanting. The graph writer, which knows the way there, makes it a ClosureError. */
export class Refusal {
  constructor(
    readonly problem: string,
    readonly remedy: string,
    readonly code: ClosureErrorCode = "CANNOT_SEND",
  ) {}
}
