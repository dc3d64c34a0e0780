import { oneLine } from "@heddle/base";
import type { Resource } from "@heddle/resources";

export const printLines = (lines: readonly string[]): void => console.log(lines.map(oneLine).join("\n"));

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Memory stays in MiB, since a difference of one unit is often the point. */
export const unitOf = (kind: string): string => (kind === "memory-mb" ? "MiB" : kind);

export const inWords = (resource: Readonly<Record<string, number>>): string =>
  Object.entries(resource)
    .map(([kind, amount]) => `${amount} ${amount === 1 && kind === "vcores" ? "vcore" : unitOf(kind)}`)
    .join(", ");

export const percent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

export const partitionTitle = (label: string, total: Resource): string =>
  `${label ? `Label ${label}` : "Cluster"}: ${inWords(total)}`;
