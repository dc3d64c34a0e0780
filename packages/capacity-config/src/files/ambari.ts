import { quote } from "@heddle/base";
import type { Property, Source } from "../property.js";

/** Reads Ambari's `key=value` lines. */
export function readAmbari({ text, file, report }: Source): Property[] {
  const properties: Property[] = [];
  for (const [index, row] of text.split(/\r\n|[\r\n]/).entries()) {
    const line = index + 1;
    if (/^\s*([#!]|$)/.test(row)) continue;
    const equals = row.indexOf("=");
    const name = row.slice(0, Math.max(0, equals)).trim();
    if (name === "" || /\s/.test(name)) {
      const place = { file, line, column: row.search(/\S/) + 1 };
      report.stumble(
        "MALFORMED_PROPERTIES",
        place,
        `${quote(row)} is not KEY=VALUE.`,
        'Correct the line, or start it with "#".',
      );
      continue;
    }
    const written = row.slice(equals + 1);
    // In `key = value` the first space is layout. Any other that starts an ACL says "no users, these groups".
    const value = /\s/.test(row.charAt(equals - 1)) ? written.replace(/^\s/, "") : written;
    const trimmed = name.includes(".acl_") ? value.trimEnd() : value.trim();
    properties.push({ name, value: trimmed === "" && written !== "" ? " " : trimmed, file, line });
  }
  return properties;
}
