import { HeddleError, messageOf } from "@heddle/base";

/** Another executor's scratch file, or this one's, could not be read. What it held must be computed again. */
export class FetchError extends HeddleError {
  constructor(
    readonly executor: string,
    cause: unknown,
  ) {
    super("FETCH_FAILED", `Cannot read from executor ${executor}: ${messageOf(cause)}`, { cause });
  }
}
