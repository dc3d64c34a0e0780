import { quote } from "@heddle/base";
import type { Report } from "./diagnostics/report.js";

export const PREFIX = "yarn.scheduler.capacity.";

/** One setting, under Hadoop's name for it whatever the form of its file. */
export interface Property {
  readonly name: string;
  readonly value: string;
  readonly final?: boolean;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
}

/** A text being read, and where its faults go. */
export interface Source {
  readonly text: string;
  readonly file: string | undefined;
  readonly report: Report;
}

/** The rest of the line from an offset, for a message about malformed text. */
export function excerpt(text: string, offset: number): string {
  const [rest = ""] = text.slice(offset, offset + 30).split(/[\r\n]/);
  if (text.trim() === "") return " (the file is empty)";
  return rest === "" ? "" : ` at ${quote(rest).replaceAll("\u00a0", "<no-break space>")}`;
}

export const placeOf = ({ name, file, line }: Property) => ({ property: name, file, line });
