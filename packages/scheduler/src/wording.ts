import { formatMemory, formatResource, type Resource } from "@heddle/resources";
import type { Partition } from "./model/holders.js";

/** An amount, in the kinds that the calculator counts. */
export const amount = (resource: Resource, { dominant }: Partition): string =>
  dominant ? formatResource(resource) : formatMemory(resource["memory-mb"]);

export const withLabel = (label: string): string => (label ? ` with the label "${label}"` : "");

export const listed = (names: readonly string[], most: number, count = names.length): string =>
  names.slice(0, most).join(", ") + (count > most ? ` and ${count - most} more` : "");
