type Code = "USAGE" | "MISSING_TOOL" | "COMMAND_FAILED" | "BAD_RESULT";

export class BenchError extends Error {
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}
