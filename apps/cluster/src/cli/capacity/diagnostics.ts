import { counted, oneLine } from "@heddle/base";
import { type CapacityConfig, CapacityConfigError, type Diagnostic, loadConfig } from "@heddle/capacity-config";
import type { Format } from "./flags.js";
import { printJson } from "./layout.js";

/** A diagnostic, or a finding of a command that is shown like one. */
export type Finding = Omit<Diagnostic, "code"> & { readonly code: string };

function placeOf({ file, line, column }: Finding): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  return place && `${place}: `;
}

function asText(finding: Finding): string[] {
  const { severity, code, message, property, remedy } = finding;
  return [
    `${placeOf(finding)}${severity} ${code}: ${message}`,
    ...(property ? [`    at ${property}`] : []),
    `    fix: ${remedy}`,
  ];
}

// The runner reads these escapes back. Without them, a value in a file could end the annotation and start a command.
const inMessage = (text: string): string => oneLine(text).replaceAll("%", "%25");
const inParameter = (text: string): string => inMessage(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

function asAnnotation({ file, line, column, severity, code, message, property, remedy }: Finding): string {
  const parameters = Object.entries({ file, line, col: column, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${inParameter(String(value))}`);
  return `::${severity} ${parameters.join(",")}::${[message, property ?? "", remedy].filter(Boolean).map(inMessage).join("%0A")}`;
}

export const findingLines = (findings: readonly Finding[], format: Format = "text"): string[] =>
  format === "github" ? findings.map(asAnnotation) : findings.flatMap(asText).map(oneLine);

/** Errors that a change does away with. They have no place in the new file, so an annotation gets none. */
export const fixedLines = (errors: readonly Finding[], format: Format = "text"): string[] =>
  errors.map((error) =>
    format === "github"
      ? `::notice title=Fixed ${error.code}::${inMessage(error.message)}`
      : oneLine(`${placeOf(error)}fixed ${error.code}: ${error.message}`),
  );

export function tally(findings: readonly Finding[]): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
}

const MAX_ASIDES = 10;

/** For commands whose result is something else: the first few, on standard error. */
export function printAside(findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  const more = findings.length - MAX_ASIDES;
  const rest = more > 0 ? [`... and ${more} more; heddle capacity check lists them all.`] : [];
  console.error([...findingLines(findings.slice(0, MAX_ASIDES)), ...rest].join("\n"));
}

interface Reporting {
  readonly json?: boolean;
  readonly format?: Format;
}

/** Loads a file that the command cannot do without, or says why not and sets the exit code. */
export const loadOrRefuse = (
  file: string,
  flags: Reporting & { readonly site?: string },
): Promise<CapacityConfig | undefined> =>
  loadConfig(file, { site: flags.site }).catch((error: unknown) => refuse(error, flags, file));

/** Says why a file does not load, and sets the exit code. Any other failure goes on its way. */
export function refuse(error: unknown, flags: Reporting, file?: string): undefined {
  if (!(error instanceof CapacityConfigError)) throw error;
  const { diagnostics } = error;
  if (flags.json) printJson({ valid: false, diagnostics });
  else if (flags.format === "github") console.log(findingLines(diagnostics, "github").join("\n"));
  else {
    printAside(diagnostics.filter(({ severity }) => severity === "error"));
    console.error(oneLine(`${file ?? diagnostics[0]?.file} does not load: ${tally(diagnostics)}.`));
  }
  process.exitCode = 1;
  return undefined;
}
