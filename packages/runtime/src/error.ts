/** A pool that could not start or go on, or an executor that could not be reached. */
export class RuntimeError extends Error {
  override readonly name = "RuntimeError";

  constructor(
    readonly code:
      | "INVALID_OPTION"
      | "EXECUTORS_FAILING"
      | "DRIVER_UNREACHABLE"
      | "ENGINE_UNAVAILABLE"
      | "ENGINE_REFUSED"
      | "SERVICE_UNAVAILABLE"
      | "REGION_DIFFERS"
      | "SCRATCH_UNUSABLE"
      | "CLOSED",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Another executor's scratch file, or this one's, could not be read. What it held must be computed again. */
export class FetchError extends Error {
  override readonly name = "FetchError";
  readonly code = "FETCH_FAILED";

  constructor(
    readonly executor: string,
    cause: unknown,
  ) {
    super(`Cannot read from executor ${executor}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
