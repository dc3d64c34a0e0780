import { quote } from "@heddle/base";
import type { Source as SourceFor } from "@heddle/hadoop/properties";
import type { Report } from "./diagnostics/report.js";

export { type Property, placeOf } from "@heddle/hadoop/properties";

export const PREFIX = "yarn.scheduler.capacity.";

export type Source = SourceFor<Report>;

/** The rest of the line from an offset, for a message about malformed text. */
export function excerpt(text: string, offset: number): string {
  const [rest = ""] = text.slice(offset, offset + 30).split(/[\r\n]/);
  if (text.trim() === "") return " (the file is empty)";
  return rest === "" ? "" : ` at ${quote(rest).replaceAll("\u00a0", "<no-break space>")}`;
}
