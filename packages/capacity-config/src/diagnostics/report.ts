import { oneLine } from "@heddle/base";
import { Findings } from "@heddle/hadoop/properties";
import { BOUNDS } from "../bounds.js";
import { type DiagnosticCode, ERROR_CODES } from "./codes.js";
import type { Diagnostic, Place } from "./diagnostic.js";
import { CapacityConfigError } from "./error.js";

const errorCodes: ReadonlySet<DiagnosticCode> = new Set(ERROR_CODES);

/** Collects what one pass finds. A setting that many queues share is reported once. */
export class Report extends Findings {
  /** By property, the text of each YAML field whose value was refused, and so never became a property. */
  readonly refused = new Map<string, { readonly value: string }>();
  readonly #found = new Map<string, Diagnostic>();
  readonly #counts = new Map<DiagnosticCode, number>();

  add(code: DiagnosticCode, { file, line, column, property }: Place, message: string, remedy: string): void {
    const count = this.#counts.get(code) ?? 0;
    if (count >= BOUNDS.diagnosticsPerCode) return;
    const place = Object.entries({ file, line, column, property }).filter(([, value]) => value !== undefined);
    const severity = errorCodes.has(code) ? "error" : "warning";
    const identity = [code, file, line, property, message].join("\0");
    if (!this.#found.has(identity)) this.#counts.set(code, count + 1);
    this.#found.set(identity, { code, severity, message, remedy, ...Object.fromEntries(place) });
  }

  stop(code: DiagnosticCode, place: Place, message: string, remedy: string): never {
    this.add(code, place, message, remedy);
    throw this.failure();
  }

  override stumble(code: DiagnosticCode, place: Place, message: string, remedy: string): void {
    this.stop(code, place, message, remedy);
  }

  /** Errors first, then by file and line. */
  get diagnostics(): Diagnostic[] {
    return [...this.#found.values()].sort(
      (a, b) =>
        Number(a.severity === "warning") - Number(b.severity === "warning") ||
        Number((a.file ?? "") > (b.file ?? "")) - Number((a.file ?? "") < (b.file ?? "")) ||
        (a.line ?? 0) - (b.line ?? 0),
    );
  }

  /** The error to throw, if any error was reported. */
  failure(): CapacityConfigError | undefined {
    const { diagnostics } = this;
    const [first, ...others] = diagnostics.filter(({ severity }) => severity === "error");
    if (!first) return undefined;
    const where = [first.file, first.line, first.column].filter((part) => part !== undefined).join(":");
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    const message = `${where && `${where}: `}${first.message} ${first.remedy}${more}`;
    return new CapacityConfigError(first.code, oneLine(message), diagnostics);
  }
}

/** Joins a list that may be thousands long. */
export const listSome = (items: readonly string[]): string =>
  items.length > 6 ? `${items.slice(0, 5).join(", ")} and ${items.length - 5} more` : items.join(", ");
