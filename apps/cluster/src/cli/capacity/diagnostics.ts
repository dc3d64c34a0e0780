import { counted, oneLine } from "@heddle/base";
import { type CapacityConfig, CapacityConfigError, type Diagnostic, loadConfig } from "@heddle/capacity-config";
import type { Format } from "./flags.js";
import { printJson } from "./layout.js";

/** A diagnostic, or a finding of a command that is shown like one. */
export type Finding = Omit<Diagnostic, "code"> & { readonly code: string };

function asText({ file, line, column, severity, code, message, property, remedy }: Finding): string[] {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  return [
    `${place && `${place}: `}${severity} ${code}: ${message}`,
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

/** Loads a file that the command cannot do without, or says why not and sets the exit code. */
export async function loadOrRefuse(
  file: string,
  flags: { readonly site?: string; readonly json?: boolean; readonly format?: Format },
): Promise<CapacityConfig | undefined> {
  try {
    return await loadConfig(file, { site: flags.site });
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    const { diagnostics } = error;
    if (flags.json) printJson({ valid: false, diagnostics });
    else if (flags.format === "github") console.log(findingLines(diagnostics, "github").join("\n"));
    else {
      printAside(diagnostics.filter(({ severity }) => severity === "error"));
      console.error(oneLine(`${file} does not load: ${tally(diagnostics)}.`));
    }
    process.exitCode = 1;
    return undefined;
  }
}
