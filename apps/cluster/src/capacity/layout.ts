import type { Resource } from "@heddle/resources";
import { plainText } from "../terminal/table.js";

/** Text from a file, as one inert line. */
export const oneLine = (text: string): string => plainText(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");

export const printLines = (lines: readonly string[]): void => console.log(lines.map(oneLine).join("\n"));

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Lines up cells, keeping their spaces. The columns in `right` are numbers. */
export function columns(rows: readonly (readonly string[])[], right: ReadonlySet<number> = new Set()): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) {
    // One very long cell should not widen thousands of lines.
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, Math.min(cell.length, 80));
  }
  const pad = (cell: string, index: number) => cell[right.has(index) ? "padStart" : "padEnd"](widths[index] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Memory stays in MiB, since a difference of one unit is often the point. */
export const unitOf = (kind: string): string => (kind === "memory-mb" ? "MiB" : kind);

export const inWords = (resource: Readonly<Record<string, number>>): string =>
  Object.entries(resource)
    .map(([kind, amount]) => `${amount} ${amount === 1 && kind === "vcores" ? "vcore" : unitOf(kind)}`)
    .join(", ");

export const percent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

export const partitionTitle = (label: string, total: Resource): string =>
  `${label ? `Label ${label}` : "Cluster"}: ${inWords(total)}`;
