import { HeddleError } from "@heddle/base";
import type { DiagnosticCode } from "./codes.js";
import type { Diagnostic } from "./diagnostic.js";

type CapacityConfigErrorCode =
  | DiagnosticCode
  | "INVALID_ARGUMENT"
  | "UNKNOWN_QUEUE"
  | "QUEUE_NOT_CREATABLE"
  | "UNWRITABLE_TEXT"
  | "UNWRITABLE_CHANGE";

/** A capacity, a configuration or a question about one that cannot be used. */
export class CapacityConfigError extends HeddleError<CapacityConfigErrorCode> {
  override readonly name = "CapacityConfigError";

  constructor(
    code: CapacityConfigErrorCode,
    message: string,
    /** Everything found in a configuration, warnings included. `code` is that of the first error. */
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(code, message);
  }
}
