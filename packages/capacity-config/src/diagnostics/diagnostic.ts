import type { DiagnosticCode } from "./codes.js";

/** Where something was written, as far as that is known. Lines and columns start at 1. */
export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly property?: string | undefined;
}

export interface Diagnostic extends Place {
  readonly code: DiagnosticCode;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly remedy: string;
}
