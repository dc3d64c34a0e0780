import type { DiagnosticCode } from "./diagnostics/codes.js";
import type { Diagnostic } from "./diagnostics/report.js";

/** A capacity, a configuration or a question about one that cannot be used. */
export class CapacityConfigError extends Error {
  override readonly name = "CapacityConfigError";

  constructor(
    readonly code: DiagnosticCode | "INVALID_ARGUMENT" | "UNKNOWN_QUEUE" | "QUEUE_NOT_CREATABLE" | "UNWRITABLE_TEXT",
    message: string,
    /** Everything found in a configuration, warnings included. `code` is that of the first error. */
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}
